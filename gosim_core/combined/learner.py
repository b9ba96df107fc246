"""Fitting: a logistic regression, which needs few pairs, blended with boosted trees, which gain from many."""

from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from gosim_core import progress
from gosim_core.combined.predictor import Predictor

_MANY_PAIRS = 5_000
_PAIRS_PER_TREE = 10_000


def fit(inputs: np.ndarray, labels: np.ndarray, seed: int) -> Predictor:
    """Every setting follows from the number of pairs, so nothing is tuned on the user's labels."""
    share = min(0.5, 0.5 * _MANY_PAIRS / len(labels))
    intercept, weights = _linear(inputs.astype(float), labels)
    boosted = boost(inputs, labels, seed)
    return boosted._replace(
        intercept=share * intercept + (1 - share) * boosted.intercept,
        weights=share * weights,
        leaves=(1 - share) * boosted.leaves,
    )


def _linear(inputs: np.ndarray, labels: np.ndarray) -> tuple[float, np.ndarray]:
    scaler = StandardScaler().fit(inputs)
    regression = LogisticRegression(C=0.03, solver="newton-cholesky").fit(scaler.transform(inputs), labels)
    weights = regression.coef_[0] / scaler.scale_
    return float(regression.intercept_[0] - weights @ scaler.mean_), weights


def booster(pairs: int, seed: int) -> GradientBoostingClassifier:
    trees = min(max(pairs // 60, 60), 300)
    return GradientBoostingClassifier(
        n_estimators=trees,
        learning_rate=max(6 / trees, 0.05),
        max_depth=4 if pairs < _MANY_PAIRS else 6,
        max_features="sqrt",
        min_samples_leaf=10,
        subsample=min(0.5, _PAIRS_PER_TREE / pairs),
        random_state=seed % 2**32,
    )


def boost(inputs: np.ndarray, labels: np.ndarray, seed: int) -> Predictor:
    boosting = booster(len(labels), seed)
    boosting.fit(inputs, labels, monitor=lambda done, *_: progress.report(done / boosting.n_estimators))
    trees = [_completed(stage[0].tree_, boosting.max_depth) for stage in boosting.estimators_]
    tested, thresholds, leaves = map(np.array, zip(*trees, strict=True))
    prior = float(np.log(labels.mean() / (1 - labels.mean())))
    return Predictor(prior, np.zeros(inputs.shape[1]), tested, thresholds, leaves * boosting.learning_rate)


def _completed(tree: Any, depth: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A tree with every leaf at `depth`: an earlier leaf becomes both of its own children."""
    children = np.column_stack([tree.children_left, tree.children_right])
    is_leaf = children[:, 0] < 0
    children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
    levels = [np.zeros(1, int)]
    for _ in range(depth):
        levels.append(children[levels[-1]].ravel())
    nodes = np.concatenate(levels[:-1])
    tested, thresholds = (np.where(is_leaf, 0, values)[nodes] for values in (tree.feature, tree.threshold))
    return tested.astype(np.int32), thresholds, tree.value[levels[-1], 0, 0]
