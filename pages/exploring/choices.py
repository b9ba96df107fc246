"""The row of choices above each job."""

import streamlit as st

from gosim_core.measures.spec import Spec
from pages.shared import measures


def input_and_measure(key: str, default: str) -> tuple[st.delta_generator.DeltaGenerator, Spec, str]:
    """The place for the job's input, and beside it the measure and the aspect."""
    source, measure, aspect = st.columns([3.1, 4.6, 1.8])
    with measure:
        spec = measures.pick_one(f"{key}.measure", default)
    with aspect:
        return source, spec, measures.aspect(f"{key}.aspect")
