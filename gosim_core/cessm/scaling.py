"""Scores on CESSM's scale, which ends at 1."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.engine.pairs import score_pairs
from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset


def pair_genes(data: Dataset, pairs: pd.DataFrame) -> np.ndarray:
    """Gene numbers as [side, pair], with -1 for a name that is not one gene."""
    codes, names = pd.concat([pairs["gene_a"], pairs["gene_b"]]).factorize()
    return data.genes.resolve(names.tolist())[codes].reshape(2, -1)


def scaled_scores(data: Dataset, aspect: str, specs: Sequence[Spec], genes: np.ndarray) -> np.ndarray:
    """Scores as [measure, pair]. A measure that can exceed 1 is divided by its largest score."""

    def scaled(spec: Spec) -> np.ndarray:
        scores = score_pairs(data.corpus(aspect), spec, *genes)
        return scores if spec.bounded else scores / (np.nanmax(scores, initial=0) or 1)

    return np.array(progress.each(specs, scaled, f"Scoring {aspect}"))
