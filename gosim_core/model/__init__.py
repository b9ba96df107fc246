"""The ontology, annotations and dataset: read-only and array-backed."""
