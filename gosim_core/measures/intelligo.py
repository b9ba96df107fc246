"""IntelliGO: a cosine in which related terms are not at right angles."""

import numpy as np

from gosim_core.kernels.overlap import BEST, Overlap
from gosim_core.measures.parameters import EvidenceWeights
from gosim_core.measures.spec import Measure
from gosim_core.measures.terms import TermScorer
from gosim_core.model.arrays import Rows
from gosim_core.model.corpus import Corpus
from gosim_core.model.graph import Graph

_WEIGHTS = EvidenceWeights(
    "evidence_weights", "Weights of evidence codes, such as IEA:0.4/TAS:0.8. Other codes weigh 1.", ""
)


def _term_products(graph: Graph, terms: np.ndarray) -> Overlap:
    """An ancestor's depth and the path through it make one whole number, in which depth counts first."""
    starts, entries = graph.ancestors.entries(terms)
    ancestors = Rows(starts, graph.ancestors.items[entries])
    steps = graph.path_costs(np.ones(len(graph.relation)))[entries]
    deepest = int(graph.depth.max())
    span = 2 * deepest + 2
    depth, rest = np.divmod(np.arange((deepest + 1) * span), span)
    path = 2 * deepest - rest
    values = graph.depth[ancestors.items] * (span // 2) + deepest - steps
    return Overlap.of(ancestors, values, BEST, lookup=2 * depth / np.maximum(path + 2 * depth, 1))


def _scorer(corpus: Corpus, evidence_weights: str) -> TermScorer:
    rarity = np.log(corpus.require_genes("intelligo") / np.maximum(corpus.direct_counts, 1))
    chosen = _WEIGHTS.weights(evidence_weights)
    by_row = np.array([chosen.get(code, 1.0) for code in corpus.codes])[corpus.evidence.items]
    weights = np.maximum.reduceat(by_row, corpus.evidence.starts[:-1]) * rarity[corpus.terms.items]

    terms, genes = corpus.terms.renumbered()
    scorer = TermScorer(terms, genes, _term_products(corpus.graph, terms), "avg")
    scorer.sets = scorer.sets._replace(weights=weights, divisors=np.ones(len(genes.sizes)))
    everyone = corpus.annotated
    scorer.sets.divisors[everyone] = np.sqrt(scorer.pairs(everyone, everyone))
    return scorer


MEASURES = [
    Measure(
        name="intelligo",
        title="IntelliGO",
        description="A cosine of two genes' terms, weighted by rarity and evidence, in which two terms "
        "count as partly the same if their deepest common ancestor L is deep and near.",
        citation="Benabderrahmane et al. (2010), BMC Bioinformatics 11:588",
        formula=r"\frac{\langle g, h \rangle}{\sqrt{\langle g, g \rangle \langle h, h \rangle}},\quad "
        r"\langle g, h \rangle = \sum_{s, t} \alpha_{g,s}\,\alpha_{h,t}\,"
        r"\frac{2\,\mathrm{depth}(L)}{\mathrm{path}(s, t) + 2\,\mathrm{depth}(L)}",
        range="0 to about 1",
        bounded=False,
        scorer=_scorer,
        parameters=(_WEIGHTS,),
    )
]
