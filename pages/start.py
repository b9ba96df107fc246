"""What gosim does, and a way to each job. It imports no numerical library, so that it shows at once."""

import streamlit as st

from gosim_core.server.preparation import PREPARATION
from pages.shared import navigation

st.title("gosim")
st.markdown(
    "Score how alike genes are from their Gene Ontology (GO) annotations, see why, and find the measure "
    "that suits your data. Every page opens on a real human example, "
    "so you can try it before uploading anything."
)

jobs = [(name, entry) for name, entry in navigation.PAGES.items() if entry.purpose]
for first in range(0, len(jobs), 4):
    for (name, entry), column in zip(jobs[first : first + 4], st.columns(4, border=True), strict=False):
        with column:
            navigation.link(name, f"**{entry.title}**")
            st.markdown(entry.purpose)


@st.fragment(run_every=1 if PREPARATION.doing else None)
def show_preparation(was_preparing: bool) -> None:
    if doing := PREPARATION.doing:
        st.info(
            f"Getting ready: {doing}. This is slow only the first time, and you can already use any page.",
            icon="spinner",
        )
    elif was_preparing:
        st.rerun()  # which ends the polling


show_preparation(bool(PREPARATION.doing))
st.caption("GO and its annotations are the work of the Gene Ontology Consortium, under CC BY 4.0.")
PREPARATION.hurry()
