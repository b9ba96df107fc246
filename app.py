"""The dashboard's entry point: `gosim app`, or `streamlit run app.py`."""

import streamlit as st

from pages.shared import navigation, serving, sidebar, text


def main() -> None:
    st.set_page_config(layout="wide", initial_sidebar_state=220)
    page = navigation.menu()
    serving.require_login()
    with text.errors():
        sidebar.draw(needs_libraries=page.url_path != "")
        page.run()


serving.check_settings()
app = st.App(main, middleware=[serving.GUARD], lifespan=serving.lifespan, on_script_error=text.uncaught)
