"""How reference similarities are distributed over the pairs."""

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from gosim_core.plots.style import colour, finish
from gosim_core.results import Table


def plot(result: Table) -> go.Figure:
    names = list(result.columns[2:])
    figure = make_subplots(cols=len(names))
    for panel, name in enumerate(names, 1):
        values, counts = np.unique(result[name].dropna().round(1), return_counts=True)
        figure.add_trace(go.Bar(x=values, y=counts, marker_color=colour(0), name=name), row=1, col=panel)
        figure.update_xaxes(title=f"{name} similarity", col=panel)
    figure.update_yaxes(title="Pairs").update_layout(showlegend=False)
    return finish(figure, releases=result.provenance["releases"], height=320)
