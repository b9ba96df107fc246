from xml.etree import ElementTree

import gosim_core as gosim
from gosim_core.samples import SAMPLE_GENES
from tests.browser.driving import choose, click_point, download, go_to, problems, settle, upload
from tests.explore.planted import AWKWARD
from tests.worlds import gaf


def paste(page, names):
    choose(page, "Paste")
    page.locator("textarea").fill("\n".join(names))
    page.locator("textarea").blur()
    settle(page)


def drawn_text(page):
    svg = download(page, page.get_by_role("button", name="Download SVG"))
    return "".join(ElementTree.fromstring(svg).itertext())


def assert_explains(page, matrix, row, column):
    assert page.locator("h1").inner_text() == "Explain"
    score = f"{matrix.iloc[row, column]:.3f}"
    assert page.get_by_test_id("stMetricValue").first.inner_text() == score
    assert f"{matrix.index[row]} and {matrix.columns[column]}: {score} by lin" in drawn_text(page)
    assert page.get_by_test_id("stMain").locator("img").evaluate("image => image.naturalWidth") > 300
    assert not problems(page)


def test_from_a_heatmap_cell_to_its_explanation(visit, example):
    page, matrix = visit("explore"), gosim.cluster(example, SAMPLE_GENES).matrix
    click_point(page, point=10 * len(matrix) + 13, trace=0)
    assert_explains(page, matrix, 10, 13)
    go_to(page, "Explore")  # the click must not be replayed
    assert page.locator("h1").inner_text() == "Explore"


def test_2000_genes_zoom_in_and_then_explain(visit, example):
    genes = [example.genes.names[gene] for gene in example.corpus("BP").annotated[::8][:2000]]
    page = visit("explore")
    paste(page, genes)
    click_point(
        page, point=10 * 40 + 20, trace=0
    )  # the middle of the 50 rows from 500 and columns from 1,000
    click_point(page, point=24 * 48 + 24, trace=0)
    assert_explains(page, gosim.cluster(example, genes).matrix, 525, 1025)


def test_searching_for_two_genes_and_moving_a_weight(visit, example):
    page = visit("explain")
    for label, name in (("First gene", "BRCA1"), ("Second gene", "Q99728")):
        box = page.get_by_role("combobox", name=label)
        box.click()
        box.fill(name)
        page.get_by_role("option", name=name).first.click()
        settle(page)
    score = gosim.explain(example, "BRCA1", "BARD1", aspect="BP").score
    assert page.get_by_test_id("stMetricValue").first.inner_text() == f"{score:.3f}"
    assert "Q99728 is BARD1" in page.get_by_test_id("stMain").inner_text()

    page.get_by_role("tab", name="What makes up the score").click()
    settle(page)
    page.get_by_role("tabpanel").get_by_role("slider").first.press("End")
    score = gosim.explain(example, "BRCA1", "BARD1", aspect="BP", w_parent=1).score
    page.get_by_text(f"Score, their product: {score:.3f}").wait_for(timeout=60_000)


def test_awkward_names_appear_as_typed(visit, tmp_path):
    terms = ["GO:0006915", "GO:0012501", "GO:0097190", "GO:0006281", "GO:0006302", "GO:0006096"]
    (tmp_path / "odd.gaf").write_bytes(gaf(zip(AWKWARD, terms, strict=True)).content)
    page = visit("data")
    choose(page, "Upload")
    upload(page, tmp_path / "odd.gaf", 1)
    go_to(page, "Explore")
    paste(page, [f'"{name}"' for name in AWKWARD])
    ticks = page.locator(".ytick text").all_text_contents()
    assert sorted(ticks) == sorted(AWKWARD)
    choose(page, "Genes", nth=1)  # the first is the label of the input
    page.locator("td[role=gridcell]").first.wait_for(state="attached", timeout=30_000)
    assert set(AWKWARD) <= set(page.locator("td[role=gridcell]").all_text_contents())
    choose(page, "Heatmap")

    click_point(page, point=ticks.index("<b>x</b>") * len(ticks) + ticks.index("![](x)"), trace=0)
    assert "<b>x</b> and ![](x): " in drawn_text(page)
    page.get_by_role("tab", name="Is it high?").click()
    settle(page)
    assert ": <b>x</b> and ![](x), " in page.locator(".gtitle").text_content()
    choose(page, "MF")
    assert "<b>x</b> has no MF annotation; ![](x) has no MF annotation" in problems(page)[0]
