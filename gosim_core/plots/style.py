"""The look that all figures share. Text and background colours are left to the page's or notebook's theme."""

import html
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

# Okabe and Ito's colours, less black and yellow, which vanish on dark and light pages; then Paul Tol's.
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"),
    *("#999933", "#AA4499", "#44AA99", "#CC6677"),
)
ASPECT_COLOURS = {"BP": PALETTE[0], "CC": PALETTE[1], "MF": PALETTE[2]}
NEUTRAL = "#8A8A8A"
SEQUENTIAL = "Viridis"
TRANSPARENT = "rgba(0,0,0,0)"


def colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def escape(text: object) -> str:
    """Text that Plotly shows as typed: no tags, entities, hover placeholders or LaTeX."""
    return html.escape(str(text), quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def finish(
    figure: go.Figure, *, title: str | None = None, releases: str | None = None, height: int = 420
) -> go.Figure:
    """Apply the shared layout. The releases go under the title, so that a saved figure keeps them."""
    heading = 26 * bool(title) + 22 * bool(releases)
    figure.update_layout(
        height=height,
        colorway=PALETTE,
        paper_bgcolor=TRANSPARENT,
        plot_bgcolor=TRANSPARENT,
        margin={"l": 10, "r": 10, "t": heading + 44, "b": 10},
        hoverlabel={"namelength": -1},
        modebar={"bgcolor": TRANSPARENT, "color": NEUTRAL, "activecolor": PALETTE[0]},
    )
    if figure.layout.legend.orientation is None:
        above = 1.08 if figure.layout.annotations else 1.01  # clear of subplot titles
        figure.update_layout(legend={"orientation": "h", "x": 0, "y": above, "yanchor": "bottom"})
    if heading:
        lines = [escape(title)] if title else []
        if releases:
            lines.append(
                f'<span style="font-size:11px;font-weight:normal;color:{NEUTRAL}">{escape(releases)}</span>'
            )
        top = {"y": 1 - 18 / height, "yanchor": "top", "yref": "container"}
        figure.update_layout(title={"text": "<br>".join(lines), "x": 0.005, "font": {"size": 15}, **top})
    figure.update_xaxes(automargin=True)
    figure.update_yaxes(automargin=True)
    return figure


def heatmap(
    z: np.ndarray,
    x: Sequence[Any] | np.ndarray,
    y: Sequence[Any] | np.ndarray,
    *,
    hover: str,
    customdata: np.ndarray | None = None,
    clickable: bool = True,
    marker_size: float = 14,
    **options: Any,
) -> list[go.Heatmap | go.Scatter]:
    """A heatmap under a transparent point per cell, because Plotly cannot select a heatmap's own cells.

    `customdata` has a row per cell, in the order of `z.ravel()`; by default its value, row and column.
    """
    if "coloraxis" not in options:
        options.setdefault("colorscale", SEQUENTIAL)
    hover += "<extra></extra>"
    if not clickable:
        return [go.Heatmap(z=z, x=x, y=y, hovertemplate=hover, hoverongaps=False, **options)]
    rows, columns = np.indices(np.shape(z)).reshape(2, -1)
    if customdata is None:
        customdata = np.column_stack([np.ravel(z), rows, columns])
    points = go.Scatter(
        x=np.asarray(x)[columns].tolist(),
        y=np.asarray(y)[rows].tolist(),
        customdata=np.asarray(customdata).tolist(),  # typed arrays do not come back with a selection
        mode="markers",
        marker={"size": marker_size, "symbol": "square", "color": TRANSPARENT},
        selected={"marker": {"color": PALETTE[3]}},
        hovertemplate=hover,
        hoverlabel={"bgcolor": "#333333", "font": {"color": "white"}},
        showlegend=False,
    )
    return [go.Heatmap(z=z, x=x, y=y, hoverinfo="skip", **options), points]
