"""Each set's mean score beside those of random sets."""

import numpy as np
import plotly.graph_objects as go

from gosim_core.errors import GosimError
from gosim_core.explore.gene_sets import Coherence
from gosim_core.plots.labels import shorten
from gosim_core.plots.style import NEUTRAL, PALETTE, finish


def plot(result: Coherence, most: int = 30) -> go.Figure:
    """The `most` sets that lie furthest above chance."""
    settings = result.provenance["settings"]
    top = result.table.dropna(subset="p").sort_values("z", ascending=False, kind="stable").head(most)
    if top.empty:
        raise GosimError(f"No set could be tested: {result.table['note'][0]}.")
    low, high = np.nanquantile(result.random[top.index], [0.025, 0.975], axis=1)
    places = list(range(len(top)))
    figure = go.Figure()
    figure.add_bar(
        x=high - low,
        base=low,
        y=places,
        orientation="h",
        width=0.4,
        marker={"color": NEUTRAL, "opacity": 0.6},
        name="95% of random sets with similar annotation counts",
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=top["mean_score"],
        y=places,
        customdata=top["p"],
        mode="markers",
        marker={"color": PALETTE[5], "size": 12, "symbol": "diamond"},
        name="The set",
        hovertemplate="%{y}: %{x:.3f}, p = %{customdata:.2g}<extra></extra>",
    )
    figure.update_xaxes(title="Mean score of the pairs within a set", rangemode="tozero")
    names = top["set"].map(shorten).tolist()
    figure.update_yaxes(tickvals=places, ticktext=names, range=[len(top) - 0.5, -0.5], zeroline=False)
    title = f"Coherence by {settings['measure']}, {settings['aspect']}"
    return finish(figure, title=title, releases=result.provenance["releases"], height=190 + 28 * len(top))
