"""What stands under the menu on every page."""

import streamlit as st

from gosim_core.server.preparation import PREPARATION
from pages.shared import state, text


def draw(*, needs_libraries: bool) -> None:
    if needs_libraries and PREPARATION.importing:
        with st.spinner("Loading the numerical libraries"):
            PREPARATION.wait_for_libraries()
    with st.sidebar:
        st.caption(text.escape(f"Data: {state.dataset_name()}"))
        if needs_libraries:
            from pages.shared.settings import settings_panel

            settings_panel()
        if st.user.get("is_logged_in"):
            st.button("Sign out", on_click=st.logout, type="tertiary", icon=":material/logout:")
