"""Correlation with a reference, and tests of the difference between two correlations."""

import numpy as np
from scipy.special import ndtr

FEWEST_PAIRS = 4  # Fisher's z has variance 1 / (n - 3)


def pearson(x: np.ndarray, y: np.ndarray) -> float:
    """Missing where there are too few pairs or either side is constant."""
    if len(x) < FEWEST_PAIRS or np.ptp(x) == 0 or np.ptp(y) == 0:
        return np.nan
    return float(np.corrcoef(x, y)[0, 1])


def ranks(values: np.ndarray) -> np.ndarray:
    """Ranks from 1, with ties sharing their mean."""
    _, group, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[group]


def dependent_test(r_a: float, r_b: float, r_ab: float, pairs: int) -> tuple[float, float]:
    """z and two-sided p for two measures' correlations with one reference on the same pairs.

    Steiger (1980), with `r_ab` the correlation between the measures themselves.
    """
    pooled = ((r_a + r_b) / 2) ** 2
    covariance = r_ab * (1 - 2 * pooled) - pooled * (1 - 2 * pooled - r_ab**2) / 2
    with np.errstate(divide="ignore", invalid="ignore"):
        return _fisher_test(r_a, r_b, pairs, np.divide(covariance, (1 - pooled) ** 2))


def independent_test(r_a: float, r_b: float, pairs: int) -> tuple[float, float]:
    """The same as if each correlation came from a sample of its own (Fisher 1925)."""
    return _fisher_test(r_a, r_b, pairs, 0.0)


def _fisher_test(r_a: float, r_b: float, pairs: int, z_correlation: float) -> tuple[float, float]:
    if abs(r_a - r_b) < 1e-12:  # measures that differ only in scale would give 0 / 0
        return 0.0, 1.0
    with np.errstate(divide="ignore", invalid="ignore"):
        z = (np.arctanh(r_a) - np.arctanh(r_b)) * np.sqrt(np.divide(pairs - 3, 2 - 2 * z_correlation))
    return float(z), float(2 * ndtr(-abs(z)))
