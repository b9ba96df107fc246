import io
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

import gosim_core as gosim
from gosim_core.cli.main import app
from gosim_core.samples import write_samples


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_samples(tmp_path)

    def command(words):
        return CliRunner().invoke(app, words.split(), catch_exceptions=False)

    return command


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("explain TP53 MDM2 -m lin", lambda data: gosim.explain(data, "TP53", "MDM2", "lin")),
        ("cluster genes.txt --clusters 3", lambda data: gosim.cluster(data, "genes.txt").cut(3)),
        ("compare-sets sets.gmt", lambda data: gosim.compare_sets(data, "sets.gmt")),
        ("coherence genes.txt --seed 2", lambda data: gosim.coherence(data, "genes.txt", seed=2)),
        ("cluster-terms terms.txt", lambda data: gosim.cluster_terms(data, "terms.txt")),
    ],
)
def test_a_command_gives_what_its_call_gives(run, example, words, call):
    done, expected = run(words), call(example)
    gosim.write_table(expected.table, "expected.tsv")
    assert done.stdout == Path("expected.tsv").read_text()
    assert expected.summary in done.stderr


def test_further_files(run, example):
    run("explain TP53 MDM2 --aspect CC --graph graph.svg")
    assert Path("graph.svg").read_text() == gosim.explain(example, "TP53", "MDM2", aspect="CC").svg()
    done = run("cluster genes.txt --names names.tsv --matrix matrix.tsv --edges edges.tsv --map map.tsv")
    genes = set(pd.read_table(io.StringIO(done.stdout))["gene"])
    assert pd.read_table("names.tsv")["genes"].sum() == len(genes)
    assert set(pd.read_table("matrix.tsv", index_col=0)) == set(pd.read_table("map.tsv")["gene"]) == genes
    assert set(pd.read_table("edges.tsv")[["source", "target"]].stack()) == genes
