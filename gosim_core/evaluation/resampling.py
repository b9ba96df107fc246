"""An interval for the AUC that allows for pairs sharing proteins."""

from collections.abc import Sequence

import numpy as np

from gosim_core.engine.pool import run_blocks
from gosim_core.evaluation.roc import Ranking
from gosim_core.jit import kernel

MAX_RESAMPLES = 100_000


def protein_intervals(
    rankings: Sequence[Ranking], proteins: np.ndarray, resamples: int, seed: int
) -> np.ndarray:
    """A 95% percentile interval per ranking of the same (n, 2) pairs.

    Proteins are drawn with replacement, and a pair counts once for each combination of its proteins' copies.
    """
    distinct, members = np.unique(proteins.ravel(), return_inverse=True)
    first, second = members.reshape(-1, 2).T
    slots = np.stack([2 * ranking.level + ranking.labels for ranking in rankings])

    def resample(number: int) -> np.ndarray:
        drawn = np.random.default_rng([seed, number]).integers(len(distinct), size=len(distinct))
        copies = np.bincount(drawn, minlength=len(distinct))
        return _weighted_aucs(slots, copies[first] * np.where(first == second, 1, copies[second]))

    blocks = run_blocks(lambda start, stop: [resample(n) for n in range(start, stop)], resamples, 16)
    areas = np.concatenate(blocks)
    areas = areas[~np.isnan(areas[:, 0])]  # a resample may lose a whole class
    if not len(areas):
        return np.full((len(rankings), 2), np.nan)
    return np.quantile(areas, [0.025, 0.975], axis=0).T


@kernel
def _weighted_aucs(slots: np.ndarray, weights: np.ndarray) -> np.ndarray:
    areas = np.empty(len(slots))
    present = np.flatnonzero(weights)
    totals = np.empty(2 * len(weights))
    for row in range(len(slots)):
        totals[:] = 0
        for pair in present:
            totals[slots[row, pair]] += weights[pair]
        positives = negatives = wins = 0.0
        for slot in range(0, len(totals), 2):
            wins += totals[slot] * (positives + totals[slot + 1] / 2)
            negatives += totals[slot]
            positives += totals[slot + 1]
        areas[row] = wins / (positives * negatives)
    return areas
