"""The top of a ranking."""

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from gosim_core.errors import GosimError
from gosim_core.plots.labels import shorten
from gosim_core.plots.style import ASPECT_COLOURS, finish
from gosim_core.results import Table


def plot(result: Table, most: int = 20) -> go.Figure:
    """The first `most` genes of each aspect. A bar's y is its place in the ranking, from 0."""
    settings = result.provenance["settings"]
    rankings = dict(list(result.dropna(subset="score").groupby("aspect", sort=False)))
    if not rankings:
        raise GosimError(f"There is no ranking to draw: {'; '.join(result['note'])}.")
    figure = make_subplots(cols=len(rankings), horizontal_spacing=0.12)
    for column, (aspect, ranking) in enumerate(rankings.items(), 1):
        top = ranking.head(most)
        places, marker = list(range(len(top))), {"color": ASPECT_COLOURS[str(aspect)]}
        hover = "%{y}: %{x:.3f}<extra></extra>"
        figure.add_bar(
            x=top["score"], y=places, orientation="h", marker=marker, hovertemplate=hover, row=1, col=column
        )
        figure.update_xaxes(title=f"Score in {aspect}", col=column)
        figure.update_yaxes(tickvals=places, ticktext=top["gene"].map(shorten).tolist(), col=column)
    figure.update_yaxes(autorange="reversed", showgrid=False, zeroline=False).update_layout(showlegend=False)
    query = settings["query"]
    title = (
        f"Most like {query[0] if len(query) == 1 else f'{len(query):,} seed genes'}, by {settings['measure']}"
    )
    height = 160 + 19 * min(most, max(map(len, rankings.values())))
    return finish(figure, title=title, releases=result.provenance["releases"], height=height)
