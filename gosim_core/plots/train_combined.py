"""How the combined score does on held-out proteins, and which inputs it leans on."""

import plotly.graph_objects as go

from gosim_core.combined.training import Training
from gosim_core.errors import unknown_choice
from gosim_core.plots.curves import curves
from gosim_core.plots.style import ASPECT_COLOURS, NEUTRAL, PALETTE, finish

KINDS = ("roc", "precision-recall", "inputs")


def plot(result: Training, kind: str = "roc") -> go.Figure:
    """Curves pool the test pairs of all folds."""
    if kind not in KINDS:
        raise unknown_choice("kind of plot", kind, KINDS)
    if kind == "inputs":
        return _importance(result)
    panels = {f"{name.capitalize()} negatives": rankings for name, rankings in result.rankings.items()}
    return curves(panels, kind, releases=result.provenance["releases"])


def _importance(result: Training) -> go.Figure:
    table = result.importance[::-1]
    bars = go.Bar(
        x=table["auc_drop"],
        y=table["inputs"],
        orientation="h",
        error_x={"array": table["auc_drop_sd"], "thickness": 1.2, "width": 0, "color": NEUTRAL},
        marker={"color": [ASPECT_COLOURS.get(name[:2], PALETTE[3]) for name in table["inputs"]]},
        customdata=table[["best_input", "auc_alone"]],
        hovertemplate="%{y}: %{x:.4f}<br>Alone: %{customdata[0]}, AUC %{customdata[1]:.3f}<extra></extra>",
    )
    figure = go.Figure(bars).update_xaxes(
        title="Held-out AUC lost when these inputs are shuffled (mean and SD over folds)", showgrid=True
    )
    return finish(figure, releases=result.provenance["releases"], height=400)
