"""One score over all aspects, learnt from labelled pairs."""

import warnings
from typing import Any

import streamlit as st

import gosim_core as gosim
from gosim_core.combined.applying import OtherDataWarning
from gosim_core.combined.training import METHOD, Training
from gosim_core.evaluation.protocol import describe
from gosim_core.io.source import Upload
from gosim_core.model.dataset import Dataset
from gosim_core.reproduce.recipe import Call, Command
from pages.shared import charts, downloads, inputs, jobs, labelled, navigation, state, text
from pages.shared.reproduce import reproduce_panel

MODEL_FILE = "model.json"
TRAINED, SAVED = "Trained here", "Saved file"
SCORINGS = 100  # what training costs for each pair, in scores
ONE_SCORE = 10  # and what applying does
HELD_OUT: dict[str, Any] = {
    "negatives": "Tested with",
    "measure": "Score",
    "aspect": "Aspect",
    "trained_with": "Trained with",
    "auc": st.column_config.NumberColumn(
        "Held-out AUC",
        format="%.3f",
        help="The chance that an interacting pair outscores another, among proteins not seen in training.",
    ),
    "auc_sd": st.column_config.NumberColumn("SD", format="%.3f", help="The spread between folds."),
    "folds": st.column_config.NumberColumn("Folds", help="Each fold holds out a third of the proteins."),
    "error_cut": st.column_config.NumberColumn(
        "Error cut",
        format="percent",
        help="The share of the best measure's error (1 - AUC) removed.",
    ),
    "folds_ahead": st.column_config.NumberColumn("Folds ahead", help="Where it beats the best measure."),
}
IMPORTANCE: dict[str, Any] = {
    "inputs": "Inputs",
    "auc_drop": st.column_config.NumberColumn("AUC lost", format="%.4f"),
    "auc_drop_sd": None,
    "best_input": st.column_config.TextColumn(
        "Best of them", help="IC is information content: the fewer genes have a term, the higher."
    ),
    "auc_alone": st.column_config.NumberColumn("Its AUC alone", format="%.3f"),
}

warnings.filterwarnings("ignore", category=OtherDataWarning)  # the page shows it


def train(data: Dataset) -> None:
    given = labelled.labelled_input(data, "combined")
    lists, options = given.arguments["labelled"], {}
    if isinstance(lists, dict):
        list_help = "One list is learnt from. The score still draws on all three aspects."
        options["list_aspect"] = st.radio("List", list(lists), horizontal=True, help=list_help)
    command = given.command("combined train", model=MODEL_FILE, **options)
    given.check_size(command, data, pairs=SCORINGS)
    result = jobs.run("Learning a score", gosim.train_combined, data, **given.arguments, **options)
    model = Upload(MODEL_FILE, jobs.run("Saving the model", model_bytes, result))
    st.session_state["combined.trained"] = model
    st.markdown("\n".join(f"- {text.escape(line)}" for line in result.summary.splitlines()))
    st.caption(labelled.GLOSSARY)

    gain, which = st.tabs(["Held-out gain", "Which inputs matter"], key="combined.view", on_change="rerun")
    with which if which.open else gain:
        figure = jobs.run("Drawing", result.plot, kind="inputs" if which.open else "roc")
        charts.show(figure, "combined.figure")
        table, config = (result.importance, IMPORTANCE) if which.open else (result.table, HELD_OUT)
        st.dataframe(
            table.round({"error_cut": 2}),
            hide_index=True,
            column_config=config,
            placeholder="",
            height="content",
        )
    with st.container(horizontal=True):
        downloads.file("Save model", model.content, MODEL_FILE)
        downloads.table(table, "combined")
        downloads.figure(figure, "combined")
    text.releases(data)
    labelled.show_counts(result.counts, result.provenance)
    call = given.call("train_combined", **options)
    reproduce_panel(data, result, call, command, method=f"{METHOD} {describe(result.provenance['settings'])}")


def model_bytes(result: Training) -> bytes:
    return result.model.to_bytes()


def chosen_model() -> Upload:
    trained = st.session_state.get("combined.trained")
    ways = [TRAINED, SAVED] if trained else [SAVED]
    way = st.segmented_control("Model", ways, default=ways[0], key="combined.model_from", required=True)
    file = trained if way == TRAINED else inputs.upload("A model saved from gosim", "combined.model")
    if file is None:
        st.stop()
    return file


def apply(data: Dataset) -> None:
    file = chosen_model()
    model = jobs.run(f"Reading {file.name}", gosim.load_model, file)
    if caveat := model.caveat(data):
        st.warning(text.escape(caveat))
    given = inputs.pairs("combined.pairs", data)
    command = Command("combined apply", given.source, model=file, columns=given.columns)
    jobs.check_size(command, pairs=ONE_SCORE * len(given.value))
    result = jobs.run("Scoring pairs", gosim.apply_combined, data, given.value, file)
    st.caption("Near 1: like the interacting pairs that the model learnt from. Near 0: like the others.")
    left, right = st.columns([3, 2])
    with left:
        navigation.pair_table(result, "combined.table", spec=state.spec("hvsm"), aspect="BP")
    with right:
        charts.show(jobs.run("Drawing", result.plot), "combined.scores")
    downloads.table(result, "combined_scores")
    text.releases(data)
    call = Call("apply_combined", given.source, file, columns=given.columns)
    method = f"{METHOD} The model was trained on {model.trained_on['releases']}."
    reproduce_panel(data, result, call, command, method=method)


st.title("Combined score")
training, applying = st.tabs(
    ["Learn a score", "Apply it to new pairs"], key="combined.step", on_change="rerun"
)
with applying if applying.open else training:
    (apply if applying.open else train)(state.dataset())
