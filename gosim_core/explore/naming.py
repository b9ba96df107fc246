"""Names a cluster of genes by its most telling shared terms."""

import numpy as np
import pandas as pd
from scipy.special import rel_entr

from gosim_core.model.corpus import Corpus

TERMS_PER_CLUSTER = 3
NAMELESS = "mixed: no telling term"
LEAST_SURPRISE = 0.1  # nats per gene; a term that 70% of a cluster and half the genome have falls short


def name_clusters(corpus: Corpus, genes: np.ndarray, labels: np.ndarray) -> pd.DataFrame:
    """One row per label: cluster, genes, name, term, genes_with_term, other_terms."""
    in_list = _carriers(corpus, genes)
    rows = []
    for label in np.unique(labels):
        members = genes[labels == label]
        inside = _carriers(corpus, members)
        terms = _telling_terms(corpus, inside, len(members), in_list)
        names = corpus.graph.names[terms].tolist() or [NAMELESS]
        best = (corpus.graph.ids[terms[0]], inside[terms[0]]) if terms else ("", 0)
        rows.append((label, len(members), names[0], *best, "; ".join(names[1:])))
    table = pd.DataFrame(rows, columns=["cluster", "genes", "name", "term", "genes_with_term", "other_terms"])
    # Clusters that share their best term are told apart by their next one.
    twins = table["name"].duplicated(keep=False) & (table["other_terms"] != "")
    table["name"] = table["name"].mask(
        twins, table["name"] + " / " + table["other_terms"].str.split("; ").str[0]
    )
    return table


def _carriers(corpus: Corpus, genes: np.ndarray) -> np.ndarray:
    """Per term, how many of the genes have it or a descendant."""
    return np.bincount(corpus.closure.take(genes).items, minlength=len(corpus.graph))


def _telling_terms(corpus: Corpus, inside: np.ndarray, size: int, in_list: np.ndarray) -> list[int]:
    """Terms that are common in the cluster, rare in the genome and rare in the list's other clusters."""
    share, genome = inside / size, corpus.gene_counts / corpus.gene_counts[0]
    terms = np.flatnonzero((inside >= min(2, size)) & (share > genome))
    share, genome = share[terms], genome[terms]
    surprise = rel_entr(share, genome) + rel_entr(1 - share, 1 - genome)
    weight = surprise * share * np.sqrt(inside[terms] / in_list[terms])
    terms, weight = terms[surprise >= LEAST_SURPRISE], weight[surprise >= LEAST_SURPRISE]
    ancestors = corpus.graph.ancestors
    chosen: list[int] = []
    # Of equally telling terms the deepest, which has the highest number, says most.
    for term in terms[np.lexsort((-terms, -weight))].tolist():
        if not any(term in ancestors.row(other) or other in ancestors.row(term) for other in chosen):
            chosen.append(term)
        if len(chosen) == TERMS_PER_CLUSTER:
            break
    return chosen
