"""What a visitor has chosen. It holds across pages and is never seen by another visitor."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from gosim_core.server.datasets import Offered, offered_in
from gosim_core.server.preparation import example

if TYPE_CHECKING:
    from gosim_core.measures.spec import Spec
    from gosim_core.model.dataset import Dataset
    from pages.shared.inputs import Given

EXAMPLE_NAME = "Bundled example (human, 2019)"


def dataset() -> "Dataset":
    return example() if is_example() else st.session_state["state.dataset"][0]


def dataset_name() -> str:
    return EXAMPLE_NAME if is_example() else st.session_state["state.dataset"][1]


def is_example() -> bool:
    return "state.dataset" not in st.session_state


def set_dataset(data: "Dataset", name: str) -> None:
    st.session_state["state.dataset"] = data, name


def use_example() -> None:
    st.session_state.pop("state.dataset", None)


def offered() -> dict[str, Offered]:
    folder = os.environ.get("GOSIM_DATASETS")
    return offered_in(Path(folder)) if folder else {}


def adopted() -> dict[str, "Spec"]:
    """The measures whose parameters the visitor has set, by name."""
    return st.session_state.setdefault("state.specs", {})


def adopt(chosen: "Spec") -> None:
    adopted()[chosen.measure.name] = chosen


def spec(name: str) -> "Spec":
    from gosim_core.measures.registry import parse_spec  # the start page does without the kernels

    return adopted().get(name) or parse_spec(name)


def current_pairs() -> "Given | None":
    """The pair list that the visitor last pasted or uploaded."""
    return st.session_state.get("state.pairs")


def set_current_pairs(given: "Given") -> None:
    st.session_state["state.pairs"] = given
