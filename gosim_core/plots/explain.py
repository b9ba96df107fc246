"""The figures of an explanation."""

from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from gosim_core.errors import GosimError, unknown_choice
from gosim_core.explanation.pair import Explanation, percent
from gosim_core.explanation.parts import MATCHES, VECTORS
from gosim_core.plots.labels import shorten
from gosim_core.plots.style import NEUTRAL, PALETTE, escape, finish
from gosim_core.plots.term_graph import draw_graph

GENE_A, GENE_B, BOTH = PALETTE[4], PALETTE[1], PALETTE[2]


def plot(result: Explanation, kind: str = "graph", **options: Any) -> Any:
    kinds: dict[str, Any] = {"graph": draw_graph, "parts": parts, "vectors": vectors, "chance": chance}
    if kind not in kinds:
        raise unknown_choice("kind of plot", kind, kinds)
    return kinds[kind](result, **options)


def parts(result: Explanation, most: int = 15) -> go.Figure:
    """The largest contributions and the rest, laid end to end so that they reach the score."""
    table = result.table[result.table["contribution"] > 0]
    top, rest = table.head(most), table["contribution"].iloc[most:]
    if result.kind == MATCHES:
        labels = [
            shorten(row.name_a, 70)
            if row.term_a == row.term_b
            else f"{shorten(row.name_a, 42)} ↔ {shorten(row.name_b, 42)}"
            for row in top.itertuples()
        ]
    else:
        labels = [shorten(name or "the whole score", 70) for name in top["name"]]
    labels += [f"{len(rest):,} smaller parts"] * bool(len(rest))
    sizes = np.append(top["contribution"], [rest.sum()] * bool(len(rest)))
    places = list(range(len(sizes) + 1))
    lengths = np.append(sizes, result.score)
    bars = go.Bar(
        x=lengths,
        base=np.append(np.cumsum(sizes) - sizes, 0),
        y=places,
        orientation="h",
        marker={"color": [BOTH] * len(top) + [NEUTRAL] * bool(len(rest)) + [PALETTE[0]]},
        text=[f"{length:.3g}" for length in lengths],
        textposition="outside",
        cliponaxis=False,
        hovertemplate="%{y}: %{text}<extra></extra>",
    )
    figure = go.Figure(bars).update_xaxes(
        title="Contribution to the score", range=[0, result.score * 1.08 or 1]
    )
    figure.update_yaxes(
        tickvals=places, ticktext=[*labels, "<b>Score</b>"], autorange="reversed", zeroline=False
    )
    return _finish(figure, "Parts of the score", result, 140 + 22 * len(places)).update_layout(
        margin={"t": 60}
    )


def vectors(result: Explanation, most: int = 20) -> go.Figure:
    """HVSM's two vectors back to back, over the terms that contribute most."""
    if result.kind != VECTORS:
        raise GosimError(f"{result.spec.measure.title} has no vectors to draw. Use kind='parts'.")
    top, figure = result.table.head(most), go.Figure()
    places = list(range(len(top)))
    for side, gene, sign, ink in (("a", result.gene_a, -1, GENE_A), ("b", result.gene_b, 1, GENE_B)):
        origins = top[f"origin_{side}"]
        figure.add_bar(
            x=sign * top[f"value_{side}"],
            y=places,
            orientation="h",
            name=escape(gene),
            marker={"color": ink, "opacity": np.where(origins == "direct", 1, 0.5)},
            customdata=np.column_stack([top[f"value_{side}"].map("{:.3g}".format), origins]).tolist(),
            hovertemplate="%{y}<br>%{customdata[0]}: %{customdata[1]}",
        )
    ticks = {
        "tickvals": [-1, -0.5, 0, 0.5, 1],
        "ticktext": ["1", "0.5", "0", "0.5", "1"],
        "range": [-1.02, 1.02],
    }
    figure.update_xaxes(title="Value (strong: direct; pale: derived)", **ticks)
    labels = [shorten(name, 52) for name in top["name"]]
    figure.update_yaxes(tickvals=places, ticktext=labels, autorange="reversed", zeroline=False)
    return _finish(figure.update_layout(barmode="relative"), "Vectors", result, 170 + 17 * len(places))


def chance(result: Explanation) -> go.Figure:
    """The pair's score among those of random pairs."""
    backgrounds = {
        f"Random pairs: {percent(result.percentile)} score lower": result.random,
        f"With similar annotation counts: {percent(result.matched_percentile)} score lower": result.matched,
    }
    top = max(result.score, *(scores.max(initial=0) for scores in backgrounds.values())) or 1
    edges = np.linspace(0, top * 1.02, 61)
    figure = make_subplots(rows=2, shared_xaxes=True, subplot_titles=list(backgrounds), vertical_spacing=0.16)
    figure.update_annotations(font={"size": 13})
    for row, scores in enumerate(backgrounds.values(), 1):
        shares = 100 * np.histogram(scores, edges)[0] / max(len(scores), 1)
        hover = "%{y:.2g}% of pairs score about %{x:.2f}<extra></extra>"
        bars = go.Bar(
            x=(edges[1:] + edges[:-1]) / 2, y=shares, marker={"color": NEUTRAL}, hovertemplate=hover
        )
        figure.add_trace(bars, row=row, col=1)
        label = {"text": "this pair", "font": {"color": PALETTE[5]}}
        side = "top left" if result.score > top / 2 else "top right"
        figure.add_vline(
            result.score, row=row, line={"color": PALETTE[5]}, annotation=label, annotation_position=side
        )
    figure.update_yaxes(title="% of pairs").update_xaxes(title="Score", row=2)
    return _finish(figure.update_layout(showlegend=False, bargap=0.08), "Against chance", result, 460)


def _finish(figure: go.Figure, subject: str, result: Explanation, height: int) -> go.Figure:
    title = f"{subject}: {result.gene_a} and {result.gene_b}, {result.spec.trimmed()}, {result.aspect}"
    return finish(figure, title=title, releases=result.provenance["releases"], height=height)
