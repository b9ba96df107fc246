"""The interaction benchmark of one organism, under both protocols."""

import plotly.graph_objects as go

from gosim_core.errors import unknown_choice
from gosim_core.papers.experiments import PaperComparison
from gosim_core.plots.auc_dots import auc_dots


def plot(result: PaperComparison, organism: str = "human") -> go.Figure:
    aucs = result.table[result.table["statistic"] == "auc"].rename(columns={"value": "auc"})
    rows = aucs[aucs["experiment"] == organism]
    if rows.empty:
        raise unknown_choice("organism", organism, aucs["experiment"].unique())
    series = {str(protocol): part for protocol, part in rows.groupby("protocol", sort=False)}
    return auc_dots(series, result.provenance["experiments"][organism]["releases"])
