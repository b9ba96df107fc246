"""An export is a table of scores, and is drawn as one."""

import plotly.graph_objects as go

from gosim_core.cessm.export import CessmExport
from gosim_core.plots import score
from gosim_core.results import Table


def plot(result: CessmExport) -> go.Figure:
    return score.plot(Table.of(result.table, result.provenance))
