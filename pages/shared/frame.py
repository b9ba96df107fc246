"""What surrounds every page."""

from typing import TYPE_CHECKING

import streamlit as st

from gosim_core.server.preparation import PREPARATION
from pages.shared import state, text

if TYPE_CHECKING:
    from gosim_core.model.filters import Filters

# A table's built-in CSV export would hand a name such as =1+1 to a spreadsheet as a formula. Ours do not.
_STYLE = (
    "<style>[data-testid=stElementToolbarButton]:has([aria-label='Download as CSV']) {display: none}</style>"
)


def configure() -> None:
    # Without an icon of our own, the browser would fetch each page's from Google.
    st.set_page_config(page_icon="\N{DNA DOUBLE HELIX}", layout="wide", initial_sidebar_state=220)
    st.html(_STYLE)


def _departures() -> None:
    """The filters and parameters that differ from the defaults, since they shape every page's result."""
    if not state.is_example() and (filters := _filters(state.dataset().filters)):
        st.caption(text.escape(f"Filters: {'; '.join(filters)}"))
    changed = [spec.trimmed() for spec in state.adopted().values() if spec.trimmed().given]
    for spec in changed:
        st.caption(text.escape(f"{spec.measure.title}: {str(spec).partition(':')[2].replace(',', ', ')}"))
    if changed:
        st.button(
            "Reset parameters",
            key="frame.reset",
            type="tertiary",
            icon=":material/undo:",
            on_click=state.adopted().clear,
        )


def _filters(filters: "Filters") -> list[str]:
    described = {
        f"only {', '.join(filters.evidence)}": filters.evidence,
        f"without {', '.join(filters.exclude_evidence)}": filters.exclude_evidence,
        "without part_of": "part_of" not in filters.relations,
        "with regulates": "regulates" in filters.relations,
    }
    return [words for words, applies in described.items() if applies]


def sidebar(*, needs_libraries: bool) -> None:
    if needs_libraries and PREPARATION.loading:
        with st.spinner("Loading the numerical libraries and the example"):
            PREPARATION.wait_until_loaded()
    with st.sidebar:
        st.caption(text.escape(f"Data: {state.dataset_name()}"))
        _departures()
        if needs_libraries:
            from pages.shared.settings import settings_panel

            settings_panel()
        if st.user.get("is_logged_in"):
            st.button("Sign out", on_click=st.logout, type="tertiary", icon=":material/logout:")
