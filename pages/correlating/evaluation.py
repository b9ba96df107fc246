"""The CESSM page's local evaluation."""

from typing import Any

import pandas as pd
import streamlit as st

import gosim_core as gosim
from gosim_core.cessm.evaluation import LINE_UP, CessmEvaluation
from gosim_core.cessm.families import FamiliesNeeded
from gosim_core.cessm.references import default_references, numeric_columns, sequence_among
from gosim_core.cessm.server import SERVER_SOURCE, is_cessm_2008
from gosim_core.io.pairs import read_pair_table
from gosim_core.io.source import Upload
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.recipe import Call, Command
from pages.shared import charts, downloads, fetching, inputs, jobs, measures, text
from pages.shared.reproduce import reproduce_panel

KEY = "cessm"
PANEL = "Measures, aspects and references"
TOP, PUBLISHED, OWN = "Most annotated proteins", "Published set", "Your pairs"
METHOD = (
    "Scores were compared with reference similarities by Pearson's and Spearman's correlation, as in CESSM "
    "(Pesquita et al. 2009)."
)
TOP_METHOD = (
    " The pairs were those of the most annotated proteins with a Pfam family and terms in all three aspects, "
    "and regulates edges were followed (Alvarez et al. 2011)."
)
REFERENCE_HELP = {
    "ECC": "enzyme class: how many leading fields of the EC numbers agree, 0 to 4",
    "Pfam": "shared Pfam families over their union",
    "SeqSim": "sequence similarity",
}
TEST_COLUMNS = {
    "difference": ("Difference", "The first measure's figure minus the second's.", "%.4f"),
    "p": (
        "p",
        "Under 0.05 is significant. Steiger's test for a correlation, else 1,000 resamples of the pairs.",
        "%.2g",
    ),
    "p_independent": (
        "p (Fisher)",
        "Fisher's z, which ignores that both measures score the same pairs.",
        "%.2g",
    ),
    "low": ("95% from", "The low end of the resampled interval for the difference.", "%.4f"),
    "high": ("to", "The high end of the resampled interval for the difference.", "%.4f"),
}


def show(data: Dataset) -> None:
    st.session_state.setdefault(f"{KEY}.from", TOP)
    way = st.segmented_control(
        "Pairs",
        [TOP, PUBLISHED, OWN],
        key=f"{KEY}.from",
        required=True,
        label_visibility="collapsed",
        persist_state="session",
    )
    arguments: list[Upload] = []
    options: dict[str, Any] = {}
    if way == TOP:
        st.caption(
            "The spgk paper's test: all pairs of the most annotated proteins, against their Pfam families. "
            "For sequence and enzyme similarity, choose the published set."
        )
    elif way == PUBLISHED:
        fetched = fetching.published_set(["cessm-2008", "kgsim-yeast"], f"{KEY}.set")
        if fetched is None or fetched.references is None:
            return
        arguments = [fetching.as_upload(fetched.references)]
    else:
        st.caption(
            "Further columns of numbers are the references. Without any, Pfam and EC numbers supply them."
        )
        given = inputs.pairs(f"{KEY}.pairs", data)
        arguments, options["columns"] = [given.source], given.columns

    with st.expander(PANEL, icon=":material/tune:"):
        specs, aspects = measures.pick_many(f"{KEY}.measures", LINE_UP), measures.aspects(f"{KEY}.aspects")
        if arguments:
            pairs, chosen = _references(arguments[0], options.get("columns"))
            options |= chosen
        else:
            options["top"] = top = st.number_input(
                "Proteins", 10, 1000, 100, 50, key=f"{KEY}.top", width=200, persist_state="session"
            )
            pairs = top * (top - 1) // 2
        options["families"] = inputs.upload(
            "Pfam families or EC numbers by gene",
            f"{KEY}.families",
            help="Any table with a column of genes, such as a UniProt export. A human one is bundled.",
        )
    name, command = ("cessm_evaluate", "evaluate") if arguments else ("pfam_test", "pfam-test")
    call = Call(name, *arguments, measures=specs, aspect=aspects, **options)
    options["reference"] = options.pop("references", None)
    options["columns"] = ",".join(options.get("columns") or []) or None
    shell = Command(f"cessm {command}", *arguments, measure=specs, aspect=aspects, **options)
    jobs.check_size(shell, pairs=pairs * len(specs) * len(aspects))
    try:
        result = jobs.run("Evaluating", getattr(gosim, name), data, *arguments, **call.options)
    except FamiliesNeeded as cause:
        st.info(f"{text.escape(cause)} Upload it under *{PANEL}*, or choose *{PUBLISHED}*.")
        return

    st.markdown(text.escape(result.summary))
    _views(result)
    text.releases(data)
    reproduce_panel(data, result, call, shell, method=METHOD + TOP_METHOD * (way == TOP))


