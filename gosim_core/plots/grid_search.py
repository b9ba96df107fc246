"""A grid's AUCs: heatmaps for two parameters, lines for one.

The custom data of a clickable point is its AUC and its row in the result's table.
"""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from gosim_core.evaluation.grid import MEAN, GridSearch
from gosim_core.evaluation.optimism import value_text
from gosim_core.evaluation.sweep import Cell
from gosim_core.plots.style import ASPECT_COLOURS, NEUTRAL, escape, finish, heatmap

_OUTLINE = {"color": "black", "width": 1}
_BEST = {"symbol": "star", "size": 15, "color": "#D55E00", "line": _OUTLINE}
_DEFAULT = {"symbol": "diamond", "size": 10, "color": "white", "line": _OUTLINE}
_NEAR = "Not significantly worse than the best"
_NEAR_CELL = {"size": 4.5, "color": "black", "line": {"color": "white", "width": 1}}
_NEAR_POINT = {"size": 11, "color": NEUTRAL, "symbol": "circle-open"}
_SELECTED = {"marker": {"color": "#CC79A7", "size": 12}}
_CLIPPED_FROM_CELLS = 100


def plot(result: GridSearch, near_best: bool = False) -> go.Figure:
    """`near_best` also marks the cells that are not significantly worse than the best, which takes longer."""
    table, names = result.tested if near_best else result.table, list(result.axes)
    titles = [
        f"{'Mean' if row.aspect == MEAN else row.aspect}: best {row.auc:.3f}"
        for row in result.best.itertuples()
    ]
    figure = make_subplots(
        cols=len(titles),
        subplot_titles=titles,
        shared_yaxes=len(names) == 2,
        horizontal_spacing=0.025 if len(names) == 2 else 0.06,
    )
    draw = _heatmap if len(names) == 2 else _line
    up = names[1] if len(names) == 2 else "auc"
    for column, (view, rows) in enumerate(table.groupby("aspect", sort=False), 1):
        rows = rows.assign(**{name: rows[name].map(_position) for name in names})
        traces = draw(rows, names, figure.get_subplot(1, column).xaxis.domain)
        if near_best:
            dot = _NEAR_CELL if len(names) == 2 else _NEAR_POINT
            traces.append(_marks(rows[rows["near_best"]], names[0], up, _NEAR, dot, column))
        default = _default(result, view, rows)
        if default is not None:
            traces.append(_marks(default, names[0], up, "Default", _DEFAULT, column))
        traces.append(_marks(rows.loc[[rows["auc"].idxmax()]], names[0], up, "Best", _BEST, column))
        figure.add_traces(traces, rows=1, cols=column)
        if len(names) == 2:
            figure.update_xaxes(_axis(rows[names[0]]), col=column)
    figure.update_xaxes(title={"text": escape(names[0]), "standoff": 4}, showgrid=False, zeroline=False)
    figure.update_yaxes(title=escape(up) if len(names) == 2 else "AUC", col=1)
    if len(names) == 2:
        figure.update_yaxes(_axis(rows[up]), domain=[0.26, 1], showgrid=False, zeroline=False)
    figure.update_layout(
        legend={"orientation": "h", "x": 0.75, "xanchor": "right", "y": 1.09, "yanchor": "bottom"}
    )
    figure.update_traces(selected=_SELECTED, selector=lambda trace: trace.customdata is not None)
    return finish(figure, releases=result.provenance["releases"], height=430)


def _position(value: Any) -> Any:
    return escape(value_text(value)) if isinstance(value, str | bool) else value


def _axis(positions: pd.Series) -> dict[str, Any]:
    """An axis that ends with the outer cells, which the markers would otherwise pad."""
    values = np.unique(positions)
    if isinstance(values[0], str):
        return {"range": [-0.5, len(values) - 0.5]}
    gaps = np.diff(values) if len(values) > 1 else [1]
    ticks = {"tickvals": values.tolist(), "tickformat": ".3~g"} if len(values) <= 6 else {}
    return {"range": [values[0] - gaps[0] / 2, values[-1] + gaps[-1] / 2], **ticks}


def _heatmap(rows: pd.DataFrame, names: list[str], domain: tuple[float, float]) -> list[Any]:
    across, up = names
    numbers = rows.assign(number=rows.index).pivot(index=up, columns=across, values="number")
    areas = rows["auc"].loc[numbers.to_numpy().ravel()].to_numpy()
    # A few poor cells, such as HVSM's at w_parent 0, would use up the colours that the rest need.
    low = np.quantile(areas, 0.05) if len(areas) >= _CLIPPED_FROM_CELLS else areas.min()
    ticks = [low, areas.max()]
    bar = {
        "orientation": "h",
        "x": sum(domain) / 2,
        "len": min(0.8 * (domain[1] - domain[0]), 0.3),
        "y": 0.09,
        "yanchor": "top",
        "thickness": 9,
        "tickvals": ticks,
        "ticktext": [f"AUC {'≤ ' if low > areas.min() else ''}{low:.3f}", f"{ticks[1]:.3f}"],
        "tickangle": 0,
    }
    return heatmap(
        areas.reshape(numbers.shape),
        numbers.columns.tolist(),
        numbers.index.tolist(),
        hover=f"{escape(across)} %{{x}}, {escape(up)} %{{y}}<br>AUC %{{customdata[0]:.4f}}",
        customdata=np.column_stack([areas, numbers.to_numpy().ravel()]),
        marker_size=min(900 * (domain[1] - domain[0]) / numbers.shape[1], 240 / numbers.shape[0]),
        zmin=ticks[0],
        zmax=ticks[1],
        colorbar=bar,
    )


def _line(rows: pd.DataFrame, names: list[str], domain: tuple[float, float]) -> list[Any]:
    rows = rows.sort_values(names[0])
    line = go.Scatter(
        x=rows[names[0]].tolist(),
        y=rows["auc"].tolist(),
        customdata=np.column_stack([rows["auc"], rows.index]).tolist(),
        mode="lines+markers",
        line={"color": ASPECT_COLOURS.get(rows["aspect"].iloc[0], NEUTRAL)},
        unselected={"marker": {"opacity": 1}},
        hovertemplate=f"{escape(names[0])} %{{x}}<br>AUC %{{y:.4f}}<extra></extra>",
        showlegend=False,
    )
    return [line]


def _default(result: GridSearch, view: str, rows: pd.DataFrame) -> pd.DataFrame | None:
    """Where the defaults lie, if they are within the grid and the view has one set of them."""
    defaults: list[Cell] = [result.default(aspect) for aspect in (result.trials if view == MEAN else [view])]
    cell = {name: _position(value) for name, value in defaults[0].items()}
    inside = all(
        value in set(rows[name]) if isinstance(value, str) else rows[name].min() <= value <= rows[name].max()
        for name, value in cell.items()
    )
    if not inside or any(default != defaults[0] for default in defaults):
        return None
    if len(cell) == 1:
        ((name, value),) = cell.items()
        line = rows.sort_values(name)
        if isinstance(value, str):
            return line[line[name] == value]
        cell["auc"] = np.interp(value, line[name], line["auc"])
    return pd.DataFrame([cell])


def _marks(rows: pd.DataFrame, across: str, up: str, name: str, marker: dict, column: int) -> go.Scatter:
    return go.Scatter(
        x=rows[across].tolist(),
        y=rows[up].tolist(),
        mode="markers",
        marker=marker,
        unselected={"marker": {"opacity": 1}},
        cliponaxis=False,
        hoverinfo="skip",
        name=name,
        legendgroup=name,
        showlegend=column == 1,
    )
