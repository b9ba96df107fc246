"""Compiled building blocks that several measures share. They know nothing of the Gene Ontology."""
