"""Which measure best tells interacting pairs from others."""

from typing import Any

import pandas as pd
import streamlit as st

import gosim_core as gosim
from gosim_core.evaluation.benchmark import LINE_UP
from gosim_core.evaluation.protocol import describe
from gosim_core.evaluation.verdict import verdicts
from gosim_core.results import Result
from pages.shared import charts, downloads, jobs, labelled, measures, state, text
from pages.shared.reproduce import reproduce_panel

RESAMPLES = 1000
FIGURES = {"ROC curves": "roc", "Precision-recall": "precision-recall", "AUC and study bias": "auc"}
CONDITIONS = "Both protocols, with and without IEA"
IEA = "annotations that were inferred electronically (IEA), with no curator's check,"
METHOD = (
    "Measures were compared by the area under the ROC curve, with 95% intervals and paired tests after "
    "DeLong et al. (1988), beside a baseline that counts annotations, and again on degree-matched negatives."
)
RESAMPLED = (
    "The end of a 95% interval that resamples proteins. It allows for pairs that share one, and errs wide."
)
COLUMNS = {
    "auc": ("AUC", labelled.AUC),
    "auc_low": ("95% from", "The low end of DeLong's 95% interval for the AUC."),
    "auc_high": ("to", "The high end of DeLong's 95% interval for the AUC."),
    "auc_low_proteins": ("Resampled from", RESAMPLED),
    "auc_high_proteins": ("to", RESAMPLED),
    "p_vs_best": (
        "p vs best",
        "DeLong's paired test against the aspect's best measure. Under 0.05 is significant.",
    ),
    "auc_degree_matched": (
        "Matched AUC",
        "The AUC on degree-matched negatives, made of the positives' own genes, "
        "so that being well studied is no clue.",
    ),
    "average_precision": ("Avg. precision", "The area under the precision-recall curve."),
    "best_f1": ("Best F1", "The best balance of precision and recall that any threshold gives."),
    "threshold": ("Threshold", "Calling pairs with this score or more interacting gives the best F1."),
    "coverage": ("Coverage", "The share of pairs in which both genes have terms in the aspect."),
}
FORMATS = {"p_vs_best": "%.2g", "coverage": "percent"}


def show_table(table: pd.DataFrame) -> None:
    config = {
        name: st.column_config.NumberColumn(label, help=help, format=FORMATS.get(name, "%.3f"))
        for name, (label, help) in COLUMNS.items()
    }
    order = [name for name in ("protocol", "iea", "aspect", "measure", *COLUMNS) if name in table]
    st.dataframe(
        table.sort_values(["aspect", "auc"], ascending=[True, False]),
        hide_index=True,
        column_order=order,
        column_config={
            "protocol": "Protocol",
            "iea": st.column_config.CheckboxColumn("IEA", help=f"Whether {IEA} were used."),
            "aspect": "Aspect",
            "measure": "Measure",
            **config,
        },
        placeholder="",
        height=min(len(table) + 1, 13) * 35 + 3,
    )


st.title("Benchmark")
data = state.dataset()
given = labelled.labelled_input(data, "benchmark")
with st.expander("Measures, aspects and evidence", icon=":material/tune:"):
    specs = measures.pick_many("benchmark.measures", LINE_UP)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        aspects = given.aspects(measures.aspects("benchmark.aspects"))
        iea_help = f"If on, {IEA} are left out."
        if st.toggle("Without IEA", key="benchmark.no_iea", help=iea_help, persist_state="session"):
            data = data.filtered(exclude_evidence=[*data.filters.exclude_evidence, "IEA"])
        resample_help = "Add a wider interval, which allows for pairs that share a protein."
        resample = st.toggle(
            "Resample proteins", key="benchmark.resample", help=resample_help, persist_state="session"
        )

options: dict[str, Any] = {"aspect": aspects, **({"resamples": RESAMPLES} if resample else {})}
scorings = 2 * (len(specs) + 1) * len(aspects)
call = given.call("evaluate", measures=specs, **options)
command = given.command("evaluate", measure=specs, **options)
given.check_size(command, data, pairs=scorings)
result = jobs.run("Comparing measures", gosim.evaluate, data, measures=specs, **given.arguments, **options)
labelled.warn_if_reversed(result.table)
findings = (map(text.escape, verdict.partition(". ")[::2]) for verdict in verdicts(result.table))
st.markdown("\n".join(f"- **{advice}**{'.' * bool(reasons)} {reasons}" for advice, reasons in findings))
st.caption(labelled.GLOSSARY)
if any(spec.given and spec == state.adopted().get(spec.measure.name) for spec in specs):
    st.caption("If you chose a measure's parameters on these same pairs, its AUC here is optimistic.")

*figure_tabs, conditions_tab = st.tabs([*FIGURES, CONDITIONS], key="benchmark.view", on_change="rerun")
shown: Result = result
for kind, tab in zip(FIGURES.values(), figure_tabs, strict=True):
    if tab.open:
        with tab:
            figure = jobs.run("Drawing", result.plot, kind=kind)
            charts.show(figure, f"benchmark.{kind}")
method = f"{METHOD} {describe(result.provenance['settings'])}"
if conditions_tab.open:
    with conditions_tab:
        del call.options["protocol"], command.options["protocol"]
        call.name, command.options["all_protocols"] = "compare_protocols", True
        method = (
            f"{METHOD} This was done with and without IEA, and with and without the records of interactions."
        )
        given.check_size(command, data, pairs=4 * scorings)
        shown = jobs.run("Comparing protocols", gosim.compare_protocols, data, **call.options)
        figure = jobs.run("Drawing", shown.plot)
        charts.show(figure, "benchmark.conditions")
        st.caption("  \n".join(map(text.escape, shown.summary.splitlines())))

show_table(shown.table)
with st.container(horizontal=True):
    downloads.table(shown.table, "benchmark")
    downloads.figure(figure, "benchmark")
text.releases(data)
labelled.show_counts(result.counts, result.provenance)
reproduce_panel(data, shown, call, command, method=method)
