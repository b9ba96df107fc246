import json
from pathlib import Path

import pytest

import gosim_core as gosim
from pages.shared import downloads

VERSION_1 = (Path(__file__).parents[1] / "reproduce/settings-v1.json").read_bytes()
OPEN = {"settings.panel": True}


def load(page, content):
    page.file_uploader(key="settings.file").set_value(("mine.json", content, "application/json"))
    page.session_state["settings.panel"] = True
    assert not page.run().exception
    return page


def python_lines(page):
    return next(code.value for code in page.code if code.language == "python")


@pytest.fixture
def offered(monkeypatch):
    files = {}
    monkeypatch.setattr(
        downloads, "file", lambda label, content, name, key=None: files.update({name: content})
    )
    return files


def test_a_version_1_file_changes_the_page(open_page):
    lines = python_lines(load(open_page("score", **OPEN), VERSION_1))
    for part in ("exclude_evidence='IEA'", "hvsm:w_parent=0.4,certainty=false", "lin:combine=max", "['MF']"):
        assert part in lines


def test_another_visitor_gets_the_same_result_from_saved_settings(open_page, example, offered):
    state = {
        "grid.aspects": ["CC"],
        "grid.hvsm.Across": "w_r_g",
        "grid.hvsm.Across.w_r_g.steps": 3,
        "grid.hvsm.Up.w_child.high": 0.5,
        "grid.hvsm.Up.w_child.steps": 2,
        "labelled.protocol": "published",
        "labelled.text": "private text",
        "state.specs": gosim.Settings.of(["hvsm:w_part_of=0.2"]).measures,
    }
    first = open_page("grid", example.filtered(exclude_evidence="IEA"), **state, **OPEN)
    saved = offered["gosim-settings.json"]
    assert b"private" not in saved
    second = open_page("grid", **{"grid.aspects": ["MF"], "labelled.seed": 5}, **OPEN)
    assert python_lines(second) != python_lines(first)
    assert python_lines(load(second, saved)) == python_lines(first)


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"choices": {"score.aspects": ["XX"]}},
        {"choices": {"score.measures": ["hvms"]}},
        {"choices": {"score.k": "many"}},
        {"choices": {"score.start": True}},
        {"filters": {"evidence": ["NR"]}},
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(open_page, change):
    page = open_page("score", **OPEN)
    before = python_lines(page)
    load(page, json.dumps(json.loads(VERSION_1) | change).encode())
    assert [error.value.startswith("mine") for error in page.error] == [True]
    assert python_lines(page) == before


def test_a_value_outside_a_controls_range_falls_back(open_page):
    choices = {"explore.clusters.linkage": "other", "explore.clusters.count": 0}
    page = load(
        open_page("explore", **OPEN), json.dumps(json.loads(VERSION_1) | {"choices": choices}).encode()
    )
    assert not page.error
    assert "linkage='ward'" in python_lines(page)
