"""Gene sets against each other."""

import numpy as np
import plotly.graph_objects as go

from gosim_core.explore.gene_sets import SetComparison
from gosim_core.plots.matrix import score_heatmap
from gosim_core.plots.style import finish


def plot(result: SetComparison) -> go.Figure:
    settings, names = result.provenance["settings"], list(result.matrix.index)
    # A set against itself would only use up the colour scale.
    scores = np.where(np.eye(len(names)), np.nan, result.matrix)
    figure = score_heatmap(scores, names, names, "set", texttemplate="%{z:.2f}" * (len(names) <= 12))
    title = f"Mean best match between sets, by {settings['measure']}, {settings['aspect']}"
    return finish(
        figure, title=title, releases=result.provenance["releases"], height=min(260 + 36 * len(names), 800)
    )
