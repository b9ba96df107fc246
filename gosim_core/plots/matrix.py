"""A heatmap of scores, at any size."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from gosim_core.errors import GosimError, unknown_choice
from gosim_core.plots.labels import shorten
from gosim_core.plots.style import finish, heatmap
from gosim_core.results import Table

MOST_TILES = 400  # a side; a screen shows no more, and a browser stays quick
MOST_LABELS = 48  # a side; up to here every row is named and every cell can be clicked
SIDE = 520  # pixels


def plot(result: Table, aspect: str | None = None) -> go.Figure:
    """Rows and columns in the order given. Of several aspects, `aspect` or else the first."""
    settings = result.provenance["settings"]
    aspects, frame = settings["aspects"], pd.DataFrame(result)
    if isinstance(frame.index, pd.MultiIndex):
        if aspect and aspect not in aspects:
            raise unknown_choice("aspect", aspect, aspects)
        aspects = [aspect or aspects[0]]
        frame = frame.loc[aspects[0]]
    if frame.empty:
        raise GosimError("The matrix is empty, so there is nothing to draw.")
    title = f"{settings['measure']}, {aspects[0]}" if len(aspects) == 1 else settings["measure"]
    figure = score_heatmap(frame.to_numpy(), list(frame.index), list(frame.columns), str(frame.index.name))
    return finish(figure, title=title, releases=result.provenance["releases"], height=SIDE + 160)


def score_heatmap(
    scores: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    unit: str,
    *,
    corner: tuple[int, int] = (0, 0),
    **options: Any,
) -> go.Figure:
    """Cells lie at their row and column numbers, from `corner`, so names may repeat or be numbers.

    Past MOST_TILES, neighbouring cells are averaged.
    """
    steps = [-(-size // MOST_TILES) for size in scores.shape]
    y, y_axis = _axis(rows, steps[0], corner[0], unit)
    x, x_axis = _axis(columns, steps[1], corner[1], unit)
    tiles = _averaged(scores, *steps)
    clickable = max(scores.shape) <= MOST_LABELS
    value = "%{customdata[0]:.3f}" if clickable else "%{z:.3f}"
    hover = f"%{{y}}<br>%{{x}}<br>{'mean ' * (max(steps) > 1)}score {value}"
    options = {"zmin": 0, "colorbar": {"title": "Score", "thickness": 12}, **options}

    figure = go.Figure(heatmap(tiles, x, y, hover=hover, clickable=clickable, marker_size=6, **options))
    y_axis["range"].reverse()
    figure.update_layout(hoverdistance=-1)  # anywhere in a cell counts, however large it is
    return figure.update_layout(
        xaxis=x_axis | {"tickangle": -90 if len(columns) > 12 else None}, yaxis=y_axis
    )


def _axis(names: Sequence[str], step: int, first: int, unit: str) -> tuple[np.ndarray, dict[str, Any]]:
    starts, named = np.arange(0, len(names), step), len(names) <= MOST_LABELS
    centres = first + starts + (step - 1) / 2
    ends = [names[start : start + step][:: max(step - 1, 1)] for start in starts.tolist()]
    return centres, {
        "tickvals": centres.tolist(),
        "ticktext": [" … ".join(map(shorten, pair)) for pair in ends],  # also what hovering shows
        "showticklabels": named,
        "ticks": "",
        "tickfont": {"size": 12 if len(names) < 30 else 10},
        "title": {"text": "" if named else f"{len(names):,} {unit}s"},
        "range": [first - 0.5, first + len(names) - 0.5],
        "showgrid": False,
        "zeroline": False,
    }


def _averaged(scores: np.ndarray, height: int, width: int) -> np.ndarray:
    if height == width == 1:
        return scores
    starts, bands = np.arange(0, scores.shape[1], width), []
    for top in range(0, len(scores), height):
        band = scores[top : top + height]
        known = ~np.isnan(band)
        sums, counts = (
            np.add.reduceat(totals, starts) for totals in (band.sum(0, where=known), known.sum(0))
        )
        bands.append(sums / np.where(counts, counts, np.nan))
    return np.array(bands, np.float32)
