"""Why two genes are alike, and whether their score is high."""

import re

import pandas as pd
import streamlit as st

import gosim_core as gosim
from gosim_core.explanation.pair import RANDOM_PAIRS, Explanation, percent
from gosim_core.explanation.parts import MATCHES, SHARED, VECTORS
from gosim_core.explanation.subgraph import DIRECT
from gosim_core.explore.examples import example_pair
from gosim_core.measures.registry import MEASURES
from gosim_core.model.dataset import Dataset
from gosim_core.plots import explain as plots
from gosim_core.plots.term_graph import FEWEST_TERMS, TERMS, draw_graph
from gosim_core.reproduce.recipe import Call, Command
from pages.shared import charts, downloads, jobs, measures, navigation, state, text
from pages.shared.reproduce import reproduce_panel

MOST_SUGGESTIONS = 60_000
NAME_WIDTH = 220  # pixels
PARTS = {
    VECTORS: "Each gene is a vector with a value per GO term: 1 for its own terms, less for terms just above "
    "them or just below terms of both genes. Terms with a value in both vectors make up the score.",
    MATCHES: "Terms of one gene are matched with terms of the other. Two terms are alike through their "
    "common ancestor.",
    SHARED: "The score is made up of the terms that both genes have.",
}
HELP = {
    "evidence": "How the annotation is known. Experiments: EXP, IDA, IPI, IMP, IGI, IEP, and codes in H for "
    "high throughput. Phylogeny: IBA. Sequence: ISS and its kin. Statements: TAS, NAS, IC. Automatic, "
    "unreviewed: IEA.",
    "origin": "Why the term has a value: the gene's own term, a parent or grandparent of one, or a child of "
    "terms of both genes. x2 means twice.",
    "in": "Direct: the gene is annotated to this term. Inherited: to a term below it.",
    "genes": "How many genes have this term or one below it. The fewer, the more it tells.",
    "contribution": "This column adds up to the score.",
}


def take_request(data: Dataset) -> None:
    """Show the pair that was clicked on another page, or at first an example."""
    if st.session_state.get("explain.data") != data.genes.ids[:1]:  # another organism has other genes
        st.session_state["explain.a"], st.session_state["explain.b"] = example_pair(data)
        st.session_state["explain.data"] = data.genes.ids[:1]
    if request := navigation.requested_pair():
        name = request.spec.measure.name
        # Other parameters than the visitor's own are spelt out, so that looking changes nothing elsewhere.
        own = request.spec.trimmed() == state.spec(name).trimmed()
        entry = (
            name
            if own
            else str(
                request.spec
                if request.spec.given
                else request.spec.replace(**request.spec.values(request.aspect))
            )
        )
        st.session_state["explain.a"], st.session_state["explain.b"] = request.a, request.b
        st.session_state["explain.measure"] = st.session_state["explain.offered"] = entry
        st.session_state["explain.aspect"] = request.aspect


def gene_box(label: str, key: str, data: Dataset) -> str:
    names = data.genes.names if len(data.genes) <= MOST_SUGGESTIONS else []
    chosen = st.session_state.get(key)
    options = sorted({*names, chosen} if chosen else names, key=str.lower)
    help = "Type a symbol, an id or a synonym."
    return (
        st.selectbox(
            label,
            options,
            key=key,
            help=help,
            accept_new_options=True,
            filter_mode="prefix",
            persist_state="session",
        )
        or ""
    )


def show_table(table: pd.DataFrame, result: Explanation) -> None:
    """Columns of either gene are headed with its name."""
    config = {}
    for column in table:
        stem, side = re.fullmatch(r"(.*?)(?:_([ab]))?", column).groups()  # type: ignore[union-attr]
        label = stem.replace("_", " ") + (f": {getattr(result, f'gene_{side}')}" if side else "")
        if table[column].dtype.kind == "f":
            config[column] = st.column_config.NumberColumn(label, help=HELP.get(stem), format="%.4f")
        else:
            width = NAME_WIDTH if "name" in column and "contribution" in table else None
            config[column] = st.column_config.Column(label, help=HELP.get(stem), width=width)
    # Words and figures first; ids are a scroll away.
    order = sorted(
        table, key=lambda column: (column != "contribution", column in ("term_a", "term_b", "ancestor"))
    )
    st.dataframe(table, hide_index=True, column_config=config, column_order=order)


