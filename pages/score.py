"""Scores of listed gene pairs, of GO term sets, or of every gene's best partners."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd
import streamlit as st

import gosim_core as gosim
from gosim_core.io.term_sets import read_term_pairs
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.recipe import Call, Command
from gosim_core.results import Table
from gosim_core.samples import SAMPLE_TERM_PAIRS
from pages.shared import charts, downloads, inputs, jobs, measures, navigation, state, text
from pages.shared.reproduce import reproduce_panel

MOST_PARTNERS = 100
LETTER_WIDTH = 7  # pixels; left to itself, a table cuts off a measure's parameters
FEWEST_DRAWN = 20  # a histogram of fewer scores says less than the table
COLUMNS: dict[str, Any] = {
    "gene_a": "First gene",
    "gene_b": "Second gene",
    "terms_a": "First set",
    "terms_b": "Second set",
    "measure": "Measure",
    "aspect": "Aspect",
    "score": st.column_config.NumberColumn(
        "Score", format="%.4f", help="Higher is more alike. Scores of different measures cannot be compared."
    ),
    "note": st.column_config.TextColumn("Note", help="Why a score is missing."),
}


def gene_pairs(data: Dataset) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        specs = measures.pick_many("score.measures", ["hvsm", "resnik", "simgic"])
        aspects = measures.aspects("score.aspects")
    given = inputs.pairs("score.pairs", data)
    call = Call("score", given.source, specs, aspect=aspects, columns=given.columns)
    columns = given.columns and ",".join(given.columns)
    command = Command("score", given.source, measure=specs, aspect=aspects, columns=columns)
    jobs.check_size(command, pairs=len(given.value) * len(specs) * len(aspects))
    result = jobs.run("Scoring", gosim.score, data, given.value, specs, aspect=aspects)
    with presented(result):
        width = LETTER_WIDTH * max(len("Measure"), *(len(str(spec)) for spec in specs)) + 20
        measure = st.column_config.TextColumn("Measure", width=width)
        navigation.pair_table(result, "score.table", column_config={**COLUMNS, "measure": measure})
    reproduce_panel(data, result, call, command)


def term_sets(data: Dataset) -> None:
    annotated = all(data.report.genes.values())  # Lin needs annotations in the aspect of each term
    specs = measures.pick_many("score.term_measures", ["wang", "lin"] if annotated else ["wang"])
    help = "One pair a line: two GO ids, or two comma-separated sets of them, with a tab or a space between."
    example = "\n".join(SAMPLE_TERM_PAIRS)
    given = inputs.read(
        "score.terms", "Term sets", read_term_pairs, example=example, file_name="term_pairs.tsv", help=help
    )
    call, command = (
        Call("score_terms", given.source, specs),
        Command("score-terms", given.source, measure=specs),
    )
    jobs.check_size(command, pairs=len(given.value) * len(specs))
    result = jobs.run("Scoring", gosim.score_terms, data, given.value, specs)
    with presented(result):
        st.dataframe(result, hide_index=True, placeholder="", column_config=COLUMNS)
    reproduce_panel(data, result, call, command)


def whole_proteome(data: Dataset) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        spec = measures.pick_one("score.proteome_measure")
        aspect = measures.aspect("score.aspect")
        k = st.number_input(
            "Partners per gene", 1, MOST_PARTNERS, 5, key="score.k", width=150, persist_state="session"
        )
    genes = len(data.corpus(aspect).annotated)
    st.caption(
        f"Scores all {genes:,} genes with a {aspect} term against each other and lists their best partners."
    )
    call = Call("best_partners", None, spec, aspect=aspect, k=k)
    command = Command("matrix", measure=spec, aspect=aspect, top_k=k)
    jobs.check_size(command, pairs=genes * k, cells=genes**2)
    request = (data.digest, spec, aspect, k)
    if st.session_state.get("score.started") != request:
        st.button(
            "Score all genes",
            key="score.start",
            type="primary",
            on_click=st.session_state.update,
            args=({"score.started": request},),
        )
        return
    result = jobs.run("Scoring all genes", gosim.best_partners, data, None, spec, aspect=aspect, k=k)
    with presented(result):
        navigation.pair_table(result, "score.partners", spec=spec, aspect=aspect, column_config=COLUMNS)
    reproduce_panel(data, result, call, command)


@contextmanager
def presented(result: Table) -> Iterator[None]:
    """The count and downloads above the table that the block draws, and the distributions below it."""
    figure = jobs.run("Drawing", result.plot)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(tally(result["score"]))
        downloads.table(result, "scores")
        downloads.figure(figure, "scores")
    yield
    if result["score"].count() >= FEWEST_DRAWN:
        charts.show(figure, "score.distributions")
    else:
        text.releases(state.dataset())


def tally(scores: pd.Series) -> str:
    missing = len(scores) - scores.count()
    return (
        f"**{scores.count():,} scores**"
        + f", and {missing:,} that cannot be computed: their notes say why." * bool(missing)
    )


VIEWS = {"Gene pairs": gene_pairs, "GO term sets": term_sets, "Whole proteome": whole_proteome}

st.title("Score")
for view, tab in zip(VIEWS.values(), st.tabs(list(VIEWS), key="score.view", on_change="rerun"), strict=True):
    if tab.open:
        with tab:
            view(state.dataset())
