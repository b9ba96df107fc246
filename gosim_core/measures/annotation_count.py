"""The control that knows how well genes are studied, and nothing about how alike they are."""

import numpy as np

from gosim_core.measures.scorer import Scorer
from gosim_core.measures.spec import Measure
from gosim_core.model.corpus import Corpus


class CountScorer(Scorer):
    pair_step = 1 << 18

    def __init__(self, corpus: Corpus) -> None:
        self.counts = corpus.terms.sizes.astype(np.float32)

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.minimum(self.counts[a], self.counts[b]).astype(float)

    def block(self, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
        np.minimum.outer(self.counts[rows], self.counts[columns], out=out[:, : len(columns)])


MEASURES = [
    Measure(
        name="annotation-count",
        title="Annotation count",
        description="The smaller of the two genes' numbers of terms. It is a control, not a similarity: "
        "what it achieves on a benchmark is due to study bias.",
        citation="",
        formula=r"\min(|g|, |h|)",
        range="1 or more",
        scorer=CountScorer,
        bounded=False,
        baseline=True,
    )
]
