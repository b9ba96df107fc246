"""How well scores put positives above negatives. A missing score ranks below every other."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gosim_core.engine.pool import run_blocks
from gosim_core.jit import kernel

Z_95 = 1.959963984540054
SIGNIFICANT = 0.05
_SCALE = 1e10  # scores are ranked at ten decimals, so that summation order cannot break a tie
_BLOCK_SCORES = 1 << 17


def auc(scores: np.ndarray, labels: np.ndarray) -> float:
    """The Mann-Whitney statistic, with ties counted half. Missing unless both classes occur."""
    return float(aucs(np.asarray(scores)[None], labels)[0])


def aucs(scores: np.ndarray, labels: np.ndarray, among: np.ndarray | None = None) -> np.ndarray:
    """The AUC of each row of `scores`, over all columns or those numbered in `among`."""
    scores, labels = np.ascontiguousarray(scores, np.float64), np.asarray(labels, bool)
    among = np.arange(len(labels)) if among is None else among
    classes = among[labels[among]], among[~labels[among]]
    if not all(map(len, classes)):
        return np.full(len(scores), np.nan)

    def block(start: int, stop: int) -> np.ndarray:
        positive, negative = (_rounded(scores[start:stop], columns) for columns in classes)
        positive.sort()
        negative.sort()
        return _merged_aucs(positive, negative)

    return np.concatenate(run_blocks(block, len(scores), max(_BLOCK_SCORES // len(among), 1)))


@kernel
def _rounded(scores: np.ndarray, columns: np.ndarray) -> np.ndarray:
    rounded = np.empty((len(scores), len(columns)))
    for row in range(len(scores)):
        for i in range(len(columns)):
            score = scores[row, columns[i]]
            rounded[row, i] = np.rint(score * _SCALE) if score == score else -np.inf
    return rounded


@kernel
def _merged_aucs(positive: np.ndarray, negative: np.ndarray) -> np.ndarray:
    areas = np.empty(len(positive))
    count = negative.shape[1]
    for row in range(len(positive)):
        below = through = halves = 0
        for score in positive[row]:
            while below < count and negative[row, below] < score:
                below += 1
            through = max(through, below)
            while through < count and negative[row, through] == score:
                through += 1
            halves += below + through
        areas[row] = halves / (2 * count * positive.shape[1])
    return areas


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Labelled pairs grouped by score, highest first. Both classes must occur."""

    labels: np.ndarray
    level: np.ndarray  # per pair, an index into the three arrays below
    thresholds: np.ndarray
    positives: np.ndarray
    negatives: np.ndarray

    @classmethod
    def of(cls, scores: np.ndarray, labels: np.ndarray) -> "Ranking":
        labels = np.asarray(labels, bool)
        rounded = _rounded(np.ascontiguousarray(scores, np.float64)[None], np.arange(len(labels)))[0]
        level, values, counts = _levels(rounded, labels, np.argsort(rounded))
        return cls(labels, level, values / _SCALE, counts[1], counts[0])

    @cached_property
    def _beaten(self) -> np.ndarray:
        """Per level, the share of negatives below it, ties counted half."""
        return 1 - (np.cumsum(self.negatives) - self.negatives / 2) / self.negatives.sum()

    @cached_property
    def auc(self) -> float:
        return float((self._beaten * self.positives).sum() / self.positives.sum())

    def influence(self) -> np.ndarray:
        """Each pair's pull on the AUC. The squares sum to the variance of DeLong et al. (1988)."""
        sizes = np.array([[self.negatives.sum()], [self.positives.sum()]], float)
        sizes[sizes < 2] = np.nan
        above = (np.cumsum(self.positives) - self.positives / 2) / self.positives.sum()
        pulls = (np.stack([above, self._beaten]) - self.auc) / np.sqrt(sizes * (sizes - 1))
        return pulls.ravel()[self.level + len(above) * self.labels]

    def interval(self) -> tuple[float, float]:
        """DeLong's 95% interval for the AUC."""
        margin = Z_95 * math.sqrt(np.square(self.influence()).sum())
        low, high = np.clip([self.auc - margin, self.auc + margin], 0, 1)
        return float(low), float(high)

    def p_value(self, other: "Ranking") -> float:
        """DeLong's two-sided test that another ranking of the same pairs has the same AUC."""
        return paired_p_value(self.auc - other.auc, self.influence() - other.influence())

    def rates(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """False-positive rate, recall and precision of calling `score >= threshold` positive."""
        true, false = np.cumsum(self.positives), np.cumsum(self.negatives)
        return false / false[-1], true / true[-1], true / (true + false)

    @property
    def average_precision(self) -> float:
        return float((self.rates()[2] * self.positives).sum() / self.positives.sum())

    def best_f1(self) -> tuple[float, float]:
        """The highest F1 and the highest threshold that reaches it."""
        true = np.cumsum(self.positives)
        f1 = 2 * true / (true + np.cumsum(self.negatives) + true[-1])
        best = f1.argmax()
        return float(f1[best]), float(self.thresholds[best])


@kernel
def _levels(
    scores: np.ndarray, labels: np.ndarray, order: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    level = np.empty(len(scores), np.int32)
    values = np.empty(len(scores))
    counts = np.zeros((2, len(scores)), np.int32)
    used = 0
    for pair in order[::-1]:
        used += used == 0 or scores[pair] != values[used - 1]
        values[used - 1] = scores[pair]
        level[pair] = used - 1
        counts[np.intp(labels[pair]), used - 1] += 1
    return level, values[:used], counts[:, :used].astype(np.int64)


def paired_p_value(gap: float, influence: np.ndarray) -> float:
    """The two-sided test of a difference between AUCs, given the difference between their influences."""
    variance = float(np.square(influence).sum())
    if variance < 1e-24:
        return float(abs(gap) < 1e-12)
    return math.erfc(abs(gap) / math.sqrt(2 * variance))
