import json

import pytest

import gosim_core as gosim


def traces(page):
    return json.loads(page.get("plotly_chart")[0].proto.spec)["data"]


def test_heatmaps_and_their_checks_appear_with_no_click(open_page, example):
    page = open_page("grid")
    assert [trace["type"] for trace in traces(page)].count("heatmap") == 4
    assert {"Best", "Default", "Not significantly worse than the best"} <= {
        t.get("name") for t in traces(page)
    }
    expected = gosim.grid_search(example).held_out["held_out_auc"]
    assert page.dataframe[0].value["held_out_auc"].tolist() == pytest.approx(expected.tolist())


def test_adopting_a_cell_searches_nothing_again(open_page, monkeypatch):
    page = open_page("grid", **{"grid.aspects": ["CC"]})
    best = page.dataframe[0].value.iloc[0]
    monkeypatch.delattr("gosim_core.evaluation.grid.sweep")
    assert not page.button(key="grid.adopt").click().run().exception
    adopted = page.session_state["state.specs"]["hvsm"].values()
    assert (adopted["w_parent"], adopted["w_child"]) == (best["w_parent"], best["w_child"])


def test_one_parameter_gives_a_line(open_page):
    page = open_page("grid", **{"grid.measure": "tcss", "grid.aspects": ["CC"]})
    assert traces(page)[0]["mode"] == "lines+markers"
    assert len(traces(page)[0]["x"]) == 21


def test_all_six_weights(open_page):
    page = open_page("grid", **{"grid.view": "All parameters at once", "grid.aspects": ["MF"]})
    row = page.dataframe[0].value.iloc[0]
    page.button(key="grid.adopt.MF").click().run()
    assert page.session_state["state.specs"]["hvsm"].values()["w_r_g"] == row["w_r_g"]
    assert row["auc"] >= row["default_auc"]


def test_a_grid_past_the_limit_is_refused_with_its_whole_command(open_page, monkeypatch):
    monkeypatch.setenv("GOSIM_MAX_CELLS", "1000")
    page = open_page("grid")
    assert "limit is 1,000" in page.warning[0].value
    assert page.code[0].value.startswith("gosim grid")
    assert "--vary w_parent=0:1:21" in page.code[0].value
