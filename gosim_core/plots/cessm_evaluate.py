"""A CESSM evaluation: each measure's figures as dots, or its mean score along a reference."""

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from gosim_core.cessm.evaluation import CessmEvaluation
from gosim_core.cessm.server import PRINTED_AS_TOP_BIN
from gosim_core.errors import unknown_choice
from gosim_core.plots.style import ASPECT_COLOURS, NEUTRAL, colour, escape, finish

KINDS = ("pearson", "spearman", "curve")
_SYMBOLS = {"BP": "circle", "CC": "diamond", "MF": "square"}


def plot(result: CessmEvaluation, kind: str = "pearson", reference: str | None = None) -> go.Figure:
    """`reference` is the curve's; by default sequence similarity."""
    if kind not in KINDS:
        raise unknown_choice("kind of figure", kind, KINDS)
    return _curve(result, reference) if kind == "curve" else _dots(result, kind)


def _dots(result: CessmEvaluation, kind: str) -> go.Figure:
    suffix, axis = ("", "Pearson's r") if kind == "pearson" else ("_spearman", "Spearman's rho")
    panels = {name + suffix: (escape(name), axis) for name in result.references.values}
    if sequence := result.references.sequence:
        panels["resolution"] = (f"Resolution on {escape(sequence)}", "Highest - lowest bin")
        panels["top_bin"] = ("Top bin (as published)", "Highest bin")
    tables = [result.table]
    if result.server is not None and kind == "pearson":
        server = result.server
        top_bin = server["resolution"].where(server["measure"].isin(PRINTED_AS_TOP_BIN))
        tables.append(
            server.drop(columns="resolution").assign(measure="server: " + server["measure"], top_bin=top_bin)
        )
    measures = [escape(name) for table in tables for name in table["measure"].unique()]

    titles = [title for title, _ in panels.values()]
    figure = make_subplots(
        cols=len(panels), subplot_titles=titles, shared_yaxes=True, horizontal_spacing=0.12 / len(panels)
    )
    for panel, (column, (_, label)) in enumerate(panels.items(), 1):
        for table in tables:
            own = table is result.table
            for aspect, rows in table.groupby("aspect", sort=False) if column in table else ():
                figure.add_trace(
                    _aspect_dots(rows, column, str(aspect), own, own and panel == 1), row=1, col=panel
                )
        figure.update_xaxes(title=label, showgrid=True, row=1, col=panel)
    if len(tables) > 1:
        figure.add_hline(len(measures) - len(result.measures) - 0.5, line={"color": NEUTRAL, "width": 1})
    figure.update_yaxes(
        categoryorder="array", categoryarray=measures[::-1], dtick=1, range=[-0.6, len(measures) - 0.4]
    )
    figure.update_annotations(font_size=14)
    figure.update_layout(legend={"orientation": "v"})
    return finish(figure, releases=result.provenance["releases"], height=max(160 + 22 * len(measures), 280))


def _aspect_dots(rows: pd.DataFrame, column: str, aspect: str, filled: bool, legend: bool) -> go.Scatter:
    return go.Scatter(
        x=rows[column],
        y=rows["measure"].map(escape),
        mode="markers",
        marker={
            "color": ASPECT_COLOURS[aspect],
            "symbol": _SYMBOLS[aspect] + "-open" * (not filled),
            "size": 9,
        },
        name=aspect,
        legendgroup=aspect,
        showlegend=legend,
        hovertemplate=f"%{{y}}<br>{aspect}: %{{x:.3f}}<extra></extra>",
    )


def _curve(result: CessmEvaluation, reference: str | None) -> go.Figure:
    names = list(result.references.values)
    reference = reference or result.references.sequence or names[-1]
    if reference not in names:
        raise unknown_choice("reference", reference, names)
    aspects = list(result.scores)
    figure = make_subplots(
        cols=len(aspects), subplot_titles=aspects, shared_yaxes=True, horizontal_spacing=0.03
    )
    bins = result.curve[result.curve["reference"] == reference]
    for (aspect, measure), rows in bins.groupby(["aspect", "measure"], sort=False):
        means = rows.groupby(rows["similarity"].round(10))["score"].mean()  # a run of ties fills several bins
        line = go.Scatter(
            x=means.index,
            y=means,
            mode="lines+markers",
            line={"color": colour(result.measures.index(measure)), "width": 1.5},
            marker={"size": 4},
            name=escape(measure),
            legendgroup=measure,
            showlegend=aspect == bins["aspect"].iloc[0],
            hovertemplate=f"{escape(measure)}<br>at %{{x:.3f}}: mean score %{{y:.3f}}<extra></extra>",
        )
        figure.add_trace(line, row=1, col=aspects.index(aspect) + 1)
    figure.update_xaxes(title=f"{escape(reference)} similarity", showgrid=True)
    figure.update_yaxes(title="Mean score in the bin", rangemode="tozero", col=1)
    figure.update_layout(legend={"orientation": "v"})
    return finish(figure, releases=result.provenance["releases"], height=380)
