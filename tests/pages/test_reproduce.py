"""Every page's Python lines and command are run as shown, and must give the page's result."""

import io
import shlex
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

import gosim_core as gosim
from gosim_core.cli.main import app
from pages.shared import downloads, navigation, reproduce

LINES = "TP53 MDM2\nHLA-A*02 TP53\nBRCA1 BARD1\n=1+1 CDK2"
GRID = {"grid.aspects": ["CC"], "grid.hvsm.Across.w_parent.steps": 3, "grid.hvsm.Up.w_child.steps": 2}
VIEWS = [
    ("data", {}),
    ("score", {"score.pairs.from": "Paste", "score.pairs.text": LINES}),
    ("score", {"score.view": "GO term sets"}),
    ("explain", {"explain.measure": "wang"}),
    ("explore", {"explore.clusters.linkage": "average"}),
    ("explore", {"explore.job": "Rank the genome"}),
    ("explore", {"explore.job": "Gene sets"}),
    ("explore", {"explore.job": "Cluster GO terms"}),
    ("benchmark", {"benchmark.measures": ["hvsm", "vsm"], "benchmark.aspects": ["CC"], "labelled.seed": 2}),
    (
        "benchmark",
        {
            "benchmark.measures": ["vsm"],
            "benchmark.aspects": ["CC"],
            "benchmark.view": "Both protocols, with and without IEA",
        },
    ),
    ("grid", GRID),
    ("grid", {"grid.measure": "tversky", "grid.aspects": ["CC"], "grid.view": "All parameters at once"}),
    ("cessm", {"cessm.measures": ["lin", "simgic"], "cessm.aspects": ["MF"]}),
    ("cessm", {"cessm.job": "Export for the CESSM server", "cessm.export.zero": True}),
    (
        "combined",
        {
            "combined.step": "Apply it to new pairs",
            "combined.trained": gosim.Upload(
                "model.json", (Path(__file__).parents[1] / "combined/model-v1.json").read_bytes()
            ),
        },
    ),
]


@pytest.fixture
def repeat(monkeypatch, tmp_path):
    """Checks the last panel of a page, in a folder that holds only what that panel offers."""
    results, offer, analysed = [], downloads.file, reproduce.as_analysed

    def save(label, content, name, key=None):
        if key and key.startswith("reproduce."):
            (tmp_path / name).write_bytes(content)
        offer(label, content, name, key=key)

    def note(data, result):
        results.append(result)
        return analysed(data, result)

    monkeypatch.setattr(downloads, "file", save)
    monkeypatch.setattr(reproduce, "as_analysed", note)

    def check(page):
        assert not page.error and not page.exception
        shown = {code.language: code.value for code in page.code}
        expected = table_of(results[-1])
        assert len(expected)
        monkeypatch.chdir(tmp_path)
        assert "2019-01-27" in Path("methods.txt").read_text()
        exec(shown["python"], names := {})
        pd.testing.assert_frame_equal(table_of(names["result"]), expected)

        program, *words = shlex.split(shown["bash"].replace(" \\\n", " "))
        done = CliRunner().invoke(app, words, catch_exceptions=False)
        assert (program, done.exit_code) == ("gosim", 0), done.stderr
        if "--output" in words:
            with zipfile.ZipFile(words[words.index("--output") + 1]) as written:
                assert {name: written.read(name) for name in written.namelist()} == results[-1].files
        else:
            gosim.write_table(expected, stream := io.BytesIO())
            printed, wanted = (io.BytesIO(text) for text in (done.stdout_bytes, stream.getvalue()))
            pd.testing.assert_frame_equal(pd.read_csv(printed, sep="\t"), pd.read_csv(wanted, sep="\t"))

    return check


def table_of(result):
    return pd.DataFrame(result if isinstance(result, pd.DataFrame) else result.table)


def test_every_page_with_a_result_is_listed():
    pages = {path.stem for path in navigation.script("start").parent.glob("[a-z]*.py")}
    assert pages - {"start"} == {name for name, _ in VIEWS}


@pytest.mark.filterwarnings("ignore:The model was trained on other data")
@pytest.mark.parametrize(("name", "state"), VIEWS, ids=[f"{name}-{n}" for n, (name, _) in enumerate(VIEWS)])
def test_lines_and_command_give_the_pages_result(open_page, repeat, name, state):
    repeat(open_page(name, **state))


def test_filters_and_parameters_carry_over(open_page, repeat, example):
    adopted = gosim.Settings.of([f"hvsm:w_parent={1 / 3}"]).measures
    data = example.filtered(exclude_evidence="IEA", relations="is_a")
    repeat(open_page("score", data, **{"state.specs": adopted}))


def test_whole_proteome(open_page, repeat, example):
    state = {"score.view": "Whole proteome", "score.proteome_measure": "jaccard", "score.k": 1}
    page = open_page("score", example.filtered(evidence="IGI"), **state)
    page.button(key="score.start").click()
    page.session_state["score.view"] = state["score.view"]
    repeat(page.run())


def test_training(open_page, repeat, example):
    pairs = gosim.interactions(example).head(200).to_csv(index=False, columns=["gene_a", "gene_b"])
    state = {"labelled.from": "Paste", "labelled.text": pairs, "labelled.sampling": "degree-matched"}
    repeat(open_page("combined", **state))
    assert gosim.load_model("model.json").trained_on["settings"]["negatives"] == "degree-matched"