def _references(source: Upload, columns: list[str] | None) -> tuple[int, dict[str, Any]]:
    """How many pairs the table has, and the choices among its columns that differ from the defaults."""
    pairs, names, default = jobs.run(f"Reading {source.name}", _survey, source, columns)
    if not names:
        return pairs, {}
    left, right = st.columns([2, 1])
    key = f"{KEY}.{source.sha256}.{columns}"
    chosen = left.multiselect("Reference columns", names, default, key=f"{key}.references") or default
    found = sequence_among(chosen)
    sequence = right.selectbox(
        "Sequence similarity, for resolution",
        chosen,
        None,
        placeholder=found or "None",
        key=f"{key}.sequence",
    )
    return pairs, {"references": chosen if chosen != default else None, "sequence": sequence}


def _survey(source: Upload, columns: list[str] | None) -> tuple[int, list[str], list[str]]:
    frame = read_pair_table(source, columns=columns)
    names = list(numeric_columns(frame))
    return len(frame), names, default_references(names, is_cessm_2008(frame))


def _views(result: CessmEvaluation) -> None:
    names = ["Pearson", "Spearman", "Binned curve", "Test two measures"]
    *figure_tabs, test_tab = st.tabs(names, key=f"{KEY}.view", on_change="rerun")
    if test_tab.open:
        with test_tab:
            _test(result)
    for kind, tab in zip(("pearson", "spearman", "curve"), figure_tabs, strict=True):
        if tab.open:
            with tab:
                _figure_and_table(result, kind)


def _figure_and_table(result: CessmEvaluation, kind: str) -> None:
    names, reference = list(result.references.values), None
    if kind == "curve" and len(names) > 1:
        usual = names.index(result.references.sequence or names[-1])
        reference = st.selectbox("Against", names, usual, key=f"{KEY}.curve.{names}", width=240)
    figure = jobs.run("Drawing", result.plot, kind=kind, reference=reference)
    charts.show(figure, f"{KEY}.{kind}")
    if kind == "curve":
        st.caption(
            "Pairs are sorted by the reference and cut into about 100 equal bins. A steady rise is good."
        )
    elif result.server is not None and kind == "pearson":
        st.caption(
            f"Open marks: {text.escape(SERVER_SOURCE)} "
            "The spgk paper's resolution, and the server's for simGIC and simUI, compare with the top bin."
        )
    _table(result.table, names, "spearman" if kind == "spearman" else "pearson")
    with st.container(horizontal=True):
        downloads.table(result.curve if kind == "curve" else result.table, f"cessm-{kind}")
        downloads.figure(figure, f"cessm-{kind}")
    if result.server is not None:
        with st.expander("The server's figures for its 11 measures"):
            _table(result.server, list(result.server.columns[2:-1]), "pearson", server=True)


def _table(table: pd.DataFrame, references: list[str], statistic: str, *, server: bool = False) -> None:
    def number(label: str, help: str) -> Any:
        return st.column_config.NumberColumn(label, help=help, format="%.3f")

    config: dict[str, Any] = {
        "aspect": "Aspect",
        "measure": "Measure",
        "pairs": st.column_config.NumberColumn("Pairs", format="%,d"),
    }
    for name in references:
        help = f"{statistic.capitalize()}'s correlation with {REFERENCE_HELP.get(name, 'this column')}."
        config[name + "_spearman" * (statistic == "spearman")] = number(name, help)
    spread = "The highest mean score minus the lowest, over bins of rising sequence similarity."
    config["resolution"] = number(
        "Resolution",
        "As the server printed it. For simGIC and simUI it is the top bin." if server else spread,
    )
    config["top_bin"] = number(
        "Top bin", "The highest bin's mean alone, which the spgk paper calls resolution."
    )
    st.dataframe(
        table,
        hide_index=True,
        column_order=[name for name in config if name in table],
        column_config=config,
        placeholder="",
        height="content" if len(table) < 20 else "auto",
    )


def _test(result: CessmEvaluation) -> None:
    if len(result.measures) < 2:
        st.info("Choose a second measure to compare with.")
        return
    with st.container(horizontal=True):
        a = st.selectbox("First measure", result.measures, key=f"{KEY}.first", width=300)
        b = st.selectbox(
            "Second measure", [name for name in result.measures if name != a], key=f"{KEY}.second", width=300
        )
    tests = jobs.run("Testing", CessmEvaluation.compare, result, a, b)
    config: dict[str, Any] = {
        "aspect": "Aspect",
        "statistic": "Figure",
        "a": st.column_config.NumberColumn(a, format="%.4f"),
        "b": st.column_config.NumberColumn(b, format="%.4f"),
        **{
            name: st.column_config.NumberColumn(label, help=help, format=form)
            for name, (label, help, form) in TEST_COLUMNS.items()
            if tests[name].notna().any()
        },
    }
    st.dataframe(
        tests,
        hide_index=True,
        column_order=list(config),
        column_config=config,
        placeholder="",
        height="content",
    )
    st.caption(
        "Two-sided tests. They take pairs as independent, though pairs share proteins, so p errs small."
    )
    downloads.table(tests, "cessm-tests")
