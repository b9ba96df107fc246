"""The dashboard's entry point: `gosim app`, or `streamlit run app.py`."""

import streamlit as st

from pages.shared import frame, navigation, serving, text


def main() -> None:
    frame.configure()
    page = navigation.menu()
    serving.require_login()
    with text.errors():
        frame.sidebar(needs_libraries=page.url_path != "")
        page.run()


serving.check_settings()
app = st.App(main, middleware=[serving.GUARD], lifespan=serving.lifespan, on_script_error=text.uncaught)
