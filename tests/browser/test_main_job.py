"""What a user comes for, from start to finish."""

import io
import re
import zipfile

import pytest

import gosim_core as gosim
from pages.shared.navigation import PAGES
from tests.browser.driving import (
    choose,
    click_point,
    download,
    download_table,
    go_to,
    problems,
    settle,
    upload,
)

AWKWARD_NAMES = [
    *("HLA-A*02*x", "<b>x</b>", "![](x)", "[a](b)", "$x$", "`x`", "a_b_c", "&amp;", ":red[x]", ":smile:"),
    *(":material/home:", "a -> b -- c <= d", "www.a.test", "http://a.test", "a@b.test", "\\*"),
]


def test_from_yeast_files_to_the_cessm_file(visit, reference, yeast):
    positives, negatives = (
        reference / f"data/jain-bader/{kind}.sgd.iea.p" for kind in ("positives", "negatives")
    )
    page = visit("data")
    choose(page, "Upload")
    upload(page, reference / "data/yeast-2011/go.obo.gz", label="Ontology")
    upload(page, reference / "data/yeast-2011/sgd.gaf.gz", 1)
    assert "sgd.gaf.gz" in page.get_by_test_id("stSidebar").inner_text()

    go_to(page, "Grid search")
    choose(page, "Upload")
    upload(page, positives, label="positives alone")
    upload(page, negatives, label="Negatives, if")
    expected = gosim.grid_search(yeast, positives, negatives=negatives).table
    assert list(download_table(page)["auc"]) == pytest.approx(list(expected["auc"]))

    click_point(page, point=8 * 21 + 6, trace=0)
    selected = page.locator("p", has_text="Selected cell").inner_text()
    w_parent, w_child, auc = map(float, re.findall(r"\d\.\d+", selected))
    assert (w_parent, w_child) == (0.3, 0.4)
    cell = expected.round(6).query("aspect == 'BP' and w_parent == 0.3 and w_child == 0.4")
    assert auc == pytest.approx(cell["auc"].item(), abs=1e-4)
    page.get_by_role("button", name="Use these values").click()
    settle(page)

    go_to(page, "CESSM")
    page.get_by_role("tab", name="Export").click()
    settle(page)
    choose(page, "Upload")
    upload(page, positives)
    page.get_by_text("Write 0 for the pairs that cannot be scored").click()
    settle(page)
    saved = download(page, page.get_by_role("button", name="Download cessm.zip"))
    export = gosim.cessm_export(yeast, positives, "hvsm:w_parent=0.3,w_child=0.4", missing="zero")
    assert members(saved) == members(export.zipped())
    assert not problems(page)


def members(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def test_every_page_opens_from_the_start_page_and_asks_no_other_site(visit, server):
    page = visit()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    for entry in list(PAGES.values())[1:]:
        page.get_by_test_id("stMain").get_by_role("link", name=entry.title, exact=True).click()
        settle(page)
        assert page.title() == entry.title
        assert not problems(page)
        go_to(page, "Start")
    assert [url for url in asked if not url.removeprefix("blob:").startswith((server.url, "data:"))] == []


def test_a_file_name_is_shown_as_typed(visit):
    page = visit("score")
    choose(page, "Upload")
    name = " ".join(AWKWARD_NAMES)
    upload(page, {"name": name, "mimeType": "text/plain", "buffer": b"\n"})
    message = page.get_by_test_id("stAlertContentError")
    assert name in message.inner_text().replace("\u2060", "")
    assert message.locator("a, img, b, em, code, .katex").count() == 0


def test_a_row_leads_to_its_explanation_also_after_sorting(visit):
    page = visit("score")
    best = download_table(page).sort_values("gene_b", kind="stable").iloc[0]
    table = page.get_by_test_id("stDataFrame").first
    table.scroll_into_view_if_needed()
    box = table.bounding_box()
    page.mouse.click(box["x"] + 280, box["y"] + 17, delay=100)
    page.locator("td[data-testid=glide-cell-2-0]", has_text=best["gene_b"]).wait_for(state="attached")
    page.mouse.click(box["x"] + 40, box["y"] + 50, delay=100)
    page.wait_for_url("**/explain*")
    settle(page)
    assert page.get_by_role("combobox", name="Second gene").input_value() == best["gene_b"]
    assert not problems(page)


def test_a_table_too_large_to_send_is_still_shown(visit):
    page = visit("score")
    choose(page, "Upload")
    upload(page, {"name": "pairs.tsv", "mimeType": "text/plain", "buffer": b"TP53\tMDM2\n" * 20_000})
    page.get_by_text("180,000 scores").wait_for()
    page.locator("td[data-testid=glide-cell-1-0]", has_text="MDM2").wait_for(state="attached")


def test_a_long_job_can_be_cancelled_and_run_again(visit):
    page = visit("score")
    page.get_by_role("tab", name="Whole proteome").click()
    page.get_by_role("button", name="Score all genes").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Run again").click()
    page.get_by_role("button", name="Download table").wait_for()
    assert download_table(page)["gene_a"].nunique() > 17_000


def test_pairs_and_protocol_hold_from_one_page_straight_to_the_next(visit):
    page = visit("benchmark")
    go_to(page, "Grid search")
    assert not problems(page)
    choose(page, "Published")
    choose(page, "Upload")
    upload(
        page,
        {"name": "mine.tsv", "mimeType": "text/plain", "buffer": b"TP53\tMDM2\nBRCA1\tBARD1\nRPL3\tRPL4\n"},
    )
    go_to(page, "Benchmark")
    assert page.get_by_text("Using mine.tsv").last.is_visible()
    assert not page.get_by_text("Negatives, if in a file").is_visible()
    page.get_by_text("Reproduce this result").click()
    page.locator("code", has_text="--protocol published").wait_for(state="attached")
