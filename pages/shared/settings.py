"""Saving the visitor's settings to a file, and taking them up again."""

import streamlit as st

from gosim_core.errors import GosimError
from gosim_core.io.source import Upload
from gosim_core.reproduce.origin import USER_FILTERS
from gosim_core.reproduce.settings import Settings, load_settings
from pages.shared import downloads, state, text

_UPLOADER, _OUTCOME = "settings.file", "settings.outcome"


def settings_panel() -> None:
    panel = st.popover("Settings", icon=":material/save:", key="settings.panel", on_change="rerun")
    if not panel.open:
        return
    with panel, st.container(width=380):
        st.caption("Filters, measures with their parameters, and the pages' options. Never your data.")
        downloads.file("Save settings", current().to_bytes(), "gosim-settings.json")
        st.file_uploader("Load saved settings", key=_UPLOADER, on_change=_load)
        if outcome := st.session_state.get(_OUTCOME):
            text.error(outcome) if isinstance(outcome, GosimError) else st.success(outcome)


def current() -> Settings:
    filters = {name: getattr(state.dataset().filters, name) for name in USER_FILTERS}
    return Settings.of(state.adopted().values(), **filters)


def _load() -> None:
    st.session_state.pop(_OUTCOME, None)
    if file := st.session_state[_UPLOADER]:
        try:
            _apply(load_settings(Upload(file.name, file.getvalue())))
            st.session_state[_OUTCOME] = "The settings are in use."
        except GosimError as cause:
            st.session_state[_OUTCOME] = cause


def _apply(settings: Settings) -> None:
    data = state.dataset().filtered(**settings.filters)
    if data is not state.dataset():
        state.set_dataset(data, state.dataset_name())
    state.adopted().clear()
    state.adopted().update(settings.measures)
