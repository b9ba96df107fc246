"""Cross-validation in which no protein of a test pair has been seen in training."""

from typing import NamedTuple

import numpy as np

from gosim_core.errors import GosimError

PARTS = 3
REPEATS = 5
TOO_FEW = "too few to hold proteins out: no split leaves positives and negatives on both sides"


class Fold(NamedTuple):
    """Numbers of pairs. A pair with one protein on each side is in neither."""

    train: np.ndarray
    test: np.ndarray

    def has_both_classes(self, labels: np.ndarray) -> bool:
        return all(0 < labels[side].sum() < len(side) for side in (self.train, self.test))


def every_fold(
    proteins: np.ndarray, *, parts: int = PARTS, repeats: int = REPEATS, seed: int = 0
) -> list[Fold]:
    """Split the proteins of (n, 2) pairs into `parts`, `repeats` times over, and hold out each part.

    A protein's part depends only on its number and the seed, so the folds of different lists line up.
    """
    folds = []
    for repeat in range(repeats):
        part_of = np.random.default_rng([seed, repeat]).integers(parts, size=proteins.max(initial=0) + 1)
        first, second = part_of[proteins].T
        for part in range(parts):
            held = (first == part).astype(np.int8) + (second == part)
            folds.append(Fold(np.flatnonzero(held == 0), np.flatnonzero(held == 2)))
    return folds


def protein_folds(
    proteins: np.ndarray, labels: np.ndarray, *, parts: int = PARTS, repeats: int = REPEATS, seed: int = 0
) -> list[Fold]:
    """The folds that have positives and negatives on both sides."""
    folds = every_fold(proteins, parts=parts, repeats=repeats, seed=seed)
    folds = [fold for fold in folds if fold.has_both_classes(labels)]
    if not folds:
        raise GosimError(f"{len(labels):,} pairs are {TOO_FEW}.")
    return folds
