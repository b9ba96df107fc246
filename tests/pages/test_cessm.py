import pytest

import gosim_core as gosim
from tests.downloads.mirror import GAF, mirror, offer_release  # noqa: F401

EXPORT = {"cessm.job": "Export for the CESSM server"}


@pytest.fixture(autouse=True)
def nothing_downloaded(monkeypatch, tmp_path):
    monkeypatch.setattr("gosim_core.downloads.fetched.cache_dir", lambda: tmp_path)


def said(page):
    return " ".join(part.value for part in [*page.markdown, *page.caption, *page.error]).replace("\\", "")


def test_the_page_opens_on_the_pfam_test(open_page, example):
    page = open_page("cessm")
    assert page.dataframe[0].value["Pfam"].tolist() == gosim.pfam_test(example).table["Pfam"].tolist()
    assert "GO 2019-01-27" in said(page)


def test_pasted_references_are_evaluated_and_two_measures_tested(open_page, example):
    pairs = gosim.interactions(example).head(40)
    rows = [f"{row.gene_a},{row.gene_b},{row.Index % 7}.5" for row in pairs.itertuples()]
    typed = {"cessm.pairs.from": "Paste", "cessm.pairs.text": "\n".join(["gene_a,gene_b,<b>seq</b>", *rows])}
    page = open_page("cessm", **{"cessm.from": "Your pairs", "cessm.view": "Test two measures"}, **typed)
    assert page.dataframe[0].value["statistic"].tolist() == ["<b>seq</b>", "resolution", "top_bin"] * 3


def test_cessm_2008_is_downloaded_and_shown_beside_the_server(open_page, mirror, reference):  # noqa: F811
    mirror.offer_benchmarks(reference / "data")
    page = open_page("cessm", **{"cessm.from": "Published set"})
    assert "Not downloaded yet" in said(page)
    page.button(key="cessm.set.get").click().run()
    ours, server = (shown.value for shown in page.dataframe)
    assert ours["pairs"].max() == 13_430
    assert server["measure"].nunique() == 11
    assert "scored on the loaded ontology (2019-01-27)" in said(page)

    page = open_page("cessm", **EXPORT, **{"cessm.export.published": True})
    assert "Of 1,039 proteins, annotated: " in said(page)
    assert page.button(key="cessm.export.set.get").label == "Load its annotations"


def test_the_export_waits_for_a_decision_on_unscorable_pairs(open_page):
    typed = {"cessm.export.pairs.from": "Paste", "cessm.export.pairs.text": "TP53 MDM2\nTP53 HLA-A*02"}
    page = open_page("cessm", **EXPORT, **typed)

    def offered():
        return "Download cessm\\.zip" in [button.proto.label for button in page.get("download_button")]

    assert not offered()
    assert not any("0.0000" in preview.value for preview in page.code)
    assert "Of 3 proteins, annotated: 2 in BP" in said(page)
    page.session_state["cessm.job"] = EXPORT["cessm.job"]
    page.checkbox(key="cessm.export.zero").check().run()
    assert offered()
    assert page.code[0].value.splitlines() == ["TP53\tMDM2\t1.0000000000", "TP53\tHLA-A*02\t0.0000000000"]


def test_the_data_page_fetches_refreshes_and_survives_a_failure(open_page, mirror):  # noqa: F811
    def releases():
        return page.session_state["state.dataset"][0].releases

    offer_release(mirror, "2026-06-01")
    page = open_page("data", **{"data.from": "Download"})
    page.button(key="fetch.get").click().run()
    assert "GO 2026-06-01" in releases()
    assert "(GO 2026-06-01, annotations 2026-06-01)" in said(page)

    offer_release(mirror, "2026-07-15")
    mirror.faults[GAF] = "forbidden"
    page.button(key="fetch.refresh").click().run()
    assert "403" in said(page)
    assert page.code[0].value.startswith("https://")  # an address that can be copied
    assert page.code[0].value.endswith(GAF)
    assert "GO 2026-06-01" in releases()

    mirror.faults.clear()
    page.button(key="fetch.refresh").click().run()
    assert releases().count("2026-07-15") == 2


def test_another_organism_is_asked_for_its_families_and_can_export_at_once(open_page, yeast):
    page = open_page("cessm", data=yeast)
    assert not page.error
    assert "Upload it under" in page.info[0].value
    assert "Every pair has a score" in said(open_page("cessm", data=yeast, **EXPORT))
