"""How each measure's AUC moves with the protocol and with electronic annotations."""

import plotly.graph_objects as go

from gosim_core.evaluation.conditions import ProtocolComparison, condition_name
from gosim_core.plots.auc_dots import auc_dots


def plot(result: ProtocolComparison) -> go.Figure:
    conditions = result.table.groupby(["protocol", "iea"], sort=False)
    series = {
        condition_name(*condition): rows[["measure", "aspect", "auc"]] for condition, rows in conditions
    }
    return auc_dots(series, result.provenance["releases"])
