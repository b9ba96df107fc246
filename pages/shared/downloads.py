"""Download buttons. A file is built only when its button is clicked."""

import io
import mimetypes
from collections.abc import Callable
from functools import partial

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from gosim_core.io.writers import table_bytes, write_matrix

FORMATS = {".tsv": "TSV", ".csv": "CSV", ".xlsx": "Excel", ".parquet": "Parquet"}
_ICON = ":material/download:"
_SHEET_ROWS = 1_048_575


def file(label: str, make: Callable[[], bytes] | bytes, file_name: str, *, key: str | None = None) -> None:
    mime = mimetypes.guess_type(file_name)[0] or "application/octet-stream"
    key = key or f"download.{file_name}"
    st.download_button(label, make, file_name, mime, key=key, on_click="ignore", icon=_ICON)


def table(frame: pd.DataFrame, stem: str, *, label: str = "Download table", key: str | None = None) -> None:
    with st.popover(label, icon=_ICON):
        for suffix, name in FORMATS.items():
            if suffix != ".xlsx" or len(frame) <= _SHEET_ROWS:
                file(name, partial(table_bytes, frame, suffix), stem + suffix, key=key and key + suffix)


def matrix(frame: pd.DataFrame, stem: str, *, label: str = "Download matrix") -> None:
    with st.popover(label, icon=_ICON):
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
