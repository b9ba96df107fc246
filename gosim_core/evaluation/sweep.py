"""Scores many settings of one measure on the same pairs, a bounded band of them at a time."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from gosim_core import progress
from gosim_core.engine.pairs import score_cells
from gosim_core.errors import GosimError
from gosim_core.evaluation.protocol import Trial
from gosim_core.evaluation.roc import aucs
from gosim_core.measures.spec import Spec

T = TypeVar("T")
Cell = dict[str, Any]

MAX_SCORES = 20_000_000_000
_BAND_SCORES = 1 << 24  # HVSM counts its hits once per band, so bands should be few


def require_affordable(cells: int, trials: list[Trial]) -> None:
    pairs = sum(len(trial.pairs) for trial in trials)
    if cells * pairs > MAX_SCORES:
        raise GosimError(
            f"{cells:,} settings on {pairs:,} pairs are over the limit of {MAX_SCORES:,} scores: "
            "use fewer steps or a sample of the pairs."
        )


def cell_scores(trial: Trial, spec: Spec, cells: list[Cell]) -> np.ndarray:
    return score_cells(trial.data.corpus(trial.aspects[0]), spec, cells, *trial.pairs.genes)


def default_cell(spec: Spec, names: list[str], aspect: str) -> Cell:
    defaults = Spec(spec.measure).values(aspect)
    return {name: defaults[name] for name in names}


def in_bands(cells: list[Cell], pairs: int, work: Callable[[list[Cell]], T]) -> list[T]:
    """`work(band)` for consecutive bands of cells whose scores take little memory."""
    step = max(_BAND_SCORES // pairs, 1)
    return progress.each([cells[at : at + step] for at in range(0, len(cells), step)], work)


def sweep(trial: Trial, spec: Spec, cells: list[Cell], subsets: list[np.ndarray | None]) -> np.ndarray:
    """The AUC of each cell (rows) on each subset of the pairs (columns); None is all of them."""

    def band_aucs(band: list[Cell]) -> np.ndarray:
        with progress.part(0, 0.7):
            scores = cell_scores(trial, spec, band)
        with progress.part(0.7, 1):
            return np.column_stack(
                progress.each(subsets, lambda rows: aucs(scores, trial.pairs.labels, rows))
            )

    return np.concatenate(in_bands(cells, len(trial.pairs), band_aucs))
