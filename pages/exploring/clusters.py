"""Cluster a list of genes."""

from functools import partial

import plotly.graph_objects as go
import streamlit as st

import gosim_core as gosim
from gosim_core.explore.distances import distance_rule
from gosim_core.explore.examples import example_genes
from gosim_core.explore.gene_clusters import EDGES_PER_GENE, Clustering
from gosim_core.explore.tree import LINKAGES
from gosim_core.io.writers import table_bytes
from gosim_core.model.dataset import Dataset
from gosim_core.plots.cluster import clustered_heatmap, gene_map
from gosim_core.plots.matrix import MOST_LABELS
from gosim_core.reproduce.recipe import Call, Command
from pages.exploring.choices import input_and_measure
from pages.shared import charts, downloads, inputs, jobs, navigation, text
from pages.shared.reproduce import reproduce_panel

KEY = "explore.clusters"
VIEWS = ("Heatmap", "Map", "Clusters", "Genes")
LAYOUTS = {"mds": "Overall distances (MDS)", "tsne": "Close neighbours (t-SNE)"}
_NAMING = "A cluster is named after a term that is common in it but rare in the genome and other clusters."


def show(data: Dataset) -> None:
    place, spec, aspect = input_and_measure(KEY, "lin")
    with place:
        given = inputs.genes(f"{KEY}.genes", data, example=jobs.run("Choosing genes", example_genes, data))
    cells = len(given.value) ** 2
    command = Command("cluster", given.source, measure=spec, aspect=aspect)
    jobs.check_size(command, cells=cells, result_bytes=24 * cells)
    view, count, linkage = _choices()
    whole = jobs.run("Clustering", gosim.cluster, data, given.value, spec, aspect=aspect, linkage=linkage)
    count = count and min(count, len(whole.labels))
    result = jobs.run("Naming clusters", Clustering.cut, whole, count) if count else whole

    figure = None
    if view == "Heatmap":
        figure = _heatmap(result, aspect)
    elif view == "Map":
        figure = _map(result)
    elif view == "Clusters":
        st.caption(f"{result.summary} {_NAMING}")
        st.dataframe(result.clusters, hide_index=True)
    else:
        st.caption(result.summary)
        st.dataframe(result.table.sort_values("cluster", kind="stable"), hide_index=True, placeholder="")

    with st.container(horizontal=True):
        downloads.table(result.table, "clusters", label="Download clusters")
        downloads.matrix(result.matrix, "matrix")
        downloads.file("Edge list for Cytoscape", partial(_edge_list, result), "edges.csv")
        if figure:
            downloads.figure(figure, view.lower())
    rule = distance_rule(result.tree.spec)
    st.caption(f"Clustered on {rule}. The edge list joins each gene to its {EDGES_PER_GENE} nearest.")
    text.releases(data)
    options = {"aspect": aspect, "clusters": count, "linkage": linkage}
    chosen = "" if count else ", the number with the highest mean silhouette"
    reproduce_panel(
        data,
        result,
        Call("cluster", given.source, result.tree.spec, **options),
        Command("cluster", given.source, measure=result.tree.spec, **options),
        method=f"Genes were clustered with {linkage} linkage on {rule}, and the tree was cut into "
        f"{len(result.clusters)} clusters{chosen}. {_NAMING}",
        key=KEY,
    )


def _choices() -> tuple[str, int | None, str]:
    with st.container(horizontal=True):
        view = st.segmented_control(
            "Show", VIEWS, default=VIEWS[0], required=True, key=f"{KEY}.view", persist_state="session"
        )
        count = st.number_input(
            "Clusters",
            1,
            value=None,
            placeholder="Automatic",
            help="How many. Left empty, it is the number that separates the genes best (highest silhouette).",
            width=150,
            key=f"{KEY}.count",
            persist_state="session",
        )
        linkage = st.selectbox(
            "Linkage",
            LINKAGES,
            format_func=str.capitalize,
            help="How groups merge. Ward gives clusters of like size; average and complete split off "
            "outliers.",
            width=150,
            key=f"{KEY}.linkage",
            persist_state="session",
        )
    return str(view), count, linkage


def _heatmap(result: Clustering, aspect: str) -> go.Figure:
    zoom = st.session_state.get(f"{KEY}.zoom")
    # A zoom belongs to one tree. Each view gets a chart of its own, free of the last one's click.
    around = zoom[1] if zoom and zoom[0] is result.tree.merges else None
    views = st.session_state.setdefault(f"{KEY}.views", 0)
    detailed = around is not None or len(result.labels) <= MOST_LABELS
    with st.container(horizontal=True, vertical_alignment="center"):
        hint = "Click a cell to see why its two genes are alike." if detailed else "Click to zoom in."
        st.caption(f"{result.summary} {hint}")
        if around:
            st.button("Show all genes", icon=":material/zoom_out:", on_click=_zoom, args=(None,))
    figure = jobs.run("Drawing", clustered_heatmap, result, around)
    shown = figure if detailed else jobs.run("Drawing", clustered_heatmap, result, zoomable=True)
    point = charts.clicked(shown, f"{KEY}.heatmap.{views}")
    if point and point["curve_number"] == len(shown.data) - 1:
        row, column = int(point["y"]), int(point["x"])
        if detailed:
            names = result.tree.members.names
            navigation.explain_pair(names[row], names[column], result.tree.spec, aspect)
        _zoom((result.tree.merges, (row, column)))
        st.rerun()
    return figure


def _zoom(target: object) -> None:
    st.session_state[f"{KEY}.zoom"] = target
    st.session_state[f"{KEY}.views"] += 1


def _map(result: Clustering) -> go.Figure:
    layout = st.radio(
        "The map keeps",
        list(LAYOUTS),
        format_func=LAYOUTS.__getitem__,
        horizontal=True,
        help="Similar genes lie close together. t-SNE separates many clusters better, but it is slower and "
        "the gaps between its groups mean nothing.",
        key=f"{KEY}.layout",
        persist_state="session",
    )
    figure = jobs.run("Placing genes", gene_map, result, layout)
    charts.show(figure, f"{KEY}.map")
    return figure


def _edge_list(result: Clustering) -> bytes:
    return table_bytes(result.edges(), ".csv")
