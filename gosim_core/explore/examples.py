"""Example inputs taken from the loaded data, so that they fit any organism."""

import numpy as np

from gosim_core.errors import GosimError
from gosim_core.model.corpus import Corpus
from gosim_core.model.dataset import Dataset
from gosim_core.samples import SAMPLE_GENES, SAMPLE_PAIRS, SAMPLE_SETS

SETS, GENES_PER_SET = 5, 8
EXAMPLE_TERMS = 50


def example_sets(data: Dataset) -> dict[str, list[str]]:
    """The sample sets if the data has their genes, or else the genes of a few terms, named after the term."""
    if (data.genes.resolve(SAMPLE_GENES) >= 0).all():
        return SAMPLE_SETS
    corpus = _annotated_corpus(data)
    terms, counts = np.unique(corpus.terms.items, return_counts=True)
    sets = {}
    for term in terms[np.argsort(np.abs(counts - GENES_PER_SET), kind="stable")[:SETS]]:
        genes = corpus.terms.owners[corpus.terms.items == term][:GENES_PER_SET]
        sets[corpus.graph.names[term] or corpus.graph.ids[term]] = [data.genes.names[gene] for gene in genes]
    return sets


def example_genes(data: Dataset) -> list[str]:
    return sorted({gene for genes in example_sets(data).values() for gene in genes})


def example_pair(data: Dataset) -> tuple[str, str]:
    if (data.genes.resolve(SAMPLE_PAIRS[0]) >= 0).all():
        return SAMPLE_PAIRS[0]
    genes = next(iter(example_sets(data).values()))
    return genes[0], genes[-1]


def example_terms(data: Dataset) -> list[str]:
    """The example genes' most over-represented terms, as an enrichment tool would list them."""
    if not len(data.genes):
        return data.ontology.ids[:EXAMPLE_TERMS]
    corpus, genes = _annotated_corpus(data), data.genes.resolve(example_genes(data))
    found = np.bincount(corpus.closure.take(genes).items, minlength=len(corpus.graph))
    terms = np.unique(corpus.terms.take(genes).items)
    expected = corpus.gene_counts[terms] * len(genes) / corpus.gene_counts[0]
    surprise = found[terms] * np.log(found[terms] / expected)
    return corpus.graph.ids[terms[np.argsort(-surprise, kind="stable")[:EXAMPLE_TERMS]]].tolist()


def _annotated_corpus(data: Dataset) -> Corpus:
    """Biological process, unless it has no annotations."""
    for aspect in ("BP", "MF", "CC"):
        if len((corpus := data.corpus(aspect)).terms.items):
            return corpus
    raise GosimError("No annotations are loaded. Add some on the Data page.")
