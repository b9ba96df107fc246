"""How a measure's AUC depends on its parameters."""

import math
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

import gosim_core as gosim
from gosim_core.evaluation.axes import STEPS, default_names, numeric_parameters
from gosim_core.evaluation.grid import MEAN, GridSearch
from gosim_core.evaluation.optimism import describe_cell
from gosim_core.evaluation.protocol import describe
from gosim_core.evaluation.tuning import most_cells
from gosim_core.measures.parameters import Number
from gosim_core.measures.spec import Spec
from gosim_core.plots.curves import curves
from gosim_core.reproduce.recipe import Command
from pages.shared import charts, downloads, jobs, labelled, measures, state, text
from pages.shared.reproduce import reproduce_panel

MAX_STEPS = 101
HELD_OUT = (
    "The held-out AUC chooses the parameters on two thirds of the proteins and judges them on pairs "
    "within the other third, averaged over five random splits."
)
COLUMNS = {
    "auc": ("Best AUC", "Optimistic: the parameters were chosen on the same pairs."),
    "default_auc": ("Defaults", "The default parameters on all pairs."),
    "held_out_auc": ("Held out: tuned", HELD_OUT),
    "held_out_default": ("Held out: defaults", "The default parameters on the same held-out pairs."),
}


def axis(spec: Spec, label: str, default: str | None, taken: list[str]) -> dict[str, str]:
    """A parameter and its range, as an entry of `grid`; none if the visitor leaves the axis empty."""
    numbers = numeric_parameters(spec)
    key = f"grid.{spec.measure.name}.{label}"
    names = [name for name in numbers if name not in taken] + ["none"] * bool(taken)
    index = names.index(default) if default in names else len(names) - 1
    with st.container(horizontal=True):
        name = st.selectbox(label, names, index, key=key, persist_state="session")
        if name not in numbers:
            return {}
        bounds: dict[str, Any] = {
            "min_value": float(numbers[name].low),
            "max_value": float(numbers[name].high),
        }
        common = {
            **bounds,
            "step": 0.05,
            "format": "%g",
            "help": numbers[name].help,
            "persist_state": "session",
        }
        low = st.number_input("From", value=bounds["min_value"], key=f"{key}.{name}.low", **common)
        high = st.number_input("To", value=bounds["max_value"], key=f"{key}.{name}.high", **common)
        steps = st.number_input(
            "Steps", 2, MAX_STEPS, STEPS, key=f"{key}.{name}.steps", persist_state="session"
        )
    return {name: f"{low:g}:{high:g}:{steps}"}


def adopt_button(label: str, spec: Spec, key: str) -> None:
    adopted = state.spec(spec.measure.name).trimmed() == spec.trimmed()
    st.button(
        "In use on the other pages" if adopted else label,
        key=key,
        on_click=state.adopt,
        args=(spec,),
        disabled=adopted,
        icon=":material/check:" if adopted else None,
    )


def show_held_out(table: pd.DataFrame) -> None:
    config = {
        name: st.column_config.NumberColumn(label, help=help, format="%.4f")
        for name, (label, help) in COLUMNS.items()
    }
    st.dataframe(
        table,
        hide_index=True,
        column_config={"aspect": "Aspect", "folds": None, **config},
        placeholder="too few pairs",
    )


def show_cell(result: GridSearch, number: int | None) -> None:
    """The ROC curves of the clicked cell, or else of the best, beside the defaults'."""
    row = (result.best.tail(1) if number is None else result.table.loc[[number]]).to_dict("records")[0]
    cell = {name: row[name] for name in result.axes}
    with st.container(horizontal=True, vertical_alignment="center"):
        kind = "Best cell" if number is None else "Selected cell"
        st.markdown(
            f"**{kind}**: {text.escape(describe_cell(cell))}, {row['aspect']} AUC {row['auc']:.4f}",
            width="content",
        )
        adopt_button("Use these values on the other pages", result.spec.replace(**cell), "grid.adopt")
    aspects = list(result.trials) if row["aspect"] == MEAN else [row["aspect"]]
    with st.container(width="stretch" if len(aspects) > 1 else 640):
        charts.show(jobs.run("Drawing ROC curves", roc_figure, result, aspects, cell), "grid.roc")


def roc_figure(result: GridSearch, aspects: list[str], cell: dict[str, Any]) -> go.Figure:
    panels = {}
    for aspect in aspects:
        chosen, default = result.ranking(aspect, **cell), result.ranking(aspect, **result.default(aspect))
        panels[f"{aspect}: AUC {chosen.auc:.3f}, default {default.auc:.3f}"] = {
            "Default": default,
            "This cell": chosen,
        }
    return curves(panels)


