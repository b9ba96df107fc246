from contextlib import closing

import numpy as np
import pytest

import gosim_core as gosim
from benchmarks.dashboard.visitor import Visitor
from tests.browser.driving import download_table, problems, settle

VISITORS = 10


def own_files(example, seed):
    """Everybody uses the same file names and gene names, with other terms and pairs."""
    random = np.random.default_rng(seed)
    terms = random.choice(example.corpus("BP").graph.ids[1:400], 120)
    annotations = "".join(f"G{row % 30}\t{term}\n" for row, term in enumerate(terms))
    pairs = "".join(f"G{a}\tG{b}\n" for a, b in random.integers(30, size=(40 + seed, 2)))
    return gosim.Upload("genes.tsv", annotations.encode()), gosim.Upload("pairs.tsv", pairs.encode())


def send_at_once(pages, files, nth):
    for page in pages:
        page.get_by_test_id("stButtonGroup").get_by_text("Upload").first.click()
    for page, file in zip(pages, files, strict=True):
        uploader = page.locator("[data-testid=stMain] input[type=file]").nth(nth)
        uploader.set_input_files({"name": file.name, "mimeType": "text/plain", "buffer": file.content})


def test_ten_visitors_at_once_each_get_their_own_result(visitor, server, example):
    annotations, pairs = zip(*(own_files(example, seed) for seed in range(VISITORS)), strict=True)
    pages = [visitor(f"{server.url}/data") for _ in range(VISITORS)]
    send_at_once(pages, annotations, 1)
    for page in pages:
        page.get_by_test_id("stSidebar").get_by_text("genes.tsv").wait_for()
        page.get_by_test_id("stSidebarNav").get_by_text("Score", exact=True).click()
    for page in pages:
        page.get_by_role("button", name="Download table").wait_for()
    send_at_once(pages, pairs, 0)

    for page, own_annotations, own_pairs in zip(pages, annotations, pairs, strict=True):
        expected = gosim.score(
            gosim.load(annotations=own_annotations), own_pairs, ["hvsm", "resnik", "simgic"], aspect="BP"
        )
        page.get_by_text(f"{expected['score'].count():,} scores").wait_for()
        settle(page)
        table = download_table(page)
        assert list(table["gene_a"] + table["gene_b"]) == list(expected["gene_a"] + expected["gene_b"])
        assert list(table["score"]) == pytest.approx(list(expected["score"]), nan_ok=True)
        assert not problems(page)
    assert "Traceback" not in server.log


def test_a_download_outlasts_other_visitors_clicks(visit, server):
    page = visit("score")
    addresses = []
    page.on("download", lambda started: addresses.append(started.url))
    download_table(page)
    with closing(Visitor(server.url)) as other:
        other.run()
        other.run()
    assert page.request.get(addresses[0]).text().startswith("gene_a")
