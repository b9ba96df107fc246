"""A fitted score as plain arrays: a weighted sum of the inputs plus a sum of decision trees."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from gosim_core.jit import kernel


class Predictor(NamedTuple):
    """Trees are complete: node i has the children 2i + 1 and 2i + 2, and the leaves follow the nodes."""

    intercept: float
    weights: np.ndarray  # per input
    tested: np.ndarray  # per tree and node, an input
    thresholds: np.ndarray  # per tree and node; higher values go to the second child
    leaves: np.ndarray  # per tree and leaf

    def log_odds(self, inputs: np.ndarray) -> np.ndarray:
        return _log_odds(self, np.ascontiguousarray(inputs, np.float32))

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        return expit(self.log_odds(inputs))


@kernel
def _log_odds(predictor: Predictor, inputs: np.ndarray) -> np.ndarray:
    totals = np.full(len(inputs), predictor.intercept)
    nodes, depth = predictor.tested.shape[1], round(np.log2(predictor.leaves.shape[1]))
    at = np.empty(64, np.int64)
    for start in range(0, len(inputs), len(at)):
        block = inputs[start : start + len(at)]
        for row in range(len(block)):
            for column in range(inputs.shape[1]):
                totals[start + row] += predictor.weights[column] * block[row, column]
        for tree in range(len(predictor.leaves)):
            tested, thresholds = predictor.tested[tree], predictor.thresholds[tree]
            at[:] = 0
            for _ in range(depth):  # rows descend side by side, so that none waits for its own last step
                for row in range(len(block)):
                    at[row] = 2 * at[row] + 1 + (block[row, tested[at[row]]] > thresholds[at[row]])
            for row in range(len(block)):
                totals[start + row] += predictor.leaves[tree, at[row] - nodes]
    return totals
