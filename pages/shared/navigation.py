"""The pages, and the ways from one to another."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import streamlit as st

if TYPE_CHECKING:
    import pandas as pd

    from gosim_core.measures.spec import Spec

_CLICKABLE_ROWS = 100_000


class Entry(NamedTuple):
    section: str
    title: str
    icon: str
    purpose: str = ""


PAGES = {
    "start": Entry("", "Start", "home"),
    "data": Entry("", "Data", "database", "Load your organism's annotations, or fetch the current release."),
    "score": Entry(
        "Compare genes", "Score", "calculate", "How alike are these pairs of genes, or of term sets?"
    ),
    "explain": Entry(
        "Compare genes", "Explain", "account_tree", "Why are two genes alike? Is their score high?"
    ),
    "explore": Entry(
        "Compare genes", "Explore", "hub", "Cluster a list of genes or terms, or rank the genome."
    ),
    "benchmark": Entry(
        "Judge measures", "Benchmark", "leaderboard", "Which measure best finds my interactions?"
    ),
    "grid": Entry(
        "Judge measures", "Grid search", "grid_on", "Which weights work best? A heatmap of their AUC."
    ),
    "combined": Entry("Judge measures", "Combined score", "merge", "Learn one score from several measures."),
    "cessm": Entry(
        "Judge measures", "CESSM", "biotech", "Do scores follow sequence, domain and enzyme class?"
    ),
}


class PairRequest(NamedTuple):
    a: str
    b: str
    spec: "Spec"
    aspect: str


def script(name: str) -> Path:
    return Path(__file__).parents[1] / f"{name}.py"


def menu() -> Any:
    """Draw the menu, and give the page that is asked for."""
    sections: dict[str, list[Any]] = {}
    for name, entry in PAGES.items():
        page = st.Page(
            script(name), title=entry.title, icon=f":material/{entry.icon}:", default=name == "start"
        )
        sections.setdefault(entry.section, []).append(page)
    return st.navigation(sections, expanded=True)


def go(name: str) -> None:
    st.switch_page(script(name))


def link(name: str, label: str | None = None) -> None:
    st.page_link(script(name), label=label, icon=f":material/{PAGES[name].icon}:")


def explain_pair(a: str, b: str, spec: "Spec | str", aspect: str) -> None:
    from gosim_core.measures.registry import parse_spec

    st.session_state["navigation.pair"] = PairRequest(a, b, parse_spec(spec), aspect)
    go("explain")


def requested_pair() -> PairRequest | None:
    """The pair that was clicked on another page. It is given once."""
    return st.session_state.pop("navigation.pair", None)


def pair_table(
    frame: "pd.DataFrame",
    key: str,
    *,
    spec: "Spec | str | None" = None,
    aspect: str | None = None,
    genes: tuple[str, str] = ("gene_a", "gene_b"),
    column_config: dict[str, Any] | None = None,
) -> None:
    """A sortable table whose rows lead to Explain, with their own measure and aspect unless given here."""
    config: dict[str, Any] = {
        name: st.column_config.NumberColumn(format="%.4f") for name in frame.select_dtypes("floating")
    }
    config |= column_config or {}
    if len(frame) > _CLICKABLE_ROWS:  # the server sorts it, and sends only the rows in view
        st.dataframe(frame, hide_index=True, placeholder="", column_config=config, lazy=True)
        return
    config["explain"] = st.column_config.ButtonColumn("", width=80, type="tertiary", pinned=True, key=key)
    st.dataframe(
        frame.assign(explain="Explain"),
        hide_index=True,
        placeholder="",
        column_order=["explain", *frame.columns],
        column_config=config,
    )
    if click := st.session_state.get(key):
        row = frame.iloc[click["row"]]
        explain_pair(row[genes[0]], row[genes[1]], spec or row["measure"], aspect or row["aspect"])
