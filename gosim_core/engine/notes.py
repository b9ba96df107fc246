"""Why a score is missing."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gosim_core.engine.pairs import term_counts
from gosim_core.model.dataset import Dataset

UNDEFINED = "the measure is undefined for these terms"


def why_missing(data: Dataset, aspect: str, names: Sequence[str], genes: np.ndarray) -> list[str]:
    """For each name and its gene number, why it cannot be scored in the aspect, or "" if it can."""
    reasons = [""] * len(genes)
    for position in np.flatnonzero(genes < 0).tolist():
        reasons[position] = data.genes.why_unresolved(names[position])
    bare = np.flatnonzero((genes >= 0) & (term_counts(data.corpus(aspect), genes) == 0))
    if len(bare):
        for position, clause in zip(bare.tolist(), data.why_no_terms(genes[bare], aspect), strict=True):
            reasons[position] = f"{names[position]} {clause}"
    return reasons


def pair_notes(reasons: Sequence[str], first: np.ndarray, second: np.ndarray) -> pd.Series:
    """The notes of pairs that have no score, from the reasons at the positions `first` and `second`."""
    texts = pd.array(reasons, "string[pyarrow]")
    left, right = pd.Series(texts.take(first)), pd.Series(texts.take(second))
    right = right.mask(right == left, "")
    notes = (left + "; " + right).where((left != "") & (right != ""), left + right)
    return notes.mask(notes == "", UNDEFINED)
