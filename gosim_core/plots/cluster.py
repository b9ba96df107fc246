"""A clustered gene list: its heatmap with the dendrogram, and its map."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from gosim_core.errors import unknown_choice
from gosim_core.explore.gene_clusters import Clustering
from gosim_core.plots.labels import fold
from gosim_core.plots.matrix import MOST_LABELS, SIDE, score_heatmap
from gosim_core.plots.style import NEUTRAL, PALETTE, TRANSPARENT, colour, escape, finish

MOST_NAMES, NAME_WIDTH = 30, 50
ZOOM_TARGETS = 40  # a side
MOST_NAMED_POINTS, LABELS_ACROSS_AND_DOWN = 150, (15, 36)
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "star")
_LAYOUT_NAMES = {"mds": "Principal coordinate", "tsne": "t-SNE"}


def plot(result: Clustering, kind: str = "heatmap", **options: Any) -> go.Figure:
    kinds: dict[str, Any] = {"heatmap": clustered_heatmap, "map": gene_map}
    if kind not in kinds:
        raise unknown_choice("kind of plot", kind, kinds)
    return kinds[kind](result, **options)


def window(count: int, around: int | None) -> slice:
    """As many places of the dendrogram as can be named, around one; or all."""
    if around is None:
        return slice(0, count)
    start = max(min(around - MOST_LABELS // 2, count - MOST_LABELS), 0)
    return slice(start, min(start + MOST_LABELS, count))


def clustered_heatmap(
    result: Clustering, around: tuple[int, int] | None = None, zoomable: bool = False
) -> go.Figure:
    """A cell's x and y are places in `result.matrix`. `around` zooms in on a (row, column).

    `zoomable` covers a heatmap that is too fine to click with coarser points, for a page to zoom in on.
    """
    tree = result.tree
    names = tree.members.names
    rows, columns = (window(len(names), place) for place in around or (None, None))

    bar = {"title": {"text": "Score", "side": "top"}, "orientation": "h", "thickness": 10, "len": 170}
    bar |= {"lenmode": "pixels", "x": 1.01, "xanchor": "left", "y": 0.87, "yanchor": "bottom", "tickangle": 0}
    figure = score_heatmap(
        tree.scores[rows, columns],
        names[rows],
        names[columns],
        "gene",
        corner=(rows.start, columns.start),
        zmax=float(np.nanmax(tree.scores, initial=0)) or 1,
        colorbar=bar,
    )
    cells = list(figure.data)
    figure.data = []
    figure.add_traces([*_dendrogram(result, columns), *_strips(result, rows), *cells])
    if zoomable and rows.stop - rows.start > MOST_LABELS:
        figure.update_traces(hoverinfo="skip", hovertemplate=None, selector={"type": "heatmap"})
        figure.add_trace(_zoom_targets(result))
    hidden = {"showgrid": False, "zeroline": False, "fixedrange": True}
    figure.update_layout(
        xaxis={"domain": [0, 0.975]},
        yaxis={"domain": [0, 0.84]},
        xaxis2={"domain": [0.98, 1], "range": [-1, 1], "visible": False, **hidden},
        yaxis2={
            "domain": [0.85, 1],
            "title": {"text": "Distance"},
            "nticks": 3,
            "rangemode": "tozero",
            **hidden,
        },
    )
    _finish(figure, result, SIDE + 240)
    return figure.update_layout(
        annotations=_names(result, rows), margin={"r": 330, "t": 66}, showlegend=False
    )


def _dendrogram(result: Clustering, columns: slice) -> list[go.Scatter]:
    """One line per colour, broken between merges."""
    merges, count = result.tree.merges, len(result.labels)
    x = np.arange(2.0 * count - 1)
    label, height = (
        np.append(result.labels, np.zeros(count - 1, int)),
        np.append(np.zeros(count), merges[:, 2]),
    )
    left, right = merges[:, :2].astype(int).T
    for node, (one, other) in enumerate(zip(left.tolist(), right.tolist(), strict=True), count):
        x[node], label[node] = (x[one] + x[other]) / 2, label[one] * (label[one] == label[other])
    gap, top = np.full(count - 1, np.nan), height[count:]
    xs = np.column_stack([x[left], x[left], x[right], x[right], gap]).astype(np.float32)
    ys = np.column_stack([height[left], top, top, height[right], gap]).astype(np.float32)
    in_view = (x >= columns.start - 0.5) & (x <= columns.stop - 0.5)
    seen = in_view[left] & in_view[right]
    colours = np.array([colour(number - 1) if number else NEUTRAL for number in label[count:]])
    style = {"mode": "lines", "hoverinfo": "skip", "yaxis": "y2"}
    return [
        go.Scatter(x=xs[chosen].ravel(), y=ys[chosen].ravel(), line={"color": ink, "width": 1.2}, **style)
        for ink in (NEUTRAL, *PALETTE)
        if (chosen := seen & (colours == ink)).any()
    ]


def _spans(result: Clustering, rows: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The clusters in view, with the first row and the height of each."""
    numbers, firsts, sizes = np.unique(result.labels[rows], return_index=True, return_counts=True)
    return numbers, firsts + rows.start, sizes


