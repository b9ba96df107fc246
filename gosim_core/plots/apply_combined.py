"""How the combined scores of a pair list are spread."""

import numpy as np
import plotly.graph_objects as go

from gosim_core.plots.style import finish
from gosim_core.results import Table


def plot(result: Table) -> go.Figure:
    counts, edges = np.histogram(result["score"].dropna(), 20, (0, 1))
    bars = go.Bar(x=(edges[:-1] + edges[1:]) / 2, y=counts, hovertemplate="%{y:,} pairs<extra></extra>")
    figure = go.Figure(bars).update_layout(bargap=0.05)
    figure.update_xaxes(title="Combined score", range=[0, 1]).update_yaxes(title="Pairs")
    return finish(figure, releases=result.provenance["releases"], height=320)
