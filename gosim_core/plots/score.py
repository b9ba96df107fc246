"""How the scores of a pair list are spread."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb
from plotly.subplots import make_subplots

from gosim_core.plots import style
from gosim_core.results import Table

PANELS_ACROSS = 3


def plot(result: Table) -> go.Figure:
    """A histogram for each measure, with an outline for each aspect. Missing scores are left out."""
    settings = result.provenance["settings"]
    names = settings["measures"]
    # A table of one measure in one aspect may leave those columns out.
    implied = {"measure": names[0], "aspect": settings["aspects"][0]}
    scored = pd.DataFrame(
        {name: result.get(name, value) for name, value in implied.items()} | {"score": result["score"]}
    ).dropna()
    across = min(len(names), PANELS_ACROSS)
    down = -(-len(names) // across)
    figure = make_subplots(down, across, horizontal_spacing=0.07, vertical_spacing=0.3 / down)
    in_legend: set[str] = set()
    for panel, name in enumerate(names):
        place = {"row": panel // across + 1, "col": panel % across + 1}
        own = scored[scored["measure"] == name]
        edges = _edges(own["score"].to_numpy())
        for aspect, scores in own.groupby("aspect", observed=True)["score"]:
            figure.add_trace(_outline(scores.to_numpy(), edges, aspect, aspect not in in_legend), **place)
            in_legend.add(aspect)
        figure.update_xaxes(title=style.escape(f"Score: {name}"), **place)
    figure.update_yaxes(title="Pairs", col=1)
    figure.update_layout(hovermode="x", showlegend=True)
    return style.finish(figure, releases=result.provenance["releases"], height=90 + 230 * down)


def _edges(scores: np.ndarray) -> np.ndarray:
    bins = 20 if len(scores) < 5000 else 50
    return np.linspace(scores.min(initial=0), scores.max(initial=1), bins + 1)


def _outline(scores: np.ndarray, edges: np.ndarray, aspect: str, in_legend: bool) -> go.Scatter:
    counts = np.histogram(scores, edges)[0]
    colour = style.ASPECT_COLOURS.get(aspect, style.NEUTRAL)
    return go.Scatter(
        x=edges,
        y=np.append(counts, counts[-1]),
        name=aspect,
        legendgroup=aspect,
        showlegend=in_legend,
        mode="lines",
        line={"shape": "hv", "color": colour, "width": 2},
        fill="tozeroy",
        fillcolor=f"rgba({', '.join(map(str, hex_to_rgb(colour)))}, 0.12)",
        hovertemplate="%{y:,} pairs",
    )
