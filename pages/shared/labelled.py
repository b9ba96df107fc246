"""The labelled pairs of a page, and the protocol under which they are used."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

import gosim_core as gosim
from gosim_core.evaluation.negatives import SAMPLINGS
from gosim_core.evaluation.protocol import MISSING, PROTOCOLS, describe
from gosim_core.io.pairs import read_pairs
from gosim_core.io.source import Upload
from gosim_core.model.dataset import Dataset
from gosim_core.model.ontology import ASPECTS
from gosim_core.reproduce.recipe import Call, Command, leaves
from gosim_core.results import Provenance
from pages.shared import inputs, jobs, text
from pages.shared.fetching import as_upload, published_set

KEY = "labelled"  # the same on every page, so that the choice holds across them
_CONTROLS = ("from", "protocol", "sampling", "missing", "seed", "text", "per_aspect", "published.name")
PUBLISHED = "Published set"
AUC = "AUC is the chance that an interacting pair scores above another pair: 0.5 is guessing, 1 is perfect."
GLOSSARY = (
    f"{AUC} Degree-matched negatives are made of the positives' own genes, so that being well studied is no "
    "clue. combine=max scores two genes by their most similar pair of terms."
)
_REVERSED_BELOW = 0.4  # AUC; guessing gives 0.5
_FORMAT = (
    "One pair a line: two gene symbols or ids, then 1 (they interact) or 0. Without labels, all interact."
)
_PROTOCOL_HELP = (
    "**Controlled** drops the annotations that record interactions (evidence IPI, and protein binding), "
    "which give the answer away, as well as self-pairs and repeated pairs. "
    "**Published** keeps them, as the papers did."
)
_NEGATIVES = {
    "given": "As given; if there are none, uniform",
    "uniform": "Uniform",
    "degree-matched": "Degree-matched",
}
_NEGATIVES_HELP = (
    "Pairs taken not to interact. **Uniform** draws any two annotated genes. **Degree-matched** "
    "draws each gene as often as it occurs among the positives, so that being well studied is no clue."
)


@dataclass(frozen=True)
class LabelledInput:
    arguments: dict[str, Any]  # keywords for `Design`, `gosim.evaluate` and the like
    pairs: int  # about how many are scored per aspect

    def aspects(self, wanted: list[str]) -> list[str]:
        """Those of `wanted` that have a list of pairs."""
        lists = self.arguments["labelled"]
        listed = [aspect for aspect in wanted if not isinstance(lists, dict) or aspect in lists]
        if not listed:
            raise gosim.GosimError(f"There is no list of pairs for {', '.join(wanted)}.")
        return listed

    def call(self, name: str, **options: Any) -> Call:
        return Call(name, **self.arguments, **options)

    def command(self, name: str, **options: Any) -> Command:
        arguments = dict(self.arguments)
        lists, columns = arguments.pop("labelled"), arguments.pop("columns", None)
        return Command(
            name, *filter(None, [lists]), **arguments, columns=columns and ",".join(columns), **options
        )

    def check_size(self, command: Command, data: Dataset, *, pairs: int = 0, cells: int = 0) -> None:
        """Refuse a job that scores every pair this many times, as pair lists or as cells of a grid."""
        jobs.check_size(command, data=data, pairs=pairs * self.pairs, cells=cells * self.pairs)


def labelled_input(data: Dataset, page: str) -> LabelledInput:
    """Draw the widgets. The page stops until there are pairs."""
    if st.session_state.get(f"{KEY}.page") != page:
        _carry_over(page)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        way = _choice(
            "Interactions", [inputs.EXAMPLE, inputs.PASTE, inputs.UPLOAD, PUBLISHED], "from", _FORMAT
        )
        protocol = _choice("Protocol", list(PROTOCOLS), "protocol", _PROTOCOL_HELP)
        with st.popover("Negatives and options", icon=":material/settings:"):
            options = _options()
    sources = {inputs.PASTE: _pasted, inputs.UPLOAD: _uploaded, PUBLISHED: _published}
    lists = sources[way]() if way in sources else {"labelled": None}
    pairs = _own_interactions(data) if lists["labelled"] is None else _check_lists(data, lists)
    return LabelledInput({**lists, "protocol": protocol, **options}, pairs)


def _carry_over(page: str) -> None:
    """Streamlit hands a control's value to its twin on the next page only after that page has run."""
    for key in (f"{KEY}.{name}" for name in _CONTROLS):
        if key in st.session_state:
            st.session_state[key] = st.session_state[key]
    st.session_state[f"{KEY}.page"] = page
    st.session_state[f"{KEY}.folded"] = st.session_state.get(f"{KEY}.had_files", False)


def _choice(label: str, options: list[str], name: str, help: str) -> Any:
    key = f"{KEY}.{name}"
    st.session_state.setdefault(key, options[0])
    return st.segmented_control(
        label, options, format_func=str.capitalize, key=key, required=True, help=help, persist_state="session"
    )


