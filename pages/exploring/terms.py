"""Cluster a list of GO terms."""

from typing import Any

import streamlit as st

import gosim_core as gosim
from gosim_core.explore.distances import distance_rule, for_distances
from gosim_core.explore.examples import example_terms
from gosim_core.explore.term_clusters import THRESHOLD
from gosim_core.io.term_sets import read_terms
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.recipe import Call, Command
from gosim_core.results import Result
from pages.shared import charts, downloads, inputs, jobs, measures, text
from pages.shared.reproduce import reproduce_panel

KEY = "explore.terms"
REPRESENTATIVES = {"central": "its most central term", "first": "its first term in the list"}


def show(data: Dataset) -> None:
    place, measure = st.columns([3.1, 6.4])
    with measure:
        spec = for_distances(
            measures.pick_one(f"{KEY}.measure", "wang", only=lambda one: one.level == "term")
        )
    with place:
        given = inputs.read(
            f"{KEY}.terms",
            "GO terms",
            read_terms,
            example="\n".join(jobs.run("Choosing terms", example_terms, data)),
            file_name="terms.txt",
            help="Any text or table with GO ids in it, such as the result of an enrichment analysis.",
        )
    left, right = st.columns([3.1, 6.4])
    threshold = left.slider(
        "Similarity needed to merge",
        0.05,
        1.0,
        THRESHOLD,
        0.05,
        help="Lower gives fewer, broader clusters.",
        key=f"{KEY}.threshold",
        persist_state="session",
    )
    representative = right.radio(
        "Name a cluster after",
        list(REPRESENTATIVES),
        format_func=REPRESENTATIVES.__getitem__,
        horizontal=True,
        help="If your list is sorted by p-value, the first term is the most significant.",
        key=f"{KEY}.representative",
        persist_state="session",
    )
    cells = len(given.value) ** 2
    options: dict[str, Any] = {"threshold": threshold, "representative": representative}
    command = Command("cluster-terms", given.source, measure=spec, **options)
    jobs.check_size(command, cells=cells, result_bytes=16 * cells)
    result = jobs.run("Clustering terms", gosim.cluster_terms, data, given.value, spec, **options)

    st.caption(f"{result.summary} Each box is a cluster; click one to enlarge it.")
    figure = jobs.run("Drawing", Result.plot, result)
    charts.show(figure, f"{KEY}.treemap")
    config = {
        "similarity": st.column_config.NumberColumn(format="%.2f", help="To the cluster's representative.")
    }
    st.dataframe(
        result.table.sort_values("cluster", kind="stable"),
        hide_index=True,
        placeholder="",
        column_config=config,
    )
    with st.container(horizontal=True):
        downloads.table(result.table, "term-clusters", label="Download all terms")
        downloads.table(result.clusters, "representatives", label="Download representatives")
        downloads.figure(figure, "term-clusters")
    text.releases(data)
    reproduce_panel(
        data,
        result,
        Call("cluster_terms", given.source, spec, **options),
        command,
        method=f"Terms were clustered within each aspect with average linkage on {distance_rule(spec)}, up "
        "to a "
        f"distance of {1 - threshold:.2f}. Each cluster is represented by {REPRESENTATIVES[representative]}.",
        key=KEY,
    )
