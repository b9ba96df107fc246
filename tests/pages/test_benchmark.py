from types import SimpleNamespace

import gosim_core as gosim

PAIRS = "TP53 MDM2 1\nBRCA1 BARD1 1\nEGFR GRB2 1\nTP53 ALB 0\nBRCA1 INS 0\nEGFR HBB 0"


def table_of(page):
    return next(frame.value for frame in page.dataframe if "auc" in frame.value)


def test_the_example_is_judged_with_no_click(open_page, example):
    page = open_page("benchmark")
    assert table_of(page).sort_index()["auc"].tolist() == gosim.evaluate(example).table["auc"].tolist()
    assert any("Counting annotations alone" in block.value for block in page.markdown)
    assert len(page.get("plotly_chart")) == 1


def test_another_figure_recomputes_nothing(open_page, monkeypatch):
    page = open_page("benchmark")
    monkeypatch.delattr("gosim_core.evaluation.benchmark.score_pairs")
    page.session_state["benchmark.view"] = "Precision-recall"
    assert not page.run().exception
    assert '"Precision"' in page.get("plotly_chart")[0].proto.spec


def test_pasted_pairs_under_all_protocols_with_resampling(open_page):
    choices = {"benchmark.view": "Both protocols, with and without IEA", "benchmark.resample": True}
    page = open_page("benchmark", **{"labelled.from": "Paste", "labelled.text": PAIRS}, **choices)
    table = table_of(page)
    assert table.groupby(["protocol", "iea"]).ngroups == 4
    assert table["pairs"].max() == 6
    assert "auc_low_proteins" in table


def test_two_uploaded_files(open_page):
    page = open_page("benchmark", **{"labelled.from": "Upload"})
    page.file_uploader(key="labelled.labelled").set_value(
        ("yes.txt", b"TP53 MDM2\nEGFR GRB2\n", "text/plain")
    )
    page.file_uploader(key="labelled.negatives").set_value(("no.txt", b"TP53 ALB\n", "text/plain"))
    assert table_of(page.run())["pairs"].max() == 3


def test_names_of_another_organism_are_one_message(open_page):
    page = open_page("benchmark", **{"labelled.from": "Paste", "labelled.text": "YAL001C YAL002W"})
    assert ["YAL001C" in error.value for error in page.error] == [True]


def test_a_published_set_with_a_list_for_one_aspect(open_page, tmp_path, monkeypatch):
    (tmp_path / "list.txt").write_text(PAIRS)
    fetched = SimpleNamespace(labelled={"CC": tmp_path / "list.txt"}, negatives=None)
    monkeypatch.setattr("pages.shared.labelled.published_set", lambda names, key: fetched)
    page = open_page("benchmark", **{"labelled.from": "Published set"})
    assert set(table_of(page)["aspect"]) == {"CC"}
    assert any("gosim evaluate CC=list.txt" in block.value for block in page.code)
