"""What tuning gains, on the pairs that chose the parameters and on held-out proteins."""

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from gosim_core.evaluation.tuning import Tuning
from gosim_core.plots.style import NEUTRAL, colour, finish

_PANELS = {
    "On all pairs (optimistic)": ("default_auc", "auc"),
    "On held-out proteins": ("held_out_default", "held_out_auc"),
}


def plot(result: Tuning) -> go.Figure:
    figure = make_subplots(cols=2, subplot_titles=list(_PANELS), shared_yaxes=True, horizontal_spacing=0.05)
    styles = {"Defaults": (NEUTRAL, "circle", "top left"), "Tuned": (colour(0), "diamond", "bottom right")}
    for panel, columns in enumerate(_PANELS.values(), 1):
        for column, (name, (shade, symbol, position)) in zip(columns, styles.items(), strict=True):
            figure.add_scatter(
                x=result.table[column],
                y=result.table["aspect"],
                mode="markers+text",
                texttemplate="%{x:.3f}",
                textposition=position,
                cliponaxis=False,
                marker={"color": shade, "symbol": symbol, "size": 10},
                name=name,
                legendgroup=name,
                showlegend=panel == 1,
                row=1,
                col=panel,
            )
    figure.update_xaxes(title="AUC", matches="x", showgrid=True)
    figure.update_yaxes(range=[len(result.table) - 0.4, -0.6])
    figure.update_layout(legend={"orientation": "v"})
    return finish(figure, releases=result.provenance["releases"], height=300)
