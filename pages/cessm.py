"""Measures against sequence, Pfam and enzyme similarity: here, or by way of the CESSM server."""

import streamlit as st

from pages.correlating import evaluation, export
from pages.shared import state

st.title("CESSM")
st.caption(
    "Do a measure's scores follow other signs of shared function: sequence, Pfam families and enzyme class?"
)
evaluate_tab, export_tab = st.tabs(
    ["Evaluate here", "Export for the CESSM server"], key="cessm.job", on_change="rerun"
)
if export_tab.open:
    with export_tab:
        export.show(state.dataset())
else:
    with evaluate_tab:
        evaluation.show(state.dataset())
