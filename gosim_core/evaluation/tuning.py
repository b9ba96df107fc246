"""A search over all of a measure's numeric parameters at once, such as HVSM's six weights."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.errors import GosimError, unknown_choice
from gosim_core.evaluation.axes import STEPS, Axes, axes_of, numeric_parameters
from gosim_core.evaluation.folds import PARTS, REPEATS, every_fold
from gosim_core.evaluation.optimism import HELD_OUT_COLUMNS, describe_tuning
from gosim_core.evaluation.protocol import Design, Trial, count_table
from gosim_core.evaluation.roc import aucs
from gosim_core.evaluation.sweep import Cell, cell_scores, default_cell, in_bands, require_affordable, sweep
from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.results import Result, provenance

RANDOM_STARTS = 200
PASSES = 2


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Tuning(Result):
    spec: Spec
    names: list[str]  # the parameters searched
    counts: pd.DataFrame

    @property
    def summary(self) -> str:
        return "\n".join(describe_tuning(row, self.names) for _, row in self.table.iterrows())

    def best(self, aspect: str) -> Spec:
        """The measure with the aspect's best parameters, to pass to any other call."""
        found = self.table.set_index("aspect")[self.names].to_dict("index")
        if aspect not in found:
            raise unknown_choice("aspect", aspect, found)
        return self.spec.replace(**found[aspect])


@takes_data
def tune(
    data: Dataset,
    labelled: Any = None,
    measure: str | Spec = "hvsm",
    *,
    aspect: str | Iterable[str] | None = None,
    negatives: Any = None,
    exclude: Any = None,
    columns: Any = None,
    protocol: str = "controlled",
    missing: str = "drop",
    seed: int = 0,
    **params: Any,
) -> Tuning:
    """The best values, per aspect, of every numeric parameter of `measure` that is not given a value.

    The search starts from the best of the defaults and some random settings, then improves one parameter at
    a time over its whole range. For the held-out AUC it is repeated on each protein-disjoint training set.
    The arguments are those of `gosim.grid_search`.

    >>> gosim.tune(gosim.load(), aspect="MF").best("MF")
    """
    spec = parse_spec(measure, **params)
    names = [name for name in numeric_parameters(spec) if name not in dict(spec.given)]
    if not names:
        raise GosimError(f"{spec} has no numeric parameter left to search.")
    axes = {name: axes_of(spec, {name: None})[name] for name in names}
    rules: dict[str, Any] = {"protocol": protocol, "missing": missing, "seed": seed}
    design = Design(data, labelled, negatives=negatives, exclude=exclude, columns=columns, **rules)
    aspects = list(design.aspects(aspect))
    trials = [design.trial(name) for name in aspects]
    require_affordable(most_cells(len(names)), trials)
    rows = progress.each(trials, lambda trial: _tune(trial, spec, axes), "Searching all parameters")
    return Tuning(
        table=pd.DataFrame(rows, columns=["aspect", *names, "auc", "default_auc", *HELD_OUT_COLUMNS]),
        spec=spec,
        names=names,
        counts=count_table(trials),
        provenance=provenance(
            design.data, "tune", measure=str(spec), aspects=aspects, **design.settings(trials)
        ),
    )


def most_cells(parameters: int) -> int:
    """How many settings a search may score per aspect."""
    visited = RANDOM_STARTS + PASSES * parameters * STEPS * (PARTS * REPEATS + 1)
    return min(visited, (STEPS + 1) ** parameters)


def _tune(trial: Trial, spec: Spec, axes: Axes) -> list[Any]:
    labels, default = trial.pairs.labels, default_cell(spec, list(axes), trial.aspects[0])
    folds = [
        fold for fold in every_fold(trial.pairs.proteins, seed=trial.seed) if fold.has_both_classes(labels)
    ]
    search = _Searches(trial, spec, [np.arange(len(labels)), *(fold.train for fold in folds)])
    random = np.random.default_rng(trial.seed)
    starts = [{name: float(random.choice(axes[name])) for name in axes} for _ in range(RANDOM_STARTS)]
    with progress.part(0, 0.2):
        found = search.best_of([[default, *starts]] * (len(folds) + 1))

    def improve(name: str) -> None:
        found[:] = search.best_of(
            [[cell, *({**cell, name: value} for value in axes[name])] for cell in found]
        )

    with progress.part(0.2, 1):
        progress.each(list(axes) * PASSES, improve)
    with progress.part(1, 1):
        # Rows: the default, the choice on all pairs, each fold's choice. Columns: all pairs, each test set.
        areas = sweep(trial, spec, [default, *found], [None, *(fold.test for fold in folds)])
    held_out = (areas[2:, 1:].diagonal().mean(), areas[0, 1:].mean()) if folds else (np.nan, np.nan)
    return [trial.aspects[0], *found[0].values(), areas[1, 0], areas[0, 0], *held_out, len(folds)]


class _Searches:
    """One search per subset of the pairs. They move in step, so that a setting is scored once for all."""

    def __init__(self, trial: Trial, spec: Spec, subsets: list[np.ndarray]) -> None:
        self._trial, self._spec, self._subsets = trial, spec, subsets
        self._seen: list[dict[tuple, float]] = [{} for _ in subsets]

    def best_of(self, offers: list[list[Cell]]) -> list[Cell]:
        """Each search's best offer, judged on its own pairs only. The first wins a tie."""
        wanted = [
            {_key(cell): cell for cell in cells if _key(cell) not in seen}
            for cells, seen in zip(offers, self._seen, strict=True)
        ]
        distinct = {key: cell for new in wanted for key, cell in new.items()}

        def judge(band: list[Cell]) -> None:
            scores, keys = cell_scores(self._trial, self._spec, band), list(map(_key, band))
            for new, seen, subset in zip(wanted, self._seen, self._subsets, strict=True):
                rows = [row for row, key in enumerate(keys) if key in new]
                if rows:
                    with progress.part(1, 1):
                        areas = aucs(scores[rows], self._trial.pairs.labels, subset)
                    seen.update(zip((keys[row] for row in rows), areas.tolist(), strict=True))

        in_bands(list(distinct.values()), len(self._trial.pairs), judge)
        return [
            cells[int(np.argmax([seen[_key(cell)] for cell in cells]))]
            for cells, seen in zip(offers, self._seen, strict=True)
        ]


def _key(cell: Cell) -> tuple:
    return tuple(cell.values())
