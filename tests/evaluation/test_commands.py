import io

import pandas as pd
import pytest
from typer.testing import CliRunner

import gosim_core as gosim
from gosim_core.cli.main import app


@pytest.fixture
def run(labelled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, label in (("yes.csv", 1), ("no.csv", 0)):
        (tmp_path / name).write_text("".join(f"{a},{b}\n" for a, b, given in labelled if given == label))

    def command(words):
        done = CliRunner().invoke(app, words.split(), catch_exceptions=False)
        return pd.read_csv(io.StringIO(done.stdout), sep="\t"), done.stderr

    return command


def test_evaluate(run, example, labelled):
    table, told = run("evaluate yes.csv --negatives no.csv --measure hvsm --measure vsm --protocol published")
    result = gosim.evaluate(example, labelled, ["hvsm", "vsm"], protocol="published")
    pd.testing.assert_frame_equal(table, result.table, check_dtype=False)
    assert result.summary in told
    assert "given 600 + 600" in told


def test_evaluate_under_all_protocols_with_a_list_per_aspect(run):
    table, _ = run("evaluate CC=yes.csv --negatives CC=no.csv -m vsm --all-protocols")
    assert table.groupby(["aspect", "protocol", "iea"]).size().tolist() == [2] * 4


def test_grid(run, example, labelled):
    table, told = run(
        "grid yes.csv --negatives no.csv --vary w_parent=0:1:3 --vary w_child=0,0.2 --aspect CC"
    )
    result = gosim.grid_search(
        example, labelled, aspect="CC", grid={"w_parent": [0, 0.5, 1], "w_child": [0, 0.2]}
    )
    pd.testing.assert_frame_equal(table, result.tested, check_dtype=False)
    assert "held-out" in told


def test_tune(run):
    table, _ = run("tune yes.csv --measure tversky --aspect CC")
    assert table.columns[:4].tolist() == ["aspect", "alpha", "beta", "auc"]
    assert table["auc"][0] >= table["default_auc"][0]


@pytest.mark.parametrize(
    ("words", "message"),
    [("evaluate yes.csv no.csv", "--negatives"), ("grid --vary w_child=0 --vary w_child=1", "twice")],
)
def test_mistakes_are_named(run, words, message):
    with pytest.raises(gosim.GosimError, match=message):
        run(words)
