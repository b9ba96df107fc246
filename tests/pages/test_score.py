import pandas as pd
import pytest

import gosim_core as gosim
from gosim_core.measures.registry import MEASURES, parse_spec


def table(page):
    return page.dataframe[-1].value


def paste(page, text, key="score.pairs"):
    page.segmented_control(key=f"{key}.from").set_value("Paste").run()
    return page.text_area(key=f"{key}.text").set_value(text).run()


def upload(page, content, name="pairs.csv"):
    page.segmented_control(key="score.pairs.from").set_value("Upload").run()
    return page.file_uploader(key="score.pairs.file").set_value((name, content, "text/plain")).run()


@pytest.fixture
def page(open_page):
    return open_page("score", **{"score.measures": ["hvsm"], "score.aspects": ["BP"]})


def test_it_opens_on_scores_of_the_example(open_page):
    page = open_page("score")
    assert set(table(page)["measure"]) == {"hvsm", "resnik", "simgic"}
    assert table(page)["score"].count() > 2000
    assert "2019-01-27" in page.get("plotly_chart")[0].proto.spec


def test_pasted_pairs_get_the_scores_of_the_python_call(page, example):
    paste(page, "TP53 MDM2\nbrca1 NOSUCH\n")
    expected = gosim.score(example, [("TP53", "MDM2"), ("brca1", "NOSUCH")], aspect="BP")
    pd.testing.assert_frame_equal(table(page)[expected.columns], pd.DataFrame(expected), check_dtype=False)
    assert any("1 of 4 names" in panel.label for panel in [*page.expander, *page.status])


def test_a_parameter_changes_the_scores_and_can_be_reset(page, example):
    paste(page, "TP53 MDM2")
    before = table(page)["score"][0]
    page.slider(key="score.measures.hvsm.w_parent").set_value(0.9).run()
    assert (
        table(page)["score"][0]
        == gosim.score(example, [("TP53", "MDM2")], aspect="BP", w_parent=0.9)["score"][0]
    )
    page.button(key="score.measures.hvsm.reset").click().run()
    assert table(page)["score"][0] == before
    assert page.slider(key="score.measures.hvsm.w_parent").value == 0.5


def test_adopted_parameters_are_used(open_page):
    page = open_page("score", **{"state.specs": {"hvsm": parse_spec("hvsm:w_child=0.35")}})
    assert table(page)["measure"][0] == "hvsm:w_child=0.35"


def test_every_measure_has_widgets_that_start_at_its_defaults(open_page):
    names = [name for name, measure in MEASURES.items() if not measure.baseline]
    page = open_page("score", **{"score.measures": names, "score.pairs.from": "Paste"})
    assert len(page.latex) == len(names)
    for name in names:
        for parameter in MEASURES[name].parameters:
            default = None if isinstance(parameter.default, dict) else parameter.default
            assert page.session_state[f"score.measures.{name}.{parameter.name}"] == default


def test_a_value_out_of_range_is_refused_and_not_kept(open_page):
    page = open_page("score", **{"score.measures": ["spgk"], "score.pairs.from": "Paste"})
    page.number_input(key="score.measures.spgk.c").set_value(99).run()
    assert "from 1 to 20" in page.toast[0].value
    assert page.number_input(key="score.measures.spgk.c").value == 2


def test_a_rerun_computes_nothing(page, monkeypatch):
    monkeypatch.setattr("gosim_core.engine.calls.score.score_pairs", None)
    page.run()
    assert not page.exception
    assert len(table(page))


def test_columns_can_be_chosen(page):
    upload(page, b"bait,control,prey\nTP53,ALB,MDM2\nBRCA1,ALB,BARD1\n")
    for role, column in (("First gene", "bait"), ("Second gene", "control")):
        page.session_state["score.pairs.preview"] = True
        page.run()
        page.session_state["score.pairs.preview"] = True
        page.selectbox(key=f"score.pairs.{role}").set_value(column).run()
    assert list(table(page)["gene_b"]) == ["ALB", "ALB"]


def test_an_empty_file_gives_one_message(page):
    upload(page, b"", "nothing.csv")
    assert not page.exception
    assert [("nothing" in error.value, "empty" in error.value) for error in page.error] == [(True, True)]


def test_pasted_text_is_never_a_path(page, tmp_path):
    (tmp_path / "private.tsv").write_text("TP53\tMDM2\n")
    paste(page, str(tmp_path / "private.tsv"))
    assert page.error
    assert not page.dataframe


def test_a_job_past_the_limit_is_refused_with_its_command(page, monkeypatch):
    monkeypatch.setenv("GOSIM_MAX_PAIRS", "2")
    paste(page, "TP53 MDM2\nTP53 ATM\nTP53 ALB")
    assert "needs 3 scores" in page.warning[0].value
    assert page.code[0].value == "gosim score pairs.tsv --measure hvsm --aspect BP"
    assert not page.dataframe


def test_term_sets_need_no_annotations(open_page):
    from gosim_core.io.example import EXAMPLE_ONTOLOGY

    data = gosim.load(EXAMPLE_ONTOLOGY)
    page = open_page("score", data, **{"score.view": "GO term sets"})
    assert not page.error
    assert table(page)["score"].between(0, 1).all()


def test_the_whole_proteome_is_scored_on_request(open_page, example):
    genes = gosim.Upload("genes.tsv", b"A\tGO:0006915\nB\tGO:0012501\nC\tGO:0006281\nD\tGO:0006302\n")
    page = open_page("score", gosim.load(annotations=genes), **{"score.view": "Whole proteome", "score.k": 1})
    assert not page.dataframe
    page.session_state["score.view"] = "Whole proteome"
    page.button(key="score.start").click().run()
    assert list(table(page)["gene_a"] + table(page)["gene_b"]) == ["AB", "BA", "CD", "DC"]
