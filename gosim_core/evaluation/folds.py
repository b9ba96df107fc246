"""Cross-validation in which no protein of a test pair has been seen in training."""

from typing import NamedTuple

import numpy as np

from gosim_core.errors import GosimError

PARTS = 3
REPEATS = 5


class Fold(NamedTuple):
    """Numbers of pairs. A pair with one protein on each side is in neither."""

    train: np.ndarray
    test: np.ndarray


def protein_folds(
    proteins: np.ndarray, labels: np.ndarray, *, parts: int = PARTS, repeats: int = REPEATS, seed: int = 0
) -> list[Fold]:
    """Split the proteins of (n, 2) pairs into `parts`, `repeats` times over, and hold out each part.

    A fold that lacks positives or negatives on either side is left out.
    """
    distinct, members = np.unique(proteins.ravel(), return_inverse=True)
    random = np.random.default_rng(seed)
    folds = []
    for _ in range(repeats):
        first, second = (random.permutation(len(distinct)) % parts)[members].reshape(-1, 2).T
        for part in range(parts):
            held = (first == part).astype(np.int8) + (second == part)
            fold = Fold(np.flatnonzero(held == 0), np.flatnonzero(held == 2))
            if all(0 < labels[side].sum() < len(side) for side in fold):
                folds.append(fold)
    if not folds:
        raise GosimError(
            f"{len(labels):,} pairs of {len(distinct):,} proteins are too few to hold proteins out: "
            "no split leaves positives and negatives on both sides."
        )
    return folds