def _strips(result: Clustering, rows: slice) -> list[go.Bar]:
    numbers, firsts, sizes = _spans(result, rows)
    about = result.clusters.iloc[numbers - 1]
    hover = [f"{row.cluster}. {escape(row.name)}<br>{row.genes:,} genes" for row in about.itertuples()]
    marker = {"color": [colour(number - 1) for number in numbers], "line": {"width": 0}}
    place = {"x": np.zeros(len(numbers)), "y": sizes, "base": firsts - 0.5, "width": 2, "xaxis": "x2"}
    return [go.Bar(marker=marker, hovertext=hover, hoverinfo="text", **place)]


def _names(result: Clustering, rows: slice) -> list[dict[str, Any]]:
    """The largest clusters' names, each as near to its rows as the others allow."""
    numbers, firsts, sizes = _spans(result, rows)
    kept = np.sort(np.argsort(-sizes, kind="stable")[:MOST_NAMES])
    lines = _lines_per_name(len(kept))
    line = lines * (rows.stop - rows.start) / (MOST_NAMES + 3)
    room = line * np.arange(len(kept))
    wished = (firsts + (sizes - 1) / 2)[kept] - room
    places = np.minimum(np.maximum.accumulate(wished), rows.stop - 1 - room[-1]) + room
    names = result.clusters["name"].to_numpy()
    return [
        {
            "text": f'<span style="color:{colour(number - 1)}">■</span> {number}. '
            + fold(names[number - 1], NAME_WIDTH, lines),
            "align": "left",
            **{
                "x": 1.005,
                "xref": "paper",
                "xanchor": "left",
                "y": place,
                "showarrow": False,
                "font": {"size": 12},
            },
        }
        for number, place in zip(numbers[kept].tolist(), places.tolist(), strict=True)
    ]


def _lines_per_name(names: int) -> int:
    return 2 if 2 * names <= MOST_NAMES else 1


def _zoom_targets(result: Clustering) -> go.Scatter:
    places = ((np.arange(ZOOM_TARGETS) + 0.5) * len(result.labels) / ZOOM_TARGETS).astype(int)
    labels = result.labels[places]
    y, x = np.indices((ZOOM_TARGETS, ZOOM_TARGETS)).reshape(2, -1)
    return go.Scatter(
        x=places[x].tolist(),
        y=places[y].tolist(),
        customdata=np.column_stack([labels[y], labels[x]]).tolist(),
        mode="markers",
        marker={"color": TRANSPARENT},
        hovertemplate="Clusters %{customdata[0]} and %{customdata[1]}: click to zoom in<extra></extra>",
        hoverlabel={"bgcolor": "#333333", "font": {"color": "white"}},
    )


def gene_map(result: Clustering, layout: str = "mds") -> go.Figure:
    points, figure = result.map(layout), go.Figure()
    points["label"] = points["gene"].map(escape).where(_has_room(points[["x", "y"]].to_numpy()), "")
    largest = result.clusters.nlargest(MOST_NAMES, "genes").sort_index()
    groups = [
        (row.cluster, f"{row.cluster}. {fold(row.name, NAME_WIDTH, _lines_per_name(len(largest)))}")
        for row in largest.itertuples()
    ]
    points["cluster"] = points["cluster"].where(points["cluster"].isin(largest["cluster"]), 0)
    for number, name in [*groups, (0, "smaller clusters")]:
        if len(own := points[points["cluster"] == number]):
            marker = {
                "color": colour(number - 1) if number else NEUTRAL,
                "symbol": SYMBOLS[(number - 1) % len(SYMBOLS)],
            }
            figure.add_scatter(
                x=own["x"],
                y=own["y"],
                text=own["label"].tolist(),
                hovertext=own["gene"].map(escape).tolist(),
                name=name,
                mode="markers+text",
                textposition="top center",
                textfont={"size": 10},
                cliponaxis=False,
                marker=marker | {"size": 10 if len(points) < 300 else 6, "opacity": 0.85},
                hoverinfo="text+name",
            )
    axis = {
        "showticklabels": False,
        "zeroline": False,
        "showgrid": False,
        "showline": True,
        "linecolor": NEUTRAL,
    }
    figure.update_xaxes(title=f"{_LAYOUT_NAMES[layout]} 1", **axis)
    figure.update_yaxes(title=f"{_LAYOUT_NAMES[layout]} 2", **axis)
    figure.update_layout(legend={"orientation": "v"}, showlegend=True)
    return _finish(figure, result, 600)


def _has_room(points: np.ndarray) -> np.ndarray:
    """Which points can be named without covering another name. On a crowded map, none is."""
    named = np.zeros(len(points), bool)
    if len(points) <= MOST_NAMED_POINTS:
        in_labels = points / (np.ptp(points, axis=0) + 1e-12) * LABELS_ACROSS_AND_DOWN
        for point in np.argsort(-points[:, 1]):
            named[point] = (np.abs(in_labels[named] - in_labels[point]).max(axis=1) >= 1).all()
    return named


def _finish(figure: go.Figure, result: Clustering, height: int) -> go.Figure:
    settings = result.provenance["settings"]
    title = f"{len(result.labels):,} genes by {settings['measure']}, {settings['aspect']}"
    return finish(figure, title=title, releases=result.provenance["releases"], height=height)
