"""Term measures built on the most informative common ancestor."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from gosim_core.kernels.overlap import BEST, Formula, Overlap
from gosim_core.measures.parameters import IC
from gosim_core.measures.scorer import Scorer
from gosim_core.measures.sets import SetScorer
from gosim_core.measures.spec import Measure
from gosim_core.measures.terms import COMBINE, TermScorer
from gosim_core.model.arrays import Rows, offsets
from gosim_core.model.corpus import Corpus

# Stands in for an information content of 0 in a divisor.
_TINY = 1e-30


def _resnik(ancestors: Rows, content: np.ndarray, terms: np.ndarray) -> Overlap:
    return Overlap.of(ancestors, content[ancestors.items] / 2, BEST)


def _lin(ancestors: Rows, content: np.ndarray, terms: np.ndarray) -> Overlap:
    # A term that every gene has still matches itself, through a feature that no other term holds.
    bare = content[terms] == 0
    at = ancestors.starts[:-1][bare]
    features = Rows(
        ancestors.starts + offsets(bare), np.insert(ancestors.items, at, terms[bare] + len(content))
    )
    values = np.insert(content[ancestors.items], at, _TINY)
    return Overlap.of(features, values, BEST, totals=np.maximum(content[terms], _TINY))


def _jiang(ancestors: Rows, content: np.ndarray, terms: np.ndarray) -> Overlap:
    formula = Formula(above=0, constant=1, below=-1, offset=1)
    return Overlap.of(ancestors, content[ancestors.items], BEST, totals=content[terms], formula=formula)


def _schlicker(ancestors: Rows, content: np.ndarray, terms: np.ndarray) -> Overlap:
    # The numerator rises with m, so the same ancestor is the best one for it.
    numerators = -content * np.expm1(-content)
    return Overlap.of(ancestors, numerators[ancestors.items], BEST, totals=np.maximum(content[terms], _TINY))


def _scorer(family: Callable[..., Overlap], corpus: Corpus, combine: str, ic: str) -> TermScorer:
    terms, genes = corpus.terms.renumbered()
    overlap = family(corpus.graph.ancestors.take(terms), corpus.information(ic), terms)
    return TermScorer(terms, genes, overlap, combine, np.tile(np.arange(len(corpus.graph)), 2))


class _ResnikMax(SetScorer):
    """The best pair of terms meets in the most informative term that the genes share, so skip the pairs."""

    def __init__(self, corpus: Corpus, ic: str) -> None:
        super().__init__(_resnik(corpus.closure, corpus.information(ic), corpus.annotated))
        self.by_terms = _scorer(_resnik, corpus, "max", ic)

    def parts(self, a: int, b: int) -> pd.DataFrame:
        return self.by_terms.parts(a, b)


def _resnik_scorer(corpus: Corpus, combine: str, ic: str) -> Scorer:
    return _ResnikMax(corpus, ic) if combine == "max" else _scorer(_resnik, corpus, combine, ic)


_measure = partial(Measure, level="term", parameters=(COMBINE, IC), range="0 to 1")

MEASURES = [
    _measure(
        name="resnik",
        title="Resnik",
        description="The information content, m, of the most informative ancestor that two terms share.",
        citation="Resnik (1995), Proceedings of IJCAI 14:448",
        formula=r"m = \max_{a \in A(s) \cap A(t)} IC(a)",
        range="0 or more, in nats",
        bounded=False,
        scorer=_resnik_scorer,
    ),
    _measure(
        name="lin",
        title="Lin",
        description="The information m of two terms' most informative common ancestor, over their own.",
        citation="Lin (1998), Proceedings of ICML 15:296",
        formula=r"\frac{2m}{IC(s) + IC(t)}",
        scorer=partial(_scorer, _lin),
    ),
    _measure(
        name="jiang",
        title="Jiang and Conrath",
        description="Falls with the information that two terms hold beyond m, that of their most informative "
        "common ancestor.",
        citation="Jiang and Conrath (1997), Proceedings of ROCLING 10:19",
        formula=r"\frac{1}{1 + IC(s) + IC(t) - 2m}",
        scorer=partial(_scorer, _jiang),
    ),
    _measure(
        name="schlicker",
        title="Schlicker (relevance)",
        description="Lin's measure, lowered where the most informative common ancestor is a general term.",
        citation="Schlicker et al. (2006), BMC Bioinformatics 7:302",
        formula=r"\frac{2m}{IC(s) + IC(t)}\,(1 - e^{-m})",
        scorer=partial(_scorer, _schlicker),
    ),
]
