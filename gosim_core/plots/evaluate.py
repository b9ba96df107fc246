"""The figures of a benchmark."""

import plotly.graph_objects as go

from gosim_core.errors import unknown_choice
from gosim_core.evaluation.benchmark import Evaluation
from gosim_core.evaluation.roc import Ranking
from gosim_core.plots.auc_dots import auc_dots
from gosim_core.plots.curves import curves

KINDS = ("roc", "precision-recall", "auc")


def plot(result: Evaluation, kind: str = "roc") -> go.Figure:
    """ROC curves, precision-recall curves, or the AUCs beside those on degree-matched negatives."""
    if kind not in KINDS:
        raise unknown_choice("kind of plot", kind, KINDS)
    releases, table = result.provenance["releases"], result.table
    if kind == "auc":
        matched = table[["measure", "aspect"]].assign(auc=table["auc_degree_matched"])
        return auc_dots({"AUC, 95% interval": table, "Degree-matched negatives": matched}, releases)
    panels: dict[str, dict[str, Ranking]] = {}
    for (measure, aspect), ranking in result.rankings.items():
        panels.setdefault(aspect, {})[measure] = ranking
    return curves(panels, kind, releases=releases)
