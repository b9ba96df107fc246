"""Saving the visitor's settings to a file, and taking them up again."""

import streamlit as st

from gosim_core.errors import GosimError, InputError
from gosim_core.io.source import Upload
from gosim_core.reproduce.origin import USER_FILTERS
from gosim_core.reproduce.settings import Settings, load_settings
from pages.shared import datasets, downloads, state, text
from pages.shared.choices import check_choices, current_choices

_UPLOADER, _OUTCOME = "settings.file", "settings.outcome"


def settings_panel() -> None:
    panel = st.popover("Settings", icon=":material/save:", key="settings.panel", on_change="rerun")
    if not panel.open:
        st.session_state.pop(_OUTCOME, None)
        return
    with panel, st.container(width=380):
        st.caption("Filters, measures with their parameters, and the pages' options. Never your data.")
        with text.errors():
            downloads.file("Save settings", _current().to_bytes(), "gosim-settings.json")
        st.file_uploader("Load saved settings", key=_UPLOADER, on_change=_load, max_upload_size=1)
        if isinstance(outcome := st.session_state.get(_OUTCOME), GosimError):
            text.error(outcome)
        elif outcome:
            st.success(outcome)


def _current() -> Settings:
    filters = {name: getattr(state.dataset().filters, name) for name in USER_FILTERS}
    choices = current_choices()
    check_choices(choices)  # a mistyped measure would give a file that cannot be loaded
    return Settings.of(state.adopted().values(), choices, **filters)


def _load() -> None:
    st.session_state.pop(_OUTCOME, None)
    if file := st.session_state[_UPLOADER]:
        try:
            _apply(load_settings(Upload(file.name, file.getvalue())))
            st.session_state[_OUTCOME] = "The settings are in use."
        except GosimError as cause:
            named = isinstance(cause, InputError)
            st.session_state[_OUTCOME] = cause if named else InputError(file.name, str(cause))


def _apply(settings: Settings) -> None:
    """All of the settings, or none."""
    check_choices(settings.choices)
    data = state.dataset().filtered(**settings.filters)
    if data.report.rows_read and not data.report.rows_kept:
        raise GosimError("its evidence filter would leave none of the loaded annotations.")
    datasets.use(data, state.dataset_name())
    state.adopted().clear()
    state.adopted().update(settings.measures)
    for key in current_choices():
        del st.session_state[key]
    st.session_state.update(settings.choices)
