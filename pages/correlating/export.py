"""The CESSM page's export."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

import gosim_core as gosim
from gosim_core.cessm.export import CessmExport, upload_text
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.recipe import Call, Command
from pages.shared import downloads, fetching, inputs, jobs, measures, text
from pages.shared.reproduce import reproduce_panel

KEY = "cessm.export"
PREVIEW_LINES = 6
NEEDS = (
    "CESSM's own 13,430 pairs are made of 1,039 proteins from many species, so one organism's annotations "
    "cover few of them. They need the UniProt annotations of August 2008, which come with the download."
)
METHOD = "For CESSM (Pesquita et al. 2009), a measure that can exceed 1 was divided by its largest score."


def show(data: Dataset) -> None:
    st.caption(NEEDS)
    if st.toggle("Use CESSM's own pairs", key=f"{KEY}.published", persist_state="session"):
        fetched = fetching.published_set(["cessm-2008"], f"{KEY}.set")
        if fetched is None or fetched.pairs is None:
            return
        source, columns, count = fetching.as_upload(fetched.pairs), None, 0
    else:
        given = inputs.pairs(f"{KEY}.pairs", data, example=jobs.run("Choosing example pairs", _example, data))
        source, columns, count = given.source, given.columns, len(given.value)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        specs, aspects = measures.pick_many(f"{KEY}.measures"), measures.aspects(f"{KEY}.aspects")
    command = partial(Command, "cessm export", source, measure=specs, columns=columns and ",".join(columns))
    jobs.check_size(command(aspect=aspects, output="cessm.zip"), pairs=count * len(specs) * len(aspects))

    options: dict[str, Any] = {"aspect": aspects, "missing": "zero"}
    result = jobs.run("Scoring pairs", gosim.cessm_export, data, source, specs, columns=columns, **options)
    st.markdown(text.escape(result.summary))
    complete = result.unscorable.empty or _accepts_zeros(result)
    if not complete:
        text.releases(data)
        return
    name = _files(result)
    text.releases(data)
    if result.unscorable.empty:
        del options["missing"]
    reproduce_panel(
        data,
        result,
        Call("cessm_export", source, specs, columns=columns, **options),
        command(output=name, **options),
        method=METHOD,
    )


def _example(data: Dataset) -> pd.DataFrame:
    """Pairs that can be scored in every aspect, if there are any."""
    pairs = inputs.example_pairs(data)
    complete = gosim.score(data, pairs, "vsm")["score"].notna().to_numpy().reshape(len(pairs), -1).all(axis=1)
    return pairs[complete] if complete.any() else pairs


def _accepts_zeros(result: CessmExport) -> bool:
    with st.expander("Pairs that cannot be scored, and why", icon=":material/warning:"):
        st.dataframe(result.unscorable.head(10_000), hide_index=True)
        downloads.table(result.unscorable, "unscorable")
    if st.checkbox("Write 0 for the pairs that cannot be scored", key=f"{KEY}.zero", persist_state="session"):
        return True
    st.warning(
        "CESSM wants a score for every pair. Load annotations that cover these, or write 0 for them, "
        "which the server will read as no similarity."
    )
    return False


def _files(result: CessmExport) -> str:
    """The preview and the download. Returns the download's name."""
    parts = jobs.run("Listing files", _previews, result)
    shown = next(iter(parts))
    name, make = ("cessm.zip", result.zipped) if len(parts) > 1 else (shown, result.single)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(parts) > 1:
            shown = st.selectbox(
                f"Preview one of the {len(parts)} files", list(parts), key=f"{KEY}.preview", width=360
            )
        downloads.file(f"Download {text.escape(name)}", make, name, key=f"{KEY}.download")
    st.code(parts[shown], language=None)
    st.caption(
        "One file per measure and aspect. A measure that can exceed 1 is divided by its largest score."
    )
    return name


def _previews(result: CessmExport) -> dict[str, str]:
    return {name: upload_text(rows.head(PREVIEW_LINES)) for name, rows in result.parts.items()}
