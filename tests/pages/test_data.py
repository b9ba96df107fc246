from tests.io.files import GAF, OBO, A, B, gaf, gaf_row, kept, load


def in_use(page):
    return page.session_state["state.dataset"][0]


def send(page, key, name, content):
    page.file_uploader(key=key).set_value((name, content.encode(), "text/plain")).run()
    assert not page.exception


def uploading(open_page):
    page = open_page("data", **{"data.from": "Upload"})
    send(page, "data.ontology", "go.obo", OBO)
    return page


def test_the_example_shows_its_report_and_how_names_match(open_page):
    page = open_page("data")
    assert not page.error
    assert page.metric[0].value == "2019-01-27"
    assert set(page.dataframe[1].value["status"]) == {"matched", "ambiguous", "unmatched", "date"}


def test_an_upload_is_used_and_a_bad_one_leaves_it(open_page):
    page = uploading(open_page)
    send(page, "data.annotations", "mine.gaf", GAF)
    loaded = in_use(page)
    assert loaded.genes.symbols == ["TP53", "MDM2", "BRCA1"]
    send(page, "data.ontology", "wrong.obo", GAF)
    assert [error.value.replace("\\", "") for error in page.error] == [
        "wrong.obo: this is not an OBO ontology: it has no [Term]."
    ]
    assert in_use(page) is loaded


def test_unclear_columns_can_be_chosen(open_page):
    page = uploading(open_page)
    send(page, "data.annotations", "table.tsv", f"{A}\tg1\tt1\n{B}\tg2\tt2\n")
    assert "which column" in page.error[0].value
    page.session_state["data.table.preview"] = True
    page.run().selectbox(key="data.table.Gene").set_value("column 3")
    page.session_state["data.table.preview"] = True
    page.run()
    assert kept(in_use(page)) == {("t1", A), ("t2", B)}


def test_filters_hold_and_one_that_leaves_nothing_is_refused(open_page):
    page = open_page("data", data=load(GAF))
    page.multiselect(key="data.exclude_evidence").set_value(["IEA"]).run()
    assert in_use(page).report.rows_kept == 3
    page.multiselect(key="data.evidence").set_value(["TAS"]).run()
    assert "no annotation" in page.error[0].value
    page.button(key="data.example").click().run()
    assert in_use(page).filters.exclude_evidence == ("IEA",)
    assert len(in_use(page).genes) > 19_000


def test_the_administrators_datasets_are_offered(open_page, tmp_path, monkeypatch):
    (tmp_path / "go.obo").write_text(OBO)
    (tmp_path / "lab.gaf").write_text(gaf(gaf_row("P1", A)))
    monkeypatch.setenv("GOSIM_DATASETS", str(tmp_path))
    page = open_page("data", **{"data.from": "On this server"})
    page.button(key="data.offered.load").click().run()
    assert kept(in_use(page)) == {("P1", A)}


def test_an_id_map_adds_to_the_data_in_use_until_it_is_removed(open_page):
    page = open_page("data", data=load(GAF))
    send(page, "data.id_map", "map.csv", "E1,MDM2\n")
    assert in_use(page).genes.resolve(["E1"]).tolist() == [1]
    page.file_uploader(key="data.id_map").set_value(None).run()
    assert in_use(page).digest == load(GAF).digest
