"""ROC and precision-recall curves."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from gosim_core.errors import unknown_choice
from gosim_core.evaluation.roc import Ranking
from gosim_core.evaluation.verdict import BASELINE
from gosim_core.plots.style import NEUTRAL, PALETTE, colour, escape, finish

_AXES = {
    "roc": ("False-positive rate", "True-positive rate"),
    "precision-recall": ("Recall", "Precision"),
}
_POINTS = 250


def curves(
    panels: Mapping[str, Mapping[str, Ranking]], kind: str = "roc", *, releases: str | None = None
) -> go.Figure:
    """A panel for each title, with a curve for each named ranking. A name keeps its colour across panels."""
    if kind not in _AXES:
        raise unknown_choice("kind of curve", kind, _AXES)
    figure = make_subplots(
        cols=len(panels), subplot_titles=list(map(escape, panels)), shared_yaxes=True, horizontal_spacing=0.03
    )
    names = list(dict.fromkeys(name for rankings in panels.values() for name in rankings))
    traces, columns, listed = [], [], set()
    for column, rankings in enumerate(panels.values(), 1):
        traces.append(_chance(next(iter(rankings.values())), kind))
        for name, ranking in rankings.items():
            line = _line(name, names.index(name)) | {"shape": "linear" if kind == "roc" else "vh"}
            style = {"line": line, "showlegend": name not in listed}
            traces.append(_curve(ranking, kind, escape(name)) | style)
            listed.add(name)
        columns += [column] * (len(rankings) + 1)
    figure.add_traces(traces, rows=1, cols=columns)
    figure.update_xaxes(title=_AXES[kind][0], range=[-0.01, 1.01], dtick=0.25)
    figure.update_yaxes(range=[-0.01, 1.01], dtick=0.25)
    figure.update_yaxes(title=_AXES[kind][1], col=1)
    figure.update_layout(legend={"orientation": "v", "tracegroupgap": 0})
    return finish(figure, releases=releases, height=400)


def _line(name: str, index: int) -> dict[str, Any]:
    if name == BASELINE:
        return {"color": NEUTRAL, "dash": "dash", "width": 2.5}
    return {"color": colour(index), "dash": "solid" if index < len(PALETTE) else "dot", "width": 1.8}


def _chance(ranking: Ranking, kind: str) -> dict[str, Any]:
    heights = [0, 1] if kind == "roc" else [ranking.labels.mean()] * 2
    line = {"color": NEUTRAL, "dash": "dot", "width": 1}
    return {
        "x": [0, 1],
        "y": heights,
        "mode": "lines",
        "line": line,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _curve(ranking: Ranking, kind: str, name: str) -> dict[str, Any]:
    false_rate, recall, precision = ranking.rates()
    # Keep both ends of any stretch that crosses a mark, so that a run of tied scores keeps its corners.
    ends = np.searchsorted(false_rate + recall, np.linspace(0, 2, _POINTS))
    kept = np.unique(np.concatenate([ends, np.maximum(ends - 1, 0)]))
    if kind == "roc":
        x, y = np.append(0, false_rate[kept]), np.append(0, recall[kept])
        area = f"AUC {ranking.auc:.3f}"
    else:
        x, y = np.append(0, recall[kept]), np.append(precision[0], precision[kept])
        area = f"average precision {ranking.average_precision:.3f}"
    across, up = _AXES[kind]
    hover = f"<b>{name}</b>, {area}<br>Score ≥ %{{customdata:.4g}}<br>{across} %{{x:.3f}}<br>{up} %{{y:.3f}}"
    return {
        "x": x.astype(np.float32),
        "y": y.astype(np.float32),
        "customdata": np.append(np.inf, ranking.thresholds[kept]).astype(np.float32),
        "mode": "lines",
        "name": name,
        "legendgroup": name,
        "hovertemplate": f"{hover}<extra></extra>",
    }
