"""Download buttons. A file is built only when its button is clicked."""

import io
import itertools
import mimetypes
import threading
from collections.abc import Callable
from functools import partial

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit import runtime

from gosim_core.io.writers import table_bytes, write_matrix

FORMATS = {".tsv": "TSV", ".csv": "CSV", ".xlsx": "Excel", ".parquet": "Parquet"}
_ICON = ":material/download:"
_SHEET_ROWS = 1_048_575
_HOLD_SECONDS = 60
_holds = itertools.cycle([f"download {number}" for number in range(1000)])


def file(label: str, make: Callable[[], bytes] | bytes, file_name: str, *, key: str | None = None) -> None:
    mime = mimetypes.guess_type(file_name)[0] or "application/octet-stream"
    key = key or f"download.{file_name}"
    build = partial(_build_and_hold, make, file_name, mime)
    st.download_button(label, build, file_name, mime, key=key, on_click="ignore", icon=_ICON)


def _build_and_hold(make: Callable[[], bytes] | bytes, file_name: str, mime: str) -> bytes:
    """Streamlit drops a built file once any visitors' pages have run twice: often before it is fetched."""
    content = make() if callable(make) else make
    hold = partial(runtime.get_instance().media_file_mgr.add, mimetype=mime, coordinates=next(_holds))
    hold(content, file_name=file_name, is_for_static_download=True)
    release = threading.Timer(_HOLD_SECONDS, hold, [b""])
    release.daemon = True
    release.start()
    return content


def table(frame: pd.DataFrame, stem: str, *, label: str = "Download table", key: str | None = None) -> None:
    with st.popover(label, icon=_ICON), st.container(horizontal=True, width="content"):
        for suffix, name in FORMATS.items():
            if suffix != ".xlsx" or len(frame) <= _SHEET_ROWS:
                file(name, partial(table_bytes, frame, suffix), stem + suffix, key=key and key + suffix)


def matrix(frame: pd.DataFrame, stem: str, *, label: str = "Download matrix") -> None:
    with st.popover(label, icon=_ICON), st.container(horizontal=True, width="content"):
        for suffix, name in FORMATS.items():
            file(name, partial(_matrix_bytes, frame, suffix), stem + suffix)


def _matrix_bytes(frame: pd.DataFrame, suffix: str) -> bytes:
    stream = io.BytesIO()
    write_matrix(frame, stream, suffix)
    return stream.getvalue()


def figure(drawn: go.Figure, stem: str, *, label: str = "Download figure") -> None:
    """A web page that works offline; its camera button saves the figure as SVG."""
    config = {"displaylogo": False, "toImageButtonOptions": {"format": "svg", "filename": stem}}

    def page() -> bytes:
        return go.Figure(drawn).update_layout(template="plotly_white").to_html(config=config).encode()

    file(label, page, f"{stem}.html")
