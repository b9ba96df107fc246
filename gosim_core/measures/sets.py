"""Measures that compare two genes' sets of terms."""

import numpy as np
import pandas as pd

from gosim_core.kernels.overlap import DOT, Formula, Overlap, fill_table, score_listed
from gosim_core.measures.parameters import IC, Number
from gosim_core.measures.scorer import Scorer, parts_table
from gosim_core.measures.spec import Measure
from gosim_core.model.arrays import Rows
from gosim_core.model.corpus import Corpus


class SetScorer(Scorer):
    pair_step = 16384
    band = 512

    def __init__(self, overlap: Overlap) -> None:
        self.overlap, self.single = overlap, overlap.single()

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return score_listed(self.overlap, a, b)

    def block(self, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
        fill_table(self.single, rows, columns, out)

    def parts(self, a: int, b: int) -> pd.DataFrame:
        sets = Rows(self.overlap.starts, self.overlap.features.view(np.int32))
        shared, in_a, _ = np.intersect1d(sets.row(a), sets.row(b), return_indices=True)
        weights = self.overlap.values[sets.span(a)][in_a] ** 2
        score = super().parts(a, b).contribution[0]
        return parts_table(weights * score / (weights.sum() or 1), shared, shared, shared)


def _tversky(sets: Rows, alpha: float = 1, beta: float = 1, weights: np.ndarray | None = None) -> SetScorer:
    values = np.ones(len(sets.items)) if weights is None else np.sqrt(weights)[sets.items]
    sizes = sets.totals(values * values)
    formula = Formula(below=1 - alpha - beta)
    return SetScorer(
        Overlap.of(sets, values, DOT, totals=alpha * sizes, column_totals=beta * sizes, formula=formula)
    )


def _cosine(corpus: Corpus) -> SetScorer:
    return SetScorer(Overlap.of(corpus.terms, corpus.terms.sizes[corpus.terms.owners] ** -0.5, DOT))


MEASURES = [
    Measure(
        name="simgic",
        title="simGIC",
        description="The share of information content that two genes have in common, over their terms and "
        "all ancestors of those.",
        citation="Pesquita et al. (2008), BMC Bioinformatics 9(Suppl 5):S4",
        formula=r"\frac{\sum_{t \in A(g) \cap A(h)} IC(t)}{\sum_{t \in A(g) \cup A(h)} IC(t)}",
        range="0 to 1",
        scorer=lambda corpus, ic: _tversky(corpus.closure, weights=corpus.information(ic)),
        parameters=(IC,),
    ),
    Measure(
        name="simui",
        title="simUI",
        description="The share of terms that two genes have in common, ancestors and the root included.",
        citation="Gentleman (2005), Visualizing and distances using GO, Bioconductor",
        formula=r"\frac{|A(g) \cap A(h)|}{|A(g) \cup A(h)|}",
        range="0 to 1",
        scorer=lambda corpus: _tversky(corpus.closure),
    ),
    Measure(
        name="vsm",
        title="Vector space model",
        description="The cosine of two genes' direct terms, each term counting 1. It ignores the hierarchy.",
        citation="Salton, Wong and Yang (1975), Communications of the ACM 18:613",
        formula=r"\frac{|g \cap h|}{\sqrt{|g|\,|h|}}",
        range="0 to 1",
        scorer=_cosine,
    ),
    Measure(
        name="jaccard",
        title="Jaccard",
        description="The direct terms that both genes have, over those that either has.",
        citation="Jaccard (1912), New Phytologist 11:37",
        formula=r"\frac{|g \cap h|}{|g \cup h|}",
        range="0 to 1",
        scorer=lambda corpus: _tversky(corpus.terms),
    ),
    Measure(
        name="dice",
        title="Dice",
        description="The direct terms that both genes have, over their mean number of terms.",
        citation="Dice (1945), Ecology 26:297",
        formula=r"\frac{2\,|g \cap h|}{|g| + |h|}",
        range="0 to 1",
        scorer=lambda corpus: _tversky(corpus.terms, 0.5, 0.5),
    ),
    Measure(
        name="tversky",
        title="Tversky",
        description="Shared direct terms against unshared ones, with a weight for each gene's own. The "
        "order of the genes matters when the weights differ.",
        citation="Tversky (1977), Psychological Review 84:327",
        formula=r"\frac{|g \cap h|}{|g \cap h| + \alpha\,|g \setminus h| + \beta\,|h \setminus g|}",
        range="0 to 1",
        scorer=lambda corpus, alpha, beta: _tversky(corpus.terms, alpha, beta),
        parameters=(
            Number("alpha", "The weight of terms that only the first gene has.", 1.0, 0, 10),
            Number("beta", "The weight of terms that only the second gene has.", 1.0, 0, 10),
        ),
        symmetric=lambda values: values["alpha"] == values["beta"],
    ),
]
