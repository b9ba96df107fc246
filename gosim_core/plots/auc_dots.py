"""AUCs as dots: a row per measure, a panel per aspect."""

from collections.abc import Mapping

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from gosim_core.plots.style import colour, escape, finish

_SYMBOLS = ("circle", "diamond", "square", "x")


def auc_dots(series: Mapping[str, pd.DataFrame], releases: str) -> go.Figure:
    """Each named series has `measure`, `aspect` and `auc`, and for error bars `auc_low` and `auc_high`."""
    first = next(iter(series.values()))
    aspects = first["aspect"].unique().tolist()
    order = first.groupby("measure", sort=False)["auc"].mean().sort_values().index.tolist()
    figure = make_subplots(
        cols=len(aspects), subplot_titles=aspects, shared_yaxes=True, horizontal_spacing=0.03
    )
    for index, (name, table) in enumerate(series.items()):
        for aspect, rows in table.groupby("aspect", sort=False):
            dots = go.Scatter(
                x=rows["auc"],
                y=rows["measure"].map(escape),
                mode="markers",
                orientation="h",
                offsetgroup=name,
                marker={"color": colour(index), "symbol": _SYMBOLS[index % len(_SYMBOLS)], "size": 7},
                name=name,
                legendgroup=name,
                showlegend=aspect == aspects[0],
                hovertemplate=f"%{{y}}<br>{name}: %{{x:.3f}}<extra></extra>",
            )
            if "auc_low" in rows:
                above, below = rows["auc_high"] - rows["auc"], rows["auc"] - rows["auc_low"]
                dots.error_x = {"array": above, "arrayminus": below, "thickness": 1.5, "width": 0}
            figure.add_trace(dots, row=1, col=aspects.index(aspect) + 1)
    # Grouped dots are ranged like bars, from 0, unless told otherwise.
    drawn = pd.concat(series.values()).filter(["auc", "auc_low", "auc_high"]).stack()
    figure.update_xaxes(
        title="AUC", matches="x", showgrid=True, range=[drawn.min() - 0.02, drawn.max() + 0.02]
    )
    figure.update_yaxes(categoryorder="array", categoryarray=list(map(escape, order)), dtick=1)
    figure.update_layout(legend={"orientation": "v"}, scattermode="group", scattergap=0.3)
    return finish(figure, releases=releases, height=max(150 + (18 + 3 * len(series)) * len(order), 260))
