"""Topological clustering semantic similarity."""

import numpy as np

from gosim_core.kernels.overlap import BEST, Overlap
from gosim_core.measures.parameters import IC, Number
from gosim_core.measures.spec import Measure
from gosim_core.measures.terms import COMBINE_BY_MAX, TermScorer
from gosim_core.model.arrays import Rows
from gosim_core.model.corpus import Corpus
from gosim_core.model.graph import Graph

_CLOSE_TO_PARENT = 1.2


def _meta_roots(graph: Graph, in_use: np.ndarray, cutoff: float) -> np.ndarray:
    below = np.bincount(graph.ancestors.items[in_use[graph.ancestors.owners]], minlength=len(graph))
    topology = -np.log10(np.maximum(below, 1) / in_use.sum())
    candidate = in_use & (topology <= cutoff)
    child, parent = graph.parents.owners, graph.parents.items
    judged = candidate[parent] & (topology[parent] > 0)
    child, parent = child[judged], parent[judged]
    candidate[child[topology[child] / topology[parent] < _CLOSE_TO_PARENT]] = False
    return candidate


def _among(owners: np.ndarray, items: np.ndarray, rows: Rows, width: int) -> np.ndarray:
    """Whether each item is in its owner's row."""
    return rows.sparse(width)[owners, items] > 0 if len(items) else np.zeros(0, bool)


def _most_specific(sets: Rows, ancestors: Rows) -> Rows:
    """Each set without the terms that are ancestors of another of its terms."""
    width = len(ancestors.sizes)
    members = sets.sparse(width)
    covered = members.multiply(members @ ancestors.sparse(width)).tocsr()
    return Rows.of_sparse(covered).where(covered.data == 1)


def _ratio(values: np.ndarray, divisors: np.ndarray) -> np.ndarray:
    return np.divide(values, divisors, out=np.zeros(len(values)), where=divisors > 0)


def _scorer(corpus: Corpus, combine: str, cutoff: float, ic: str) -> TermScorer:
    corpus.require_genes("tcss")
    graph, content, in_use = corpus.graph, corpus.information(ic), corpus.gene_counts > 0
    count = len(graph)
    is_root = _meta_roots(graph, in_use, cutoff)
    roots_above = graph.ancestors.where(is_root[graph.ancestors.items])
    subgraphs = _most_specific(roots_above, roots_above)
    members = subgraphs.where(in_use[subgraphs.owners])
    highest = np.zeros(count)
    np.maximum.at(highest, members.items, content[members.owners])

    terms, genes = _most_specific(corpus.terms, graph.ancestors).renumbered()
    homes, ancestors = subgraphs.take(terms), graph.ancestors.take(terms)

    # Within a sub-graph, a feature is an ancestor as a member of it.
    starts, membership = members.entries(ancestors.items)
    owner = np.repeat(ancestors.owners, np.diff(starts))
    at_home = _among(owner, members.items[membership], homes, count)
    inner_owner, inner = owner[at_home], membership[at_home]

    # Between sub-graphs it is a meta-root, tagged with the term's sub-graph if only one lies below it.
    above = roots_above.sparse(count)
    ways = homes.sparse(count)
    ways.data[:] = 1 << 32 | (ways.indices.astype(np.int64) + 1)
    reached = (ways @ above).tocoo()
    tags = np.where(reached.data >> 32 == 1, reached.data & 0xFFFFFFFF, 0)

    owners = np.concatenate([inner_owner, reached.row])
    order = np.argsort(owners, kind="stable")
    features = Rows.of_sorted(owners, np.concatenate([count + inner, reached.col])[order], len(terms))
    worth = np.concatenate(
        [
            _ratio(content, np.full(count, content[is_root].max())),
            _ratio(content[members.owners], highest[members.items]),
        ]
    )
    overlap = Overlap.of(features, worth[features.items] / 2, BEST, tags=np.pad(tags, (len(inner), 0))[order])
    return TermScorer(terms, genes, overlap, combine, np.concatenate([np.arange(count), members.owners]))


MEASURES = [
    Measure(
        name="tcss",
        title="TCSS",
        description="Cuts the ontology into sub-graphs and rates a common ancestor's information against the "
        "highest in its own sub-graph, so that shallow branches count as much as deep ones.",
        citation="Jain and Bader (2010), BMC Bioinformatics 11:562",
        formula=r"\max_{a \in A(s) \cap A(t) \cap G} \frac{IC(a)}{\max_{u \in G} IC(u)}",
        range="0 to 1",
        level="term",
        scorer=_scorer,
        parameters=(
            COMBINE_BY_MAX,
            Number(
                "cutoff",
                "How specific the root of a sub-graph may be. Higher gives more and smaller sub-graphs.",
                {"BP": 3.5, "CC": 2.4, "MF": 3.3},
                0,
                5,
            ),
            IC,
        ),
    )
]
