"""AUC over a grid of one or two parameters of a measure."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from gosim_core import progress
from gosim_core.errors import unknown_choice
from gosim_core.evaluation import optimism
from gosim_core.evaluation.axes import Axes, axes_of
from gosim_core.evaluation.protocol import Design, Trial, count_table
from gosim_core.evaluation.roc import SIGNIFICANT, Ranking
from gosim_core.evaluation.sweep import Cell, cell_scores, default_cell, require_affordable, sweep
from gosim_core.measures.registry import parse_spec
from gosim_core.measures.spec import Spec
from gosim_core.memo import Memo
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.results import Result, provenance

MEAN = "mean"


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class GridSearch(Result):
    """`table` has an AUC per aspect and cell. `held_out` and `tested` are computed when first used."""

    spec: Spec
    axes: Axes
    trials: dict[str, Trial]

    @property
    def views(self) -> list[str]:
        """The aspects, then MEAN if there are several."""
        return _views(list(self.trials))

    @property
    def cells(self) -> list[Cell]:
        return _cells(self.axes)

    @property
    def counts(self) -> pd.DataFrame:
        """What became of the pairs."""
        return count_table(list(self.trials.values()))

    @property
    def best(self) -> pd.DataFrame:
        """The row of the best cell of each aspect and of the mean. Its AUC is optimistic."""
        return self.table.loc[self.table.groupby("aspect", sort=False)["auc"].idxmax()].reset_index(drop=True)

    @property
    def held_out(self) -> pd.DataFrame:
        """`best`, with the AUC on proteins that the choice of cell has not seen, and the defaults' there."""
        rows = self._once(optimism.held_out)
        return self.best.join(pd.DataFrame(rows, columns=optimism.HELD_OUT_COLUMNS))

    @property
    def tested(self) -> pd.DataFrame:
        """`table`, with DeLong's test against the best cell; `near_best` is not significantly worse."""
        best = self.table["auc"].to_numpy().reshape(len(self.views), -1).argmax(axis=1).tolist()
        p_values = self._once(optimism.p_values, best).T.ravel()
        return self.table.assign(p_vs_best=p_values, near_best=~(p_values < SIGNIFICANT))

    @property
    def summary(self) -> str:
        return "\n".join(
            optimism.describe_tuning(row, list(self.axes)) for _, row in self.held_out.iterrows()
        )

    def default(self, aspect: str) -> Cell:
        return default_cell(self.spec, list(self.axes), aspect)

    def ranking(self, aspect: str, **cell: Any) -> Ranking:
        """The pairs ranked under one setting, for its ROC curve."""
        if aspect not in self.trials:
            raise unknown_choice("aspect", aspect, self.trials)
        trial = self.trials[aspect]
        return Ranking.of(cell_scores(trial, self.spec.replace(**cell), [{}])[0], trial.pairs.labels)

    def _once(self, check: Callable[..., Any], *more: Any) -> Any:
        # Not cached_property, whose lock in Python 3.11 would make one visitor wait for another's result.
        return Memo.shared.get(
            self, check, lambda: check(list(self.trials.values()), self.spec, self.cells, *more)
        )


@takes_data
def grid_search(
    data: Dataset,
    labelled: Any = None,
    measure: str | Spec = "hvsm",
    *,
    aspect: str | Iterable[str] | None = None,
    grid: Mapping[str, Any] | None = None,
    negatives: Any = None,
    exclude: Any = None,
    columns: Any = None,
    protocol: str = "controlled",
    missing: str = "drop",
    seed: int = 0,
    **params: Any,
) -> GridSearch:
    """The AUC of `measure` for every combination of the values in `grid`, per aspect and on average.

    grid: one or two parameters, each with a list of values or "LOW:HIGH:STEPS". The default for HVSM is
        w_parent by w_child, 0 to 1 in 21 steps each. `params` fix the other parameters.

    The other arguments are those of `gosim.evaluate`.

    >>> gosim.grid_search(gosim.load(), measure="tcss", aspect="CC", grid={"cutoff": "1:4:7"}).held_out
    """
    spec = parse_spec(measure, **params)
    axes = axes_of(spec, grid)
    cells = _cells(axes)
    rules: dict[str, Any] = {"protocol": protocol, "missing": missing, "seed": seed}
    design = Design(data, labelled, negatives=negatives, exclude=exclude, columns=columns, **rules)
    aspects = list(design.aspects(aspect))
    trials = [design.trial(name) for name in aspects]
    require_affordable(len(cells), trials)
    areas = progress.each(trials, lambda trial: sweep(trial, spec, cells, [None])[:, 0], "Searching the grid")
    if len(areas) > 1:
        areas.append(np.mean(areas, axis=0))
    table = pd.MultiIndex.from_product([_views(aspects), *axes.values()], names=["aspect", *axes])
    settings = {"measure": str(spec), "grid": axes, "aspects": aspects, **design.settings(trials)}
    return GridSearch(
        table=table.to_frame(index=False).assign(auc=np.concatenate(areas)),
        spec=spec,
        axes=axes,
        trials=dict(zip(aspects, trials, strict=True)),
        provenance=provenance(design.data, "grid_search", **settings),
    )


def _cells(axes: Axes) -> list[Cell]:
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _views(aspects: list[str]) -> list[str]:
    return [*aspects, MEAN] if len(aspects) > 1 else aspects
