"""Widgets for choosing measures, their parameters and aspects. All of it is read from the registry."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import streamlit as st

from gosim_core.errors import GosimError
from gosim_core.measures.parameters import Choice, Flag, Number
from gosim_core.measures.registry import MEASURES, parse_spec
from gosim_core.measures.spec import Measure, Spec
from gosim_core.model.ontology import ASPECTS
from pages.shared import state, text

ASPECT_NAMES = {"BP": "Biological process", "CC": "Cellular component", "MF": "Molecular function"}
_ASPECT_HELP = "GO's three branches. " + " ".join(
    f"{code}: {name.lower()}." for code, name in ASPECT_NAMES.items()
)
_PANEL = "Parameters and formula"

Only = Callable[[Measure], bool] | None


def _newly_annotated(key: str) -> list[str]:
    """The aspects that have annotations, if they are others than when this control was last drawn."""
    genes = state.dataset().report.genes
    now = [name for name in ASPECTS if genes[name]] or list(ASPECTS)
    before = st.session_state.get(f"{key}.annotated", list(ASPECTS))
    st.session_state[f"{key}.annotated"] = now
    return now if now != before else []


def aspect(key: str, default: str = "BP") -> str:
    st.session_state.setdefault(key, default)
    if (annotated := _newly_annotated(key)) and st.session_state[key] not in annotated:
        st.session_state[key] = annotated[0]
    chosen = st.segmented_control(
        "Aspect", ASPECTS, key=key, required=True, help=_ASPECT_HELP, persist_state="session"
    )
    return chosen or default


def aspects(key: str) -> list[str]:
    st.session_state.setdefault(key, list(ASPECTS))
    if annotated := _newly_annotated(key):
        st.session_state[key] = annotated
    chosen = st.segmented_control(
        "Aspects", ASPECTS, selection_mode="multi", key=key, help=_ASPECT_HELP, persist_state="session"
    )
    return [name for name in ASPECTS if name in chosen] or list(ASPECTS)


def pick_one(key: str, default: str = "hvsm", *, only: Only = None) -> Spec:
    st.session_state.setdefault(key, default)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        options = _options([default], only)
        entry = st.selectbox("Measure", options, format_func=_label, key=key, persist_state="session")
        with st.popover(_PANEL, icon=":material/tune:"), st.container(width=620):
            return _panel(entry, key)


def pick_many(key: str, default: Sequence[str] = ("hvsm",), *, only: Only = None) -> list[Spec]:
    st.session_state.setdefault(key, list(default))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        entries = st.multiselect(
            "Measures",
            _options(default, only),
            format_func=_label,
            key=key,
            accept_new_options=True,
            help="To compare two settings of one measure, type the second, such as `lin:combine=max`.",
            persist_state="session",
        )
        if not entries:
            st.info("Choose at least one measure.")
            st.stop()
        for entry in entries:
            parse_spec(entry)  # a typing mistake must show on the page, not in the closed panel
        specs = []
        with st.popover(_PANEL, icon=":material/tune:"), st.container(width=620):
            for entry, tab in zip(
                entries, st.tabs([text.escape(_label(entry)) for entry in entries]), strict=True
            ):
                with tab:
                    specs.append(_panel(entry, key))
    return list(dict.fromkeys(specs))


def _options(default: Sequence[str], only: Only) -> list[str]:
    names = [name for name, measure in MEASURES.items() if (only(measure) if only else not measure.baseline)]
    return list(dict.fromkeys([*default, *names]))


def _label(entry: str) -> str:
    return MEASURES[entry].title if entry in MEASURES else entry


def _panel(entry: str, key: str) -> Spec:
    """An entry that spells out parameters is taken as written; a bare name has the visitor's parameters."""
    spec = parameters(entry, key) if entry in MEASURES else parse_spec(entry)
    describe(spec.measure)
    return spec


def describe(measure: Measure) -> None:
    st.markdown(measure.description)
    st.latex(measure.formula)
    st.caption(text.escape(f"Range: {measure.range}. {measure.citation}"))


def parameters(name: str, key: str, *, skip: Collection[str] = ()) -> Spec:
    """A widget per parameter. A change holds for this measure on every page."""
    spec = state.spec(name)
    shown = [parameter for parameter in spec.measure.parameters if parameter.name not in skip]
    for first in range(0, len(shown), 3):
        for parameter, column in zip(
            shown[first : first + 3], st.columns(3, vertical_alignment="bottom"), strict=False
        ):
            with column:
                _widget(spec, parameter, f"{key}.{name}.{parameter.name}")
    if spec.trimmed().given:
        st.button(
            "Back to the defaults", key=f"{key}.{name}.reset", on_click=state.adopt, args=(parse_spec(name),)
        )
    return spec


def _widget(spec: Spec, parameter: Any, key: str) -> None:
    values = {name: spec.values(name)[parameter.name] for name in ASPECTS}
    varies = len(set(values.values())) > 1
    st.session_state[key] = None if varies else values["BP"]
    common = {
        "key": key,
        "help": parameter.help,
        "on_change": _change,
        "args": (spec.measure.name, parameter.name, key),
    }
    label = text.escape(parameter.name)
    if isinstance(parameter, Flag):
        st.toggle(label, **common)
    elif isinstance(parameter, Choice):
        st.selectbox(label, parameter.choices, **common)
    elif not isinstance(parameter, Number):
        st.text_input(label, **common)
    elif not varies and parameter.high - parameter.low <= 1:
        st.slider(label, float(parameter.low), float(parameter.high), step=0.01, format="%.2f", **common)
    else:
        hint = ", ".join(f"{name} {value:g}" for name, value in values.items())
        st.number_input(label, value=None, step=0.1, format="%g", placeholder=hint, **common)


def _change(name: str, parameter: str, key: str) -> None:
    spec, value = state.spec(name), st.session_state[key]
    others = Spec(spec.measure, tuple(entry for entry in spec.given if entry[0] != parameter))
    try:
        state.adopt(others if value is None else others.replace(**{parameter: value}).trimmed())
    except GosimError as cause:
        st.toast(text.escape(cause), icon=":material/error:")
