"""The evidence and edge filters. The dataset holds their values, so they follow loaded settings too."""

import streamlit as st

from gosim_core.model.annotations import EVIDENCE_CODES, EVIDENCE_GROUPS
from gosim_core.model.dataset import Dataset
from pages.shared import datasets, state, text

_GROUP_OF = {code: group for group, codes in EVIDENCE_GROUPS.items() for code in codes}
_OPTIONAL_RELATIONS = ("part_of", "regulates")
_REFUSED = "data.filters.refused"


def filter_widgets(data: Dataset) -> None:
    filters = data.filters
    st.session_state["data.exclude_evidence"] = list(filters.exclude_evidence)
    st.session_state["data.evidence"] = list(filters.evidence)
    st.session_state["data.relations"] = [name for name in _OPTIONAL_RELATIONS if name in filters.relations]
    drop, keep, edges = st.columns([3, 3, 2])
    codes = sorted(EVIDENCE_CODES, key=lambda code: code != "IEA")
    drop.multiselect(
        "Leave out evidence",
        codes,
        format_func=_label,
        key="data.exclude_evidence",
        placeholder="Nothing",
        help="An evidence code says how an annotation was made. Many studies leave out IEA, which no curator "
        "has reviewed. Information content is computed again from what remains.",
        on_change=_apply,
    )
    keep.multiselect(
        "Keep only evidence",
        EVIDENCE_CODES,
        format_func=_label,
        key="data.evidence",
        placeholder="All codes",
        help='Type "experiment" to list the experimental codes.',
        on_change=_apply,
    )
    edges.pills(
        "Edges besides is_a",
        _OPTIONAL_RELATIONS,
        selection_mode="multi",
        key="data.relations",
        help="The links between GO terms along which a gene inherits more general terms.",
        on_change=_apply,
    )
    if st.session_state.pop(_REFUSED, False):
        text.error("That filter would leave no annotation, so it was not applied.")


def _label(code: str) -> str:
    return f"{code} ({_GROUP_OF[code]})"


def _apply() -> None:
    data = state.dataset().filtered(
        evidence=st.session_state["data.evidence"],
        exclude_evidence=st.session_state["data.exclude_evidence"],
        relations=["is_a", *st.session_state["data.relations"]],
    )
    if data.report.rows_read and not data.report.rows_kept:
        st.session_state[_REFUSED] = True
    else:
        datasets.use(data, state.dataset_name())
