import pytest

import gosim_core as gosim
from gosim_core.io.source import Upload
from gosim_core.measures.registry import parse_spec

ONLY_MF = b"A\tGO:0003677\nB\tGO:0003677\nB\tGO:0003723\nC\tGO:0003677\nD\tGO:0016301\nE\tGO:0016301\n"


@pytest.mark.parametrize("name", ["score", "explain", "explore"])
def test_pages_open_on_the_aspects_that_have_annotations(open_page, name):
    page = open_page(name, gosim.load(annotations=Upload("mf.tsv", ONLY_MF)))
    assert not page.error
    [control] = [each for each in page.button_group if each.label.startswith("Aspect")]
    assert control.value in ("MF", ["MF"])


def test_all_aspects_return_with_data_that_has_them(open_page):
    page = open_page("score", gosim.load(annotations=Upload("mf.tsv", ONLY_MF)))
    del page.session_state["state.dataset"]
    assert page.run().session_state["score.aspects"] == ["BP", "CC", "MF"]


def test_the_sidebar_names_filters_and_parameters_and_resets_the_latter(open_page, example):
    specs = {"hvsm": parse_spec("hvsm:w_parent=0.3,w_child=0")}
    page = open_page("score", example.filtered(exclude_evidence="IEA"), **{"state.specs": specs})
    captions = [caption.value.replace("\\", "") for caption in page.sidebar.caption]
    assert captions[1:] == ["Filters: without IEA", "HVSM: w_parent=0.3, w_child=0"]
    page.button(key="frame.reset").click().run()
    assert "hvsm" in set(page.dataframe[0].value["measure"])


@pytest.mark.parametrize("name", ["grid", "benchmark"])
def test_labels_that_changed_places_are_pointed_out(open_page, name):
    pairs = "RPL3 RPL4 0\nRPS3 RPS6 0\nBRCA1 BARD1 0\nRPL3 ALB 1\nRPS6 INS 1\nBARD1 HBB 1"
    choices = {f"{name}.aspects": ["BP"], "benchmark.measures": ["vsm"], "labelled.from": "Paste"}
    page = open_page(name, **choices, **{"labelled.text": pairs})
    assert "In BP the positives score lower" in page.warning[0].value
