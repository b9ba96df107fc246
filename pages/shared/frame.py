"""What surrounds every page."""

import streamlit as st

from gosim_core.server.preparation import PREPARATION
from pages.shared import state, text

# A table's built-in CSV export would hand a name such as =1+1 to a spreadsheet as a formula. Ours do not.
_STYLE = (
    "<style>[data-testid=stElementToolbarButton]:has([aria-label='Download as CSV']) {display: none}</style>"
)


def configure() -> None:
    # Without an icon of our own, the browser would fetch each page's from Google.
    st.set_page_config(page_icon="\N{DNA DOUBLE HELIX}", layout="wide", initial_sidebar_state=220)
    st.html(_STYLE)


def sidebar(*, needs_libraries: bool) -> None:
    if needs_libraries and PREPARATION.loading:
        with st.spinner("Loading the numerical libraries and the example"):
            PREPARATION.wait_until_loaded()
    with st.sidebar:
        st.caption(text.escape(f"Data: {state.dataset_name()}"))
        if needs_libraries:
            from pages.shared.settings import settings_panel

            settings_panel()
        if st.user.get("is_logged_in"):
            st.button("Sign out", on_click=st.logout, type="tertiary", icon=":material/logout:")
