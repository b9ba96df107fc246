"""Shows the figures of gosim_core.plots."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st


def show(figure: go.Figure, key: str) -> None:
    st.plotly_chart(figure, key=key, config=_config(key))


def clicked(figure: go.Figure, key: str) -> dict[str, Any] | None:
    """Show the figure, and give the point that is selected in it."""
    chart = st.plotly_chart(figure, key=key, config=_config(key), on_select="rerun", selection_mode="points")
    return dict(chart.selection.points[0]) if chart.selection.points else None


def _config(key: str) -> dict[str, Any]:
    return {
        "displaylogo": False,
        "toImageButtonOptions": {"format": "svg", "filename": key.replace(".", "-")},
    }