def show_headline(result: Explanation) -> None:
    score, anyone, matched = st.columns(3)
    score.metric("Score", f"{result.score:.3f}", help=text.escape(f"Range: {result.spec.measure.range}."))
    anyone.metric(
        "Random pairs that score lower",
        percent(result.percentile),
        help=f"Of {RANDOM_PAIRS:,} pairs drawn from all genes with a term in this aspect.",
    )
    matched.metric(
        "… with similar annotation counts",
        percent(result.matched_percentile),
        help="Well-studied genes score high with almost anything, so this is the fairer test. These two have "
        "{} and {} terms.".format(*result.counts),
    )
    verdict = f"**{text.escape(result.verdict)}** " if result.verdict else ""
    st.markdown(verdict + text.escape(f"{result.reasons} {result.aliases}"))


def show_graph(result: Explanation) -> None:
    picture = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.slider(
            "Terms shown",
            FEWEST_TERMS,
            80,
            TERMS,
            help="Those that contribute most to the score come first. Arrows point to more general terms.",
            width=300,
            key="explain.terms",
            persist_state="session",
        )
        downloads.file("Download SVG", lambda: result.svg(terms=count).encode(), "go-graph.svg")
    picture.image(jobs.run("Drawing", draw_graph, result, count, dark=st.context.theme.type == "dark").svg)


def show_parts(result: Explanation) -> None:
    if not result.main_terms and result.score > 0:
        st.caption("This measure gives its score as a whole.")
        return
    st.caption(PARTS[result.kind])
    if result.kind == VECTORS:
        weights, vectors = st.columns([2, 3])
        with weights:
            show_weights(result)
        with vectors:
            charts.show(jobs.run("Drawing", plots.vectors, result), "explain.vectors")
    if result.score > 0:
        figure = jobs.run("Drawing", plots.parts, result)
        charts.show(figure, "explain.parts")
    show_table(result.table, result)
    downloads.table(result.table, "parts")


def show_weights(result: Explanation) -> None:
    name = result.spec.measure.name

    def adopt() -> None:
        state.adopt(result.spec)
        st.session_state["explain.measure"] = name

    if st.session_state["explain.measure"] in MEASURES:
        with st.container(border=True):
            measures.parameters(name, "explain.weights", skip=["variant"])
    else:
        st.button("Adjust these weights", on_click=adopt, help="They then hold on every page.")
    lines = [f"Cosine of the two vectors: **{result.score / (result.certainty or 1):.3f}**"]
    if result.certainty:
        lines.append(
            "Certainty factor, ln({} + {} terms): **{:.3f}**".format(*result.counts, result.certainty)
        )
        lines.append(f"Score, their product: **{result.score:.3f}**")
    st.markdown("  \n".join(lines))


def show_chance(result: Explanation) -> None:
    figure = jobs.run("Drawing", plots.chance, result)
    charts.show(figure, "explain.chance")
    downloads.figure(figure, "chance")


def show_annotations(result: Explanation) -> None:
    terms = result.terms[(result.terms[["in_a", "in_b"]] == DIRECT).any(axis=1)].drop(columns="ic")
    terms = terms.assign(apart=(terms[["in_a", "in_b"]] == "").any(axis=1))
    terms = terms.sort_values(["apart", "genes"], kind="stable").drop(columns="apart")
    st.caption("Every term that either gene is annotated to: first those they share, the rarest on top.")
    show_table(terms, result)
    downloads.table(terms, "annotations")


VIEWS = {
    "GO graph": show_graph,
    "What makes up the score": show_parts,
    "Is it high?": show_chance,
    "Annotations and evidence": show_annotations,
}

st.title("Explain")
data = state.dataset()
take_request(data)
first, second, measure, branch = st.columns([1.6, 1.6, 4.5, 1.8])
with first:
    gene_a = gene_box("First gene", "explain.a", data)
with second:
    gene_b = gene_box("Second gene", "explain.b", data)
with measure:
    spec = measures.pick_one("explain.measure", st.session_state.get("explain.offered", "hvsm"))
with branch:
    aspect = measures.aspect("explain.aspect")

explanation = jobs.run("Explaining", gosim.explain, data, gene_a, gene_b, spec, aspect=aspect)
show_headline(explanation)
for tab, view in zip(
    st.tabs(list(VIEWS), key="explain.view", on_change="rerun"), VIEWS.values(), strict=True
):
    if tab.open:
        with tab:
            view(explanation)
text.releases(data)
reproduce_panel(
    data,
    explanation,
    Call("explain", gene_a, gene_b, spec, aspect=aspect),
    Command("explain", gene_a, gene_b, measure=spec, aspect=aspect),
    method=f"The score was compared with those of {RANDOM_PAIRS:,} random pairs of annotated genes, and of "
    "as many pairs whose genes had similar numbers of annotations.",
)