def _options() -> dict[str, Any]:
    """Only what differs from the defaults, which keeps the reproduced lines short."""
    sampling = st.radio(
        "Negatives",
        list(_NEGATIVES),
        format_func=_NEGATIVES.__getitem__,
        key=f"{KEY}.sampling",
        help=_NEGATIVES_HELP,
        persist_state="session",
    )
    missing = st.radio(
        "Pairs that cannot be scored",
        MISSING,
        format_func={"drop": "Leave them out", "lowest": "Rank them last"}.__getitem__,
        key=f"{KEY}.missing",
        persist_state="session",
    )
    seed = st.number_input("Random seed", min_value=0, key=f"{KEY}.seed", persist_state="session")
    options = {
        "negatives": sampling in SAMPLINGS and sampling,
        "missing": missing != MISSING[0] and missing,
        "seed": seed,
        "exclude": inputs.upload("Other known interactions, never drawn as negatives", f"{KEY}.exclude"),
    }
    return {name: value for name, value in options.items() if value}


def _own_interactions(data: Dataset) -> int:
    count = len(jobs.run("Finding interactions", gosim.interactions, data))
    if not count:
        st.info(
            "The loaded annotations record too few interactions for an example. Choose Paste or Upload above."
        )
        st.stop()
    st.caption(f"{count:,} interactions that the loaded annotations record with three or more references.")
    return 2 * count


def _pasted() -> dict[str, Any]:
    hint = "TP53 MDM2 1\nBRCA1 BARD1 1\nTP53 ALB 0"
    typed = st.text_area("Labelled pairs", key=f"{KEY}.text", placeholder=hint, persist_state="session")
    if not typed.strip():
        st.caption(f"{_FORMAT} Then click outside the box.")
        st.stop()
    return {"labelled": Upload("pairs.tsv", typed.encode())}


def _uploaded() -> dict[str, Any]:
    """Files that came from another page are folded away, or their boxes would fill the screen."""
    folded = st.session_state[f"{KEY}.folded"]
    with st.expander("Change the files", icon=":material/upload_file:") if folded else st.container():
        lists = _files()
    st.session_state[f"{KEY}.had_files"] = bool(lists["labelled"])
    if not lists["labelled"]:
        st.caption(_FORMAT)
        st.stop()
    if folded:
        st.caption(text.escape(f"Using {', '.join(file.name for file in leaves(lists) if file)}"))
    roles = ["First gene", "Second gene", "Label (optional)"]
    lists["columns"] = inputs.columns(next(leaves(lists["labelled"])), roles, KEY, required=2)
    return {name: value for name, value in lists.items() if value}


def _files() -> dict[str, Any]:
    labels = {
        "labelled": "Labelled pairs, or positives alone",
        "negatives": "Negatives, if in a file of their own",
    }
    lists: dict[str, Any] = {}
    if st.toggle("A separate list for each aspect", key=f"{KEY}.per_aspect", persist_state="session"):
        for (name, label), column in zip(labels.items(), st.columns(2), strict=True):
            with column:
                files = {
                    aspect: inputs.upload(f"{aspect}: {label}", f"{KEY}.{name}.{aspect}")
                    for aspect in ASPECTS
                }
            lists[name] = {aspect: file for aspect, file in files.items() if file}
    else:
        for (name, label), column in zip(labels.items(), st.columns(2), strict=True):
            with column:
                lists[name] = inputs.upload(label, f"{KEY}.{name}")
    return lists


def _published() -> dict[str, Any]:
    fetched = published_set(["jain-bader-yeast", "jain-bader-human", "kgsim-yeast"], f"{KEY}.published")
    if fetched is None:
        st.stop()
    lists = {"labelled": fetched.labelled, "negatives": fetched.negatives}
    return {name: _as_uploads(paths) for name, paths in lists.items() if paths}


def _as_uploads(paths: dict[str, Path] | Path) -> Any:
    if isinstance(paths, Path):
        return as_upload(paths)
    return {aspect: _as_uploads(path) for aspect, path in paths.items()}


def _check_lists(data: Dataset, lists: dict[str, Any]) -> int:
    longest, names = jobs.run("Reading pairs", _survey, lists)
    inputs.unmatched(data, names, KEY)
    return 2 * longest


def _survey(lists: dict[str, Any]) -> tuple[int, pd.Series]:
    columns = lists.get("columns")
    files = [file for file in leaves(lists) if isinstance(file, Upload)]
    frames = [read_pairs(file, columns=columns and columns[:2]) for file in files]
    names = pd.concat([frame[column] for frame in frames for column in ("gene_a", "gene_b")])
    return max(map(len, frames)), names.drop_duplicates(ignore_index=True)


def warn_if_reversed(table: pd.DataFrame) -> None:
    """Files that changed places give a result that looks like any other."""
    usual = table.groupby("aspect", observed=True)["auc"].median()
    if aspects := [aspect for aspect in ASPECTS if usual.get(aspect, 1) < _REVERSED_BELOW]:
        st.warning(
            f"In {', '.join(aspects)} the positives score lower than the negatives. "
            "Have the two files, or the labels, changed places?",
            icon=":material/warning:",
        )


def show_counts(counts: pd.DataFrame, record: Provenance) -> None:
    """What became of the pairs, under a result."""
    used = counts[counts["step"] == "used"]
    sizes = "; ".join(f"{row.aspect} {row.positives:,} + {row.negatives:,}" for row in used.itertuples())
    with st.expander(f"Positives + negatives used: {sizes}", icon=":material/filter_alt:"):
        st.markdown(text.escape(describe(record["settings"])))
        st.dataframe(counts, hide_index=True, width="content")
