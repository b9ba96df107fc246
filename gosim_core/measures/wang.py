"""Wang's measure, which needs only the ontology."""

import numpy as np

from gosim_core.kernels.overlap import SUM, Overlap
from gosim_core.measures.parameters import Number
from gosim_core.measures.spec import Measure
from gosim_core.measures.terms import COMBINE, TermScorer
from gosim_core.model.arrays import Rows
from gosim_core.model.corpus import Corpus
from gosim_core.model.ontology import IS_A


def _scorer(corpus: Corpus, combine: str, w_is_a: float, w_other: float) -> TermScorer:
    graph = corpus.graph
    terms, genes = corpus.terms.renumbered()
    starts, entries = graph.ancestors.entries(terms)
    ancestors = Rows(starts, graph.ancestors.items[entries])
    with np.errstate(divide="ignore"):
        edge_costs = -np.log(np.where(graph.relation == IS_A, w_is_a, w_other))
    values = np.exp(-graph.path_costs(edge_costs)[entries])
    return TermScorer(
        terms, genes, Overlap.of(ancestors, values, SUM, totals=ancestors.totals(values)), combine
    )


MEASURES = [
    Measure(
        name="wang",
        title="Wang",
        description="Each ancestor of a term has a value S that fades with every edge on the way up. Two "
        "terms score the share of those values that lies on common ancestors.",
        citation="Wang et al. (2007), Bioinformatics 23:1274",
        formula=r"\frac{\sum_{a \in A(s) \cap A(t)} S_s(a) + S_t(a)}"
        r"{\sum_{a \in A(s)} S_s(a) + \sum_{a \in A(t)} S_t(a)}",
        range="0 to 1",
        level="term",
        scorer=_scorer,
        parameters=(
            COMBINE,
            Number("w_is_a", "The share of a term's value that passes up an is_a edge.", 0.8),
            Number("w_other", "The share that passes up any other edge.", 0.6),
        ),
    )
]
