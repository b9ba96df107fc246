"""Where a page's input comes from: an example, pasted text or a file. Readers get bytes, never a path."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

import gosim_core as gosim
from gosim_core.io.gene_lists import read_genes
from gosim_core.io.pairs import read_pairs
from gosim_core.io.source import Upload
from gosim_core.io.tables import TextTable
from gosim_core.matching import few_match_advice, names_in
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.recipe import pasted
from pages.shared import downloads, jobs, state, text

EXAMPLE, CURRENT, PASTE, UPLOAD = "Example", "Current", "Paste", "Upload"
EXAMPLE_PAIRS = 300
Names: TypeAlias = Sequence[str] | pd.Series | pd.DataFrame  # a table is a pair list


@dataclass(frozen=True, eq=False)
class Given:
    value: Any
    source: Upload
    columns: list[str] | None = None

    @property
    def name(self) -> str:
        return self.source.name


def upload(label: str, key: str, *, help: str | None = None) -> Upload | None:
    return next(iter(_uploader(label, key, help, multiple=False)), None)


def uploads(label: str, key: str, *, help: str | None = None) -> list[Upload]:
    return _uploader(label, key, help, multiple=True)


def _uploader(label: str, key: str, help: str | None, *, multiple: bool) -> list[Upload]:
    """Streamlit empties an uploader when its page is left, so the files are kept beside it."""
    kept = f"{key}.kept"

    def keep() -> None:
        files = st.session_state[key] if multiple else [st.session_state[key]]
        now = {file.file_id: Upload(file.name, file.getvalue()) for file in files if file}
        _release(st.session_state.get(kept, {}).keys() - now.keys())
        st.session_state[kept] = now

    def remove() -> None:
        _release(st.session_state.pop(kept, {}))

    shown = st.file_uploader(label, key=key, help=help, accept_multiple_files=multiple, on_change=keep)
    files = list(st.session_state.get(kept, {}).values())
    if files and not shown:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(text.escape(f"Using {', '.join(file.name for file in files)}"), width="content")
            st.button("Remove", key=f"{key}.remove", type="tertiary", on_click=remove)
    return files


def _release(file_ids: Iterable[str]) -> None:
    """Streamlit would hold the files of an emptied uploader until the visitor leaves."""
    if context := get_script_run_ctx():
        for file_id in file_ids:
            context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


def _source(
    key: str, label: str, example: Upload, help: str, current: Given | None = None
) -> tuple[str, Upload]:
    """How the visitor gives the input, and its content. The page stops until there is some."""
    ways = [EXAMPLE, CURRENT, PASTE, UPLOAD] if current else [EXAMPLE, PASTE, UPLOAD]
    if st.session_state.get(f"{key}.from") not in ways:
        st.session_state[f"{key}.from"] = CURRENT if current else EXAMPLE
    way = st.segmented_control(
        label, ways, key=f"{key}.from", required=True, help=help, persist_state="session"
    )
    if way == CURRENT and current:
        st.caption(text.escape(f"{current.name}, as given on another page."))
        return way, current.source
    if way == EXAMPLE:
        return way, example
    if way == PASTE:
        hint = "\n".join(example.content[:2000].decode(errors="ignore").splitlines()[:4])
        typed = st.text_area(
            label, key=f"{key}.text", placeholder=hint, label_visibility="collapsed", persist_state="session"
        )
        source = Upload(example.name, typed.encode()) if typed.strip() else None
    else:
        source = upload("Choose a file: text or Excel, plain or compressed", f"{key}.file")
    if source is None:
        st.caption(help + (" Then click outside the box." if way == PASTE else ""))
        st.stop()
    return str(way), source


def read(
    key: str, label: str, reader: Callable[[Upload], Any], *, example: str, file_name: str, help: str = ""
) -> Given:
    _, source = _source(key, label, Upload(file_name, example.encode()), help)
    return Given(jobs.run(f"Reading {source.name}", reader, source), source)


def genes(key: str, data: Dataset, *, example: Sequence[str], label: str = "Genes") -> Given:
    help = "Gene symbols or ids, separated by new lines, spaces or commas."
    given = read(key, label, read_genes, example="\n".join(example), file_name="genes.txt", help=help)
    unmatched(data, given.value, key)
    return given


def pairs(key: str, data: Dataset, *, labelled: bool = False, example: pd.DataFrame | None = None) -> Given:
    roles = ["First gene", "Second gene", "Label"][: 2 + labelled]
    help = f"One pair a line: two gene symbols or ids{', then 1 or 0' * labelled}. A header is optional."
    if example is None:
        example = jobs.run("Choosing example pairs", example_pairs, data)
        help += " The example is drawn from the loaded annotations: interacting pairs, if they record any."
    current = state.current_pairs()
    if current and (
        current is st.session_state.get(f"{key}.given") or (labelled and "label" not in current.value)
    ):
        current = None
    way, source = _source(key, "Gene pairs", pasted("pairs.tsv", example), help, current)
    chosen = None
    if way == CURRENT and current and current.columns:
        chosen = current.columns[: len(roles)]
    elif way in (PASTE, UPLOAD):
        chosen = columns(source, roles, key)
    frame = jobs.run(f"Reading {source.name}", read_pairs, source, columns=chosen, labelled=labelled)
    given = Given(frame, source, chosen)
    if way in (PASTE, UPLOAD):
        st.session_state[f"{key}.given"] = given
        state.set_current_pairs(given)
    unmatched(data, frame, key)
    return given


def example_pairs(data: Dataset) -> pd.DataFrame:
    """Some of the dataset's own interactions, or random pairs where it records none."""
    random = np.random.default_rng(0)
    count = len(data.genes)
    if not count:
        raise gosim.GosimError("No annotations are loaded. Add some on the Data page.")
    known = data.annotations.interactions[:, :2]
    known = known[known[:, 0] != known[:, 1]]
    drawn = (
        random.choice(known, EXAMPLE_PAIRS) if len(known) else random.integers(count, size=(EXAMPLE_PAIRS, 2))
    )
    names = np.array(data.genes.names, object)[drawn]
    return pd.DataFrame(names, columns=["gene_a", "gene_b"]).drop_duplicates(ignore_index=True)


