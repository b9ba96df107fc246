"""Scores averaged in bins of rising reference similarity, and the range that they span."""

import math

import numpy as np

from gosim_core.progress import report

BINS = 100


def bin_means(ordered: np.ndarray) -> np.ndarray:
    """Means over runs of ceil(pairs / 100) along the last axis, without the incomplete last run."""
    pairs = ordered.shape[-1]
    size = math.ceil(pairs / BINS)
    return ordered[..., : pairs - pairs % size].reshape(*ordered.shape[:-1], -1, size).mean(axis=-1)


def resample_bins(ordered: np.ndarray, resamples: int, seed: int) -> np.ndarray:
    """The bin means of bootstrap samples, as [resample, measure, bin], from scores as [measure, pair]."""
    random, pairs = np.random.default_rng(seed), ordered.shape[1]
    means = []
    for done in range(resamples):
        # Repeating each pair in place keeps the sample in the reference's order without a sort.
        copies = np.bincount(random.integers(pairs, size=pairs), minlength=pairs)
        means.append(bin_means(np.repeat(ordered, copies, axis=1)))
        report(done / resamples, "Resampling pairs")
    return np.array(means)


def bootstrap_test(differences: np.ndarray) -> tuple[float, float, float]:
    """The 95% percentile interval of resampled differences, and the two-sided p of there being none."""
    low, high = np.percentile(differences, [2.5, 97.5])
    rarer_side = min((differences <= 0).sum(), (differences >= 0).sum())
    return float(low), float(high), min(1.0, 2 * (rarer_side + 1) / (len(differences) + 1))
