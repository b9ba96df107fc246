"""Choose the ontology and annotations, filter them, and see what was kept."""

import streamlit as st

import gosim_core as gosim
from gosim_core.io.gene_lists import read_genes
from gosim_core.io.source import Upload
from gosim_core.matching import MATCHED, match_summary
from gosim_core.model.dataset import Dataset
from gosim_core.model.report import Report
from gosim_core.reproduce.recipe import Call, Command
from pages.shared import datasets, downloads, inputs, jobs, measures, state, text
from pages.shared.filters import filter_widgets
from pages.shared.reproduce import reproduce_panel

NAMES_HELP = "Gene symbols or ids, separated by new lines, spaces or commas."


def show_report(report: Report) -> None:
    for warning in report.warnings:
        st.warning(text.escape(warning), icon=":material/warning:")
    release, rows, *aspects = st.columns([4, 4, 3, 3, 3])
    release.metric("GO release", report.ontology.release or "not stated")
    rows.metric(f"Rows kept, of {report.rows_read:,}", f"{report.rows_kept:,}")
    for column, (aspect, genes) in zip(aspects, report.genes.items(), strict=True):
        about = f"{measures.ASPECT_NAMES[aspect]}: {report.terms[aspect]:,} terms. Other genes get no score."
        column.metric(f"Genes with {aspect} terms", f"{genes:,}", help=about)
    if report.reasons:
        st.dataframe(
            report.table,
            hide_index=True,
            column_order=["rows", "action", "reason", "meaning", "examples"],
            column_config={"rows": st.column_config.NumberColumn(format="localized")},
        )
    st.caption(text.escape("\n".join([*report.files, *report.remarks])))
    downloads.file("Download report", f"{report}\n".encode(), "load-report.txt")


def example_names(data: Dataset) -> list[str]:
    """Names that show each way of matching, and of failing to."""
    if "TP53" in data.genes.symbols:
        return ["TP53", "UniProtKB:P38398", "Q00987-2", "egfr", "HER2", "ALDOA", "BRAC2", "2-Sep"]
    return data.genes.names[:: len(data.genes) // 5 + 1]


def show_matches(data: Dataset, names: list[str], source: Upload) -> None:
    matches = jobs.run("Matching names", gosim.match_genes, data, names)
    st.write(text.escape(match_summary(data, matches)))
    problems = matches[matches["status"] != MATCHED]
    st.dataframe(
        matches.sort_values("status", key=lambda status: status == MATCHED, kind="stable"),
        hide_index=True,
        column_config={
            "matched_by": "matched by",
            "candidates": st.column_config.TextColumn(
                width="large",
                help="The genes that an ambiguous name fits, or names spelt like a missing one.",
            ),
        },
    )
    with st.container(horizontal=True):
        if len(problems):
            downloads.table(problems, "unmatched", label="Download unmatched names")
        downloads.table(matches, "matches", label="Download all")
    reproduce_panel(data, matches, Call("match_genes", source), Command("check", source))


st.title("Data")
st.caption("The ontology, annotations and filters chosen here hold on every page.")
datasets.choose()

data = state.dataset()
st.subheader(text.escape(f"In use: {state.dataset_name()}"), anchor=False)
filter_widgets(data)
show_report(data.report)

if len(data.genes):
    st.subheader("Do your gene names match?", anchor=False)
    datasets.id_map_widget()
    sample = "\n".join(example_names(data))
    given = inputs.read(
        "data.names", "Genes", read_genes, example=sample, file_name="genes.txt", help=NAMES_HELP
    )
    show_matches(data, given.value, given.source)
