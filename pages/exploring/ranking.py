"""Rank all genes against one gene or a seed set."""

import streamlit as st

import gosim_core as gosim
from gosim_core.explore.examples import example_sets
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.recipe import Call, Command
from pages.exploring.choices import input_and_measure
from pages.shared import charts, downloads, inputs, jobs, navigation, text
from pages.shared.reproduce import reproduce_panel

KEY = "explore.ranking"
RULES = {"mean": "Mean over the seeds", "max": "Nearest seed"}


def show(data: Dataset) -> None:
    place, spec, aspect = input_and_measure(KEY, "hvsm")
    example = next(iter(jobs.run("Choosing genes", example_sets, data).values()))[:3]
    with place:
        given = inputs.genes(f"{KEY}.genes", data, example=example, label="One gene, or several seeds")
    command = Command("neighbours", seed_file=given.source, measure=spec, aspect=aspect, k=0)
    jobs.check_size(command, cells=len(given.value) * len(data.genes))
    rule = "mean"
    if len(given.value) > 1:
        rule = st.radio(
            "Rank by",
            list(RULES),
            format_func=RULES.__getitem__,
            horizontal=True,
            help="The mean finds genes like the whole set. The nearest seed suits a set with several "
            "functions.",
            key=f"{KEY}.rule",
            persist_state="session",
        )
    ranking = jobs.run(
        "Ranking", gosim.neighbours, data, given.value, spec, aspect=aspect, k=None, seeds=rule
    )
    if ranking["score"].isna().all():
        raise gosim.GosimError(f"Nothing to rank against: {ranking['note'].iloc[0]}.")
    missing = ranking.provenance["missing"]
    used = [name for name in given.value if name not in missing]
    left_out = f" Left out: {_some(list(missing.values()))}." if missing else ""
    st.caption(text.escape(f"{len(ranking):,} genes ranked against {_some(used)}.{left_out}"))

    chart, table = st.columns([2, 3])
    with chart:
        figure = jobs.run("Drawing", type(ranking).plot, ranking)
        if point := charts.clicked(figure, f"{KEY}.top"):
            row = ranking.iloc[int(point["y"])]
            navigation.explain_pair(row["nearest_seed"], row["gene"], spec, aspect)
    with table:
        shown = ranking[["rank", "gene", "id", "score", "nearest_seed"]]
        wanted = st.text_input(
            "Find a gene in the ranking", key=f"{KEY}.find", persist_state="session"
        ).strip()
        if wanted:
            fits = [shown[column].str.contains(wanted, case=False, regex=False) for column in ("gene", "id")]
            shown = shown[fits[0] | fits[1]]
        navigation.pair_table(shown, f"{KEY}.table", spec=spec, aspect=aspect, genes=("nearest_seed", "gene"))
    with st.container(horizontal=True):
        downloads.table(ranking, "ranking")
        downloads.figure(figure, "ranking")
    text.releases(data)
    reproduce_panel(
        data,
        ranking,
        Call("neighbours", given.value, spec, aspect=aspect, k=len(ranking), seeds=rule),
        Command("neighbours", seed_file=given.source, measure=spec, aspect=aspect, k=0, seeds=rule),
        method=f"All annotated genes were ranked by their {'highest' if rule == 'max' else 'mean'} score "
        "against the seed genes.",
        key=KEY,
    )


def _some(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
