"""Explore a list of genes, gene sets or GO terms."""

import streamlit as st

from pages.exploring import clusters, ranking, sets, terms
from pages.shared import state

JOBS = {"Cluster genes": clusters, "Rank the genome": ranking, "Gene sets": sets, "Cluster GO terms": terms}

st.title("Explore")
# Streamlit forgets the open tab when the page is left, as it is for every explanation.
st.session_state.setdefault("explore.job", st.session_state.get("explore.last", next(iter(JOBS))))
tabs = st.tabs(list(JOBS), key="explore.job", on_change="rerun")
for tab, (title, job) in zip(tabs, JOBS.items(), strict=True):
    if tab.open:
        st.session_state["explore.last"] = title
        with tab:
            job.show(state.dataset())
