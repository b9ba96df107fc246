"""Clusters of GO terms as a treemap: a box per cluster, a tile per term."""

import plotly.graph_objects as go

from gosim_core.explore.term_clusters import TermClusters
from gosim_core.plots.labels import fold
from gosim_core.plots.style import colour, escape, finish

MOST_TERMS_SHOWN = 150  # past this, terms appear when their cluster is clicked


def plot(result: TermClusters) -> go.Figure:
    clusters, terms = result.clusters, result.table.dropna(subset="cluster")
    terms = terms[terms.groupby("cluster")["term"].transform("size") > 1]  # a lone term is its own box
    open_boxes = len(terms) <= MOST_TERMS_SHOWN
    headings = [
        fold(row.name, int(15 * row.terms**0.5), 2) if open_boxes and row.terms > 1 else fold(row.name, 18, 5)
        for row in clusters.itertuples()
    ]
    hover = [
        f"{escape(row.name)}<br>{row.representative}, {row.aspect}; terms: {row.terms}"
        for row in clusters.itertuples()
    ]
    hover += [f"{escape(row.name)}<br>{escape(row.term)}" for row in terms.itertuples()]
    shades = [_tint(number, 0.45) for number in clusters["cluster"]] + [
        _tint(number, 0.78) for number in terms["cluster"]
    ]
    treemap = go.Treemap(
        ids=[*map(str, clusters["cluster"]), *(f"term {row}" for row in terms.index)],
        parents=[""] * len(clusters) + list(map(str, terms["cluster"])),
        labels=[f"<b>{heading}</b>" for heading in headings] + [fold(name, 18, 5) for name in terms["name"]],
        values=[*clusters["terms"], *[1] * len(terms)],
        branchvalues="total",
        maxdepth=3 if open_boxes else 2,
        hovertext=hover,
        hoverinfo="text",
        marker={"colors": shades, "pad": {"t": 32, "l": 3, "r": 3, "b": 3}},
        textfont={"color": "#111111", "size": 12},
        textposition="middle center",
        pathbar={"visible": False},
    )
    title = f"{len(clusters):,} clusters of terms, by {result.provenance['settings']['measure']}"
    figure = finish(go.Figure(treemap), title=title, releases=result.provenance["releases"], height=600)
    return figure.update_layout(margin={"t": 50})


def _tint(cluster: int, white: float) -> str:
    """Light enough for dark text in either theme."""
    red, green, blue = (
        round(value + (255 - value) * white) for value in bytes.fromhex(colour(cluster - 1)[1:])
    )
    return f"rgb({red},{green},{blue})"
