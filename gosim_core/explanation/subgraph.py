"""The part of GO that two genes touch, as a table of terms and a table of edges."""

import numpy as np
import pandas as pd

from gosim_core.model.corpus import Corpus
from gosim_core.model.ontology import RELATIONS

DIRECT, INHERITED = "direct", "inherited"


def subgraph(corpus: Corpus, a: int, b: int, linking: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The terms of both genes, the `linking` terms and all their ancestors, parents before children."""
    graph = corpus.graph
    seeds = np.concatenate([corpus.terms.row(a), corpus.terms.row(b), linking])
    terms = np.unique(graph.ancestors.take(seeds).items)
    table = pd.DataFrame({"term": graph.ids[terms], "name": graph.names[terms]})
    for side, gene in (("a", a), ("b", b)):
        direct = np.searchsorted(terms, corpus.terms.row(gene))
        role, evidence = np.full((2, len(terms)), "", object)
        role[np.searchsorted(terms, corpus.closure.row(gene))] = INHERITED
        role[direct] = DIRECT
        evidence[direct] = [", ".join(filter(None, codes)) for codes in corpus.evidence_of(gene)]
        table[f"in_{side}"], table[f"evidence_{side}"] = role, evidence
    table["genes"] = corpus.gene_counts[terms]
    table["ic"] = corpus.information()[terms]
    starts, entries = graph.parents.entries(terms)
    edges = {
        "child": graph.ids[np.repeat(terms, np.diff(starts))],
        "parent": graph.ids[graph.parents.items[entries]],
        "relation": np.array(RELATIONS, object)[graph.relation[entries]],
    }
    return table, pd.DataFrame(edges)