def grid_view(spec: Spec, grid: dict[str, str]) -> None:
    cells = math.prod(int(values.rpartition(":")[2]) for values in grid.values())
    spec = spec.replace(**dict.fromkeys(grid))  # so that adopting a cell does not start the search again
    options: dict[str, Any] = {"measure": spec, "aspect": aspects}
    command = given.command("grid", vary=grid, quick=True, **options)
    check_size(command, spec, cells)
    result = jobs.run("Searching the grid", gosim.grid_search, data, grid=grid, **given.arguments, **options)
    labelled.warn_if_reversed(result.table)
    checked = st.session_state.get("grid.checked") == result.provenance
    figure = jobs.run("Drawing", result.plot, near_best=checked)
    if point := charts.clicked(figure, "grid.heatmap"):
        # Kept here, because the chart forgets its selection when the marks are added.
        st.session_state["grid.selected"] = result.provenance, int(point["customdata"][1])
    selected_in, selected = st.session_state.get("grid.selected", (None, None))
    meanings = " ".join(f"{name}: {spec.measure.parameter(name).help}" for name in grid)
    st.caption(f"Click a cell for its ROC curve. {labelled.AUC}  \n{text.escape(meanings)}")
    show_cell(result, selected if selected_in == result.provenance else None)

    st.subheader("Does tuning carry over to new proteins?", help=HELD_OUT)
    held_out = st.empty()
    with st.container(horizontal=True):
        downloads.table(result.tested if checked else result.table, "grid")
        downloads.figure(figure, "grid")
    text.releases(data)
    labelled.show_counts(result.counts, result.provenance)
    method = f"The AUC was computed for {cells} parameter settings. {describe(result.provenance['settings'])}"
    reproduce_panel(data, result, given.call("grid_search", grid=grid, **options), command, method=method)

    # Last, so that everything above is on screen while these run.
    with held_out.container():
        show_held_out(jobs.run("Holding proteins out", getattr, result, "held_out"))
        if not checked:
            jobs.run("Testing cells against the best", getattr, result, "tested")
            st.session_state["grid.checked"] = result.provenance
            st.rerun()


def search_view(spec: Spec) -> None:
    names = list(numeric_parameters(spec))
    options: dict[str, Any] = {"measure": spec.replace(**dict.fromkeys(names)), "aspect": aspects}
    command = given.command("tune", **options)
    check_size(command, spec, most_cells(len(names)))
    result = jobs.run("Searching all parameters", gosim.tune, data, **given.arguments, **options)
    method = f"All parameters were searched at once, from random starts and then one at a time. {HELD_OUT}"
    st.caption(method)
    show_held_out(result.table)
    with st.container(horizontal=True):
        for aspect in aspects:
            adopt_button(
                f"Use {aspect}'s values on the other pages", result.best(aspect), f"grid.adopt.{aspect}"
            )
    figure = result.plot()
    charts.show(figure, "grid.tuning")
    with st.container(horizontal=True):
        downloads.table(result.table, "tuning")
        downloads.figure(figure, "tuning")
    text.releases(data)
    labelled.show_counts(result.counts, result.provenance)
    method += f" {describe(result.provenance['settings'])}"
    reproduce_panel(data, result, given.call("tune", **options), command, method=method)


def check_size(command: Command, spec: Spec, cells: int) -> None:
    """Only HVSM shares its work between cells; any other measure scores a pair list for each."""
    given.check_size(
        command, data, **{"cells" if spec.measure.name == "hvsm" else "pairs": cells * len(aspects)}
    )


st.title("Grid search")
data = state.dataset()
given = labelled.labelled_input(data, "grid")
with st.expander("Measure, ranges and aspects", icon=":material/tune:"):
    spec = measures.pick_one(
        "grid.measure", only=lambda measure: any(isinstance(each, Number) for each in measure.parameters)
    )
    first, second, *_ = [*default_names(spec), None]
    grid = axis(spec, "Across", first, [])
    grid |= axis(spec, "Up", second, list(grid))
    aspects = given.aspects(measures.aspects("grid.aspects"))

titles = [text.escape(f"{spec.measure.title}: {' by '.join(grid)}"), "All parameters at once"]
grid_tab, search_tab = st.tabs(titles, key="grid.view", on_change="rerun")
if search_tab.open:
    with search_tab:
        search_view(spec)
else:
    with grid_tab:
        grid_view(spec, grid)
