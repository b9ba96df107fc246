"""The combined score beside the single measures, on proteins that it was not trained on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gosim_core.combined.inputs import Inputs
from gosim_core.combined.learner import fit
from gosim_core.combined.predictor import Predictor
from gosim_core.engine.pool import run_blocks
from gosim_core.evaluation.folds import Fold
from gosim_core.evaluation.roc import Ranking, auc, aucs
from gosim_core.evaluation.verdict import BASELINE

COMBINED = "combined"
Candidates = dict[tuple[str, str], np.ndarray]  # every pair's score, by measure and aspect


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Test pairs and a predictor for each fold's number."""

    inputs: Inputs
    labels: np.ndarray
    scorable: np.ndarray
    tests: dict[int, np.ndarray]
    predictors: dict[int, Predictor]

    @classmethod
    def of(
        cls, inputs: Inputs, labels: np.ndarray, scorable: np.ndarray, folds: dict[int, Fold], seed: int
    ) -> "HeldOut":
        trains = [fold.train for fold in folds.values()]
        fitted = run_blocks(
            lambda i, _: fit(inputs.values[trains[i]], labels[trains[i]], seed), len(trains), 1
        )
        tests = {number: fold.test for number, fold in folds.items()}
        return cls(inputs, labels, scorable, tests, dict(zip(folds, fitted, strict=True)))

    def scores(self, fold: int, rows: np.ndarray, values: np.ndarray | None = None) -> np.ndarray:
        """The fold's log-odds for these pairs, from their own inputs or from `values`."""
        odds = self.predictors[fold].log_odds(self.inputs.values[rows] if values is None else values)
        return np.where(self.scorable[rows], odds, np.nan)


def compare(
    learnt: dict[str, HeldOut], candidates: Candidates
) -> tuple[list[dict[str, Any]], dict[str, Ranking]]:
    """Table rows and pooled rankings, on the test pairs of the first of `learnt`.

    The best measure is picked on the test pairs themselves, which can only flatter it.
    """
    first = next(iter(learnt.values()))
    labels, tests, stacked = first.labels, first.tests, np.array(list(candidates.values()))
    by_fold = np.array([aucs(stacked, labels, test) for test in tests.values()])
    areas = dict(zip(candidates, by_fold.T, strict=True))
    ranked = sorted(candidates, key=lambda key: -areas[key].mean())
    best = next(key for key in ranked if key[0] != BASELINE)
    baseline = next(key for key in ranked if key[0] == BASELINE)
    error, pooled = 1 - areas[best].mean(), np.concatenate(list(tests.values()))

    rows = []
    curves: dict[str, np.ndarray] = {}
    for kind, held_out in learnt.items():
        scores = [held_out.scores(fold, test) for fold, test in tests.items()]
        own = np.array([auc(row, labels[test]) for row, test in zip(scores, tests.values(), strict=True)])
        cut = 1 - (1 - own.mean()) / error if error else np.nan
        rows.append(
            _row(COMBINED, "all", kind, own) | {"error_cut": cut, "folds_ahead": (own > areas[best]).sum()}
        )
        curves.setdefault(COMBINED, np.concatenate(scores))
    rows += [_row(*key, "", areas[key]) for key in (best, baseline)]
    curves |= {", ".join(best): candidates[best][pooled], BASELINE: candidates[baseline][pooled]}
    return rows, {name: Ranking.of(scores, labels[pooled]) for name, scores in curves.items()}


def _row(measure: str, aspect: str, trained_with: str, areas: np.ndarray) -> dict[str, Any]:
    names = {"measure": measure, "aspect": aspect, "trained_with": trained_with}
    return {**names, "auc": areas.mean(), "auc_sd": pd.Series(areas).std(), "folds": len(areas)}


def importance(held_out: HeldOut, seed: int) -> pd.DataFrame:
    """Per group of inputs: the AUC lost by shuffling it among test pairs, and its best input alone.

    Related inputs are shuffled together, since each would stand in for the others.
    """
    (names, group_names, values), labels = held_out.inputs, held_out.labels
    random, groups = np.random.default_rng(seed), pd.Series(group_names).groupby(group_names).indices
    drops = []
    for fold, test in held_out.tests.items():
        scores = [held_out.scores(fold, test)]
        for columns in groups.values():
            shuffled = values[test]
            shuffled[:, columns] = shuffled[random.permutation(len(test))[:, None], columns]
            scores.append(held_out.scores(fold, test, shuffled))
        whole, *without = aucs(np.array(scores), labels[test])
        drops.append(whole - np.array(without))
    alone = aucs(values.T, labels, np.unique(np.concatenate(list(held_out.tests.values()))))
    alone = np.maximum(alone, 1 - alone)
    best = [columns[alone[columns].argmax()] for columns in groups.values()]
    table = {
        "inputs": list(groups),
        "auc_drop": np.mean(drops, axis=0),
        "auc_drop_sd": pd.DataFrame(drops).std(),
        "best_input": [names[column] for column in best],
        "auc_alone": alone[best],
    }
    return pd.DataFrame(table).sort_values("auc_drop", ascending=False, kind="stable", ignore_index=True)
