"""How much of a grid's best AUC is luck: held-out AUCs, and which cells are as good as the best."""

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.engine.pool import run_blocks
from gosim_core.evaluation.folds import TOO_FEW, every_fold
from gosim_core.evaluation.negatives import pair_keys
from gosim_core.evaluation.protocol import Trial
from gosim_core.evaluation.roc import Ranking, paired_p_value
from gosim_core.evaluation.sweep import Cell, cell_scores, default_cell, in_bands, sweep
from gosim_core.measures.spec import Spec

HELD_OUT_COLUMNS = ["held_out_auc", "held_out_default", "folds"]


def held_out(trials: list[Trial], spec: Spec, cells: list[Cell]) -> list[tuple[float, float, int]]:
    """HELD_OUT_COLUMNS for each trial, then for their mean if there are several."""

    def fold_aucs(trial: Trial) -> np.ndarray:
        sides = [side for fold in every_fold(trial.pairs.proteins, seed=trial.seed) for side in fold]
        default = default_cell(spec, list(cells[0]), trial.aspects[0])
        return sweep(trial, spec, [*cells, default], [*sides])

    tables = progress.each(trials, fold_aucs, "Holding proteins out")
    if len(trials) > 1:
        tables.append(np.mean(tables, axis=0))
    return [_choose_then_test(table[:, 0::2], table[:, 1::2]) for table in tables]


def _choose_then_test(train: np.ndarray, test: np.ndarray) -> tuple[float, float, int]:
    """Both have a column per fold and a row per cell, the default's last."""
    folds = np.flatnonzero(~np.isnan(train[0] + test[0]))
    if not len(folds):
        return np.nan, np.nan, 0
    chosen = train[:-1, folds].argmax(axis=0)
    return test[chosen, folds].mean(), test[-1, folds].mean(), len(folds)


def p_values(trials: list[Trial], spec: Spec, cells: list[Cell], best: list[int]) -> np.ndarray:
    """DeLong's test of each cell (rows) against the best, for each trial and then their mean (columns)."""
    # A pair that several aspects share pulls on all their AUCs at once, so its pulls are added up.
    keys = [2 * pair_keys(trial.pairs.proteins) + trial.pairs.labels for trial in trials]
    pair_of = pd.factorize(np.concatenate(keys))[0]

    def judge(scores: np.ndarray, trial: Trial) -> tuple[float, np.ndarray]:
        ranking = Ranking.of(scores, trial.pairs.labels)
        return ranking.auc, ranking.influence()

    def views(scores: list[np.ndarray], cell: int) -> list[tuple[float, np.ndarray]]:
        judged = [judge(rows[cell], trial) for rows, trial in zip(scores, trials, strict=True)]
        if len(trials) > 1:
            areas, pulls = zip(*judged, strict=True)
            judged.append((sum(areas), np.bincount(pair_of, np.concatenate(pulls))))
        return judged

    def band_scores(band: list[Cell]) -> list[np.ndarray]:
        return progress.each(trials, lambda trial: cell_scores(trial, spec, band))

    with progress.part(0, 0):
        best_scores = band_scores([cells[cell] for cell in best])
    leaders = [views(best_scores, view)[view] for view in range(len(best))]

    def test(scores: list[np.ndarray], cell: int) -> list[float]:
        rivals = zip(views(scores, cell), leaders, strict=True)
        return [paired_p_value(own[0] - leader[0], own[1] - leader[1]) for own, leader in rivals]

    def band_tests(band: list[Cell]) -> np.ndarray:
        with progress.part(0, 0.5):
            scores = band_scores(band)
        with progress.part(0.5, 1):
            blocks = run_blocks(
                lambda start, stop: [test(scores, i) for i in range(start, stop)], len(band), 8
            )
        return np.concatenate(blocks)

    with progress.part(0, 1, "Testing cells against the best"):
        return np.concatenate(in_bands(cells, len(pair_of), band_tests))


def describe_tuning(row: pd.Series, names: list[str]) -> str:
    """One aspect's best setting and what it is worth, from a row with `auc` and HELD_OUT_COLUMNS."""
    found = (
        f"{row['aspect']}: best AUC {row['auc']:.3f} at {describe_cell({name: row[name] for name in names})}."
    )
    if not row["folds"]:
        return f"{found} That is optimistic, and the pairs are {TOO_FEW}."
    tuned, default = row["held_out_auc"], row["held_out_default"]
    return f"{found} On held-out proteins, tuning gives {tuned:.3f} and the defaults {default:.3f}."


def describe_cell(cell: Cell) -> str:
    return ", ".join(f"{name}={value_text(value)}" for name, value in cell.items())


def value_text(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value).lower()