def columns(
    source: Upload, roles: Sequence[str], key: str, *, required: int | None = None
) -> list[str] | None:
    """A preview of the table and a column for each role; None leaves the choice to the reader."""
    panel = st.expander("Preview and choose columns", key=f"{key}.preview", on_change="rerun")
    kept = st.session_state.get(f"{key}.columns")
    chosen = kept[1] if kept and kept[0] == source else [None] * len(roles)
    if panel.open:
        head = jobs.run(f"Reading {source.name}", _head, source)
        panel.dataframe(head, hide_index=True)
        names = [str(name) for name in head.columns]
        chosen = [
            column.selectbox(
                role, names, names.index(old) if old else None, placeholder="Automatic", key=f"{key}.{role}"
            )
            for role, old, column in zip(roles, chosen, panel.columns(len(roles)), strict=True)
        ]
        st.session_state[f"{key}.columns"] = source, chosen
    return [name for name in chosen if name] if all(chosen[:required]) else None


def _head(source: Upload) -> pd.DataFrame:
    return TextTable(source).preview(5)


def unmatched(data: Dataset, names: Names, key: str) -> None:
    """List the names that are not exactly one gene of the dataset."""
    total, missing = jobs.run("Matching names", _missing, data, names)
    if not missing:
        return
    title = f"{len(missing):,} of {total:,} names are unknown or ambiguous in the loaded data"
    panel = st.expander(title, icon=":material/warning:", key=f"{key}.unmatched", on_change="rerun")
    if advice := few_match_advice(data, total - len(missing), total):
        st.warning(f"Is the right organism loaded on the Data page? {text.escape(advice)}")
    if panel.open:
        table = jobs.run("Looking for near misses", gosim.match_genes, data, missing)
        with panel:
            st.dataframe(table, hide_index=True, placeholder="")
            downloads.table(table, "unmatched", key=f"{key}.unmatched")


def _missing(data: Dataset, names: Names) -> tuple[int, list[str]]:
    distinct = names_in(names) if isinstance(names, pd.DataFrame) else list(dict.fromkeys(names))
    return len(distinct), [distinct[index] for index in np.flatnonzero(data.genes.resolve(distinct) < 0)]
