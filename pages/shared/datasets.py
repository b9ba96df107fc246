"""Where the visitor's dataset comes from. A load that fails leaves the one in use as it was."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import streamlit as st

import gosim_core as gosim
from gosim_core.io import limits
from gosim_core.io.annotations import is_plain_table
from gosim_core.io.example import EXAMPLE_CREDIT
from gosim_core.io.source import Upload
from gosim_core.loading import with_id_maps
from gosim_core.model.dataset import Dataset
from gosim_core.server.preparation import example
from pages.shared import inputs, jobs, state, text
from pages.shared.fetching import fetch_picker, load_fetched

_TRIED, _MAPPED = "data.tried", "data.mapped"


def choose() -> None:
    ways: dict[str, Callable[[], None]] = {"Example": _example, "Upload": _upload, "Download": _download}
    if state.offered():
        ways["On this server"] = _offered
    st.session_state.setdefault("data.from", "Example")
    way = st.segmented_control(
        "Source",
        list(ways),
        key="data.from",
        required=True,
        persist_state="session",
        label_visibility="collapsed",
    )
    with st.container(border=True), text.errors():
        ways[str(way)]()


def use(data: Dataset, name: str) -> None:
    if data.digest == example().digest:
        state.use_example()
    else:
        state.set_dataset(data, name)


def _switch_to(data: Dataset, name: str) -> None:
    """The filters stay, unless they would leave nothing of the new data."""
    filtered = data.filtered(**asdict(state.dataset().filters))
    use(filtered if filtered.report.rows_kept else data, name)
    st.rerun()


def _in_use(data: Dataset) -> bool:
    current = _without_id_maps()
    return replace(data, filters=current.filters).digest == current.digest


def _without_id_maps() -> Dataset:
    data = state.dataset()
    mapped, plain = st.session_state.get(_MAPPED, (None, None))
    return replace(data, annotations=plain) if data.annotations is mapped else data


def id_map_widget() -> None:
    """Id maps add to whichever dataset is in use."""
    files = inputs.uploads(
        "Id map, if your lists use other ids than the annotations",
        "data.id_map",
        help="A table of two columns, one for each kind of id; or a GPI file; or STRING's aliases file.",
    )
    plain = data = _without_id_maps()
    if files:
        with text.errors():
            data = jobs.run("Reading the id map", with_id_maps, plain, files)
    if data.digest != state.dataset().digest:
        st.session_state[_MAPPED] = data.annotations, plain.annotations
        use(data, state.dataset_name())
        st.rerun()


def _example() -> None:
    st.write(f"GO and all human annotations of January 2019 ({EXAMPLE_CREDIT}). It works offline.")
    if not _in_use(example()) and st.button("Use the example", key="data.example", type="primary"):
        _switch_to(example(), state.EXAMPLE_NAME)


def _download() -> None:
    if fetched := fetch_picker():
        _switch_to(jobs.run("Loading", load_fetched, fetched, state.dataset()), fetched.entry.name)


def _offered() -> None:
    offered = state.offered()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Datasets that the administrator offers", list(offered), key="data.offered")
        wanted = st.button("Load", key="data.offered.load", type="primary")
    if wanted:
        _switch_to(jobs.run("Loading", gosim.load, offered[name].ontology, offered[name].annotations), name)


def _upload() -> None:
    options = _upload_widgets()
    files = options["annotations"] or [options["ontology"]]
    if not any(files):
        st.caption("Files load as they arrive. Without an ontology, the example's is used (GO of 2019).")
        return
    # Only a change loads by itself: the visitor may have picked other data since.
    tried, outcome = st.session_state.get(_TRIED, (None, None))
    if changed := options != tried:
        try:
            outcome = jobs.run("Loading", gosim.load, **options)
        except gosim.GosimError as cause:
            outcome = str(cause)
        st.session_state[_TRIED] = options, outcome
    name = ", ".join(file.name for file in files)
    if isinstance(outcome, str):
        text.error(outcome)
    elif _in_use(outcome):
        st.caption("These files are in use.")
    elif not options["annotations"]:
        st.caption("The ontology is read. Now add the annotations.")
        if st.button("Use it without annotations", key="data.use", help="Enough for comparing GO terms."):
            _switch_to(outcome, name)
    elif changed or st.button("Use these files", key="data.use", type="primary"):
        _switch_to(outcome, name)


def _upload_widgets() -> dict[str, Any]:
    left, right = st.columns(2)
    sizes = f"Plain, gzip, bz2, xz or zip, up to {limits.size_text(limits.UPLOAD_BYTES)}."
    with left:
        ontology = inputs.upload(
            "Ontology (optional)", "data.ontology", help=f"OBO, such as go-basic.obo. {sizes}"
        )
    with right:
        annotations = inputs.uploads(
            "Annotations",
            "data.annotations",
            help="GAF, GPAD with its GPI, gene2go, or any table of genes and GO ids, such as from UniProt, "
            f"BioMart, eggNOG-mapper or InterProScan. Several files are pooled. {sizes}",
        )
    if not annotations:
        return {"ontology": ontology, "annotations": []}
    columns = _column_choice(annotations)
    taxon = st.text_input(
        "Keep only this taxon",
        key="data.taxon",
        placeholder="All; or a number such as 9606",
        help="NCBI's number of the species, for a GAF or gene2go file that holds several.",
        persist_state="session",
        width=300,
    )
    return {"ontology": ontology, "annotations": annotations, "taxon": taxon, "annotation_columns": columns}


def _column_choice(files: list[Upload]) -> list[str] | None:
    for file in files:
        if jobs.run(f"Reading {file.name}", is_plain_table, file):
            return inputs.columns(file, ["Gene", "GO ids"], "data.table", required=1)
    return None
