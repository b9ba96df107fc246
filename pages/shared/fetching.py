"""Downloads on a page. A visitor picks from the catalogue and never gives an address or a folder."""

import re
import time
from pathlib import Path

import streamlit as st

import gosim_core as gosim
from gosim_core.downloads.catalogue import CATALOGUE
from gosim_core.downloads.fetched import Fetched
from gosim_core.io.source import Upload, checksum
from gosim_core.model.dataset import Dataset
from pages.shared import jobs, state, text


def fetch_picker() -> Fetched | None:
    """Current GO with an organism, or a benchmark's data. Returned once, when it is ready to be loaded."""
    names = [name for name, entry in CATALOGUE.items() if entry.ontology or entry.annotations]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kept = _choose("Organism or benchmark", names, "fetch")
        label = "Load" if kept.downloaded else "Download and load"
        _button(label, kept, "fetch")
        if kept.downloaded and not kept.entry.pinned:
            _button("Refresh", kept, "fetch", refresh=True)
    _describe(kept)
    return _requested("fetch")


def published_set(names: list[str], key: str) -> Fetched | None:
    """One of the named benchmarks, once it is downloaded, with an offer to load its own annotations."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kept = _choose("Published set", names, key)
        if not kept.downloaded:
            _button("Download and load" if kept.annotations else "Download", kept, key)
        elif kept.annotations and not _is_loaded(kept.annotations):
            _button("Load its annotations", kept, key)
    _describe(kept)
    if fetched := _requested(key):
        if fetched.annotations:
            state.set_dataset(jobs.run("Loading", load_fetched, fetched, state.dataset()), fetched.entry.name)
        st.rerun()
    return kept if kept.downloaded else None


def load_fetched(fetched: Fetched, current: Dataset) -> Dataset:
    """An ontology or annotations that the download lacks stay as they are."""
    data = fetched.load()
    if not fetched.ontology:
        return Dataset(current.ontology, data.annotations)
    return data if fetched.annotations else Dataset(data.ontology, current.annotations)


def as_upload(path: Path) -> Upload:
    """So that the Reproduce panel offers the file, and shows no path of the server."""
    return Upload(path.name, path.read_bytes())


def _choose(label: str, names: list[str], key: str) -> Fetched:
    name = st.selectbox(
        label,
        names,
        format_func=lambda name: f"{name}: {CATALOGUE[name].title}",
        key=f"{key}.name",
        persist_state="session",
    )
    return Fetched.at(name)


def _button(label: str, kept: Fetched, key: str, *, refresh: bool = False) -> None:
    def request() -> None:
        st.session_state[f"{key}.request"] = kept.entry.name, refresh, time.time()

    name = "refresh" if refresh else "get"
    st.button(label, key=f"{key}.{name}", on_click=request, type="secondary" if refresh else "primary")


def _describe(kept: Fetched) -> None:
    with text.errors():
        status = kept.status if kept.downloaded else "Not downloaded yet."
        st.caption(text.escape(f"{status} Credit: {kept.entry.credit}. {kept.entry.note}"))


def _requested(key: str) -> Fetched | None:
    """The request outlives the click, so that touching another widget does not end a download."""
    slot = f"{key}.request"
    if slot not in st.session_state:
        return None
    fetched = None
    if st.session_state[slot][0] == st.session_state[f"{key}.name"]:
        try:
            fetched = jobs.run("Fetching", _fetch, *st.session_state[slot])
        except gosim.GosimError as cause:
            # A visitor cannot save into the server's folder, and should not learn where it is.
            text.error(re.sub(r" and save it as .*", " and upload it.", str(cause)))
            for remote in CATALOGUE[st.session_state[slot][0]].remotes:
                if remote.url in str(cause):  # copied from the message, it would hold an invisible character
                    st.code(remote.url, language=None)
    del st.session_state[slot]
    return fetched


def _fetch(name: str, refresh: bool, clicked_at: float) -> Fetched:
    """The time of the click keeps an earlier answer from standing in for this one."""
    return gosim.fetch(name, refresh=refresh)


def _is_loaded(annotations: Path) -> bool:
    return checksum(annotations) in [source.sha256 for source in state.dataset().annotations.sources]
