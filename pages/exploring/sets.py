"""Test gene sets against chance, and compare them with each other."""

import streamlit as st

import gosim_core as gosim
from gosim_core.explore.examples import example_sets
from gosim_core.explore.gene_sets import pool_factor
from gosim_core.io.gene_lists import read_gene_sets
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.recipe import Call, Command
from gosim_core.results import Result
from pages.exploring.choices import input_and_measure
from pages.shared import charts, downloads, inputs, jobs, text
from pages.shared.reproduce import reproduce_panel

KEY = "explore.sets"
QUESTIONS = {"coherence": "Is each set coherent?", "compare_sets": "How alike are the sets?"}
METHODS = {
    "coherence": "The mean score of all pairs within a set was compared with that of 999 random sets of the "
    "same size, whose genes had similar numbers of annotations. P-values were adjusted by Benjamini and "
    "Hochberg's method.",
    "compare_sets": "Two sets were compared by each gene's best score in the other set, averaged over the "
    "genes of either set and then over the two directions.",
}
_HELP = {
    "genes": "The set's genes that have a term in this aspect.",
    "mean_score": "The mean score of all pairs of genes within the set.",
    "expected": "The same for random sets with similar annotation counts.",
    "z": "How many standard deviations the set lies above the random sets.",
    "p": "The share of random sets that score as high. With 999 of them, 0.001 is the smallest possible.",
    "q": "p, adjusted for testing many sets (false discovery rate).",
    "similarity": "Each gene's best score in the other set, averaged.",
    "shared_genes": "Genes in both sets. They match themselves, which raises the similarity.",
}


def show(data: Dataset) -> None:
    place, spec, aspect = input_and_measure(KEY, "hvsm")
    examples = jobs.run("Choosing genes", example_sets, data)
    with place:
        given = inputs.read(
            f"{KEY}.sets",
            "Gene sets",
            read_gene_sets,
            example="\n".join("\t".join([name, "example", *genes]) for name, genes in examples.items()),
            file_name="sets.gmt",
            help="One list of genes, or several in GMT format: on each line a name, a description and the "
            "genes, with tabs between.",
        )
    names = [gene for genes in given.value.values() for gene in genes]
    inputs.unmatched(data, names, KEY)
    call = "coherence"
    if len(given.value) > 1:
        call = str(
            st.segmented_control(
                "Question",
                list(QUESTIONS),
                default=call,
                format_func=QUESTIONS.__getitem__,
                required=True,
                help="A set is coherent if its genes are more alike than those of random sets.",
                key=f"{KEY}.question",
                persist_state="session",
            )
        )
    name = call.replace("_", "-")
    command = Command(name, given.source, measure=spec, aspect=aspect)
    pools = sum((len(genes) * pool_factor(len(genes))) ** 2 for genes in given.value.values())
    cells = pools if call == "coherence" else len(names) * len(set(names))
    jobs.check_size(command, cells=cells)
    result = jobs.run("Scoring sets", getattr(gosim, call), data, given.value, spec, aspect=aspect)

    st.markdown(text.escape(result.summary))
    figure = jobs.run("Drawing", Result.plot, result)
    charts.show(figure, f"{KEY}.{call}")
    config = {name: st.column_config.NumberColumn(help=help) for name, help in _HELP.items()}
    st.dataframe(result.table, hide_index=True, placeholder="", column_config=config)
    with st.container(horizontal=True):
        downloads.table(result.table, name)
        downloads.figure(figure, name)
    text.releases(data)
    reproduce_panel(
        data,
        result,
        Call(call, given.source, spec, aspect=aspect),
        command,
        method=METHODS[call],
        key=KEY,
    )
