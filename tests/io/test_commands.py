import signal
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

from gosim_core.cli.main import app
from tests.io.files import GAF, OBO


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_the_samples_match_the_example_and_replace_nothing(tmp_path, example):
    assert run("example", tmp_path).exit_code == 0
    assert "32 of 32 names matched" in run("check", tmp_path / "genes.txt").stderr
    assert "unmatched" not in run("check", "--pairs", tmp_path / "interactions.tsv").stdout
    (tmp_path / "genes.txt").write_text("mine")
    assert "a different genes.txt" in str(run("example", tmp_path).exception)
    assert (tmp_path / "genes.txt").read_text() == "mine"


def test_check_takes_a_pipe_and_the_load_options(tmp_path):
    for name, content in {"go.obo": OBO, "a.gaf": GAF, "map.csv": "E1,MDM2\n"}.items():
        (tmp_path / name).write_text(content)
    options = [
        "--ontology",
        "go.obo",
        "--annotations",
        "a.gaf",
        "--id-map",
        "map.csv",
        "--exclude-evidence",
        "IEA",
    ]
    command = [sys.executable, "-c", "from gosim_core.cli.main import main; main()", "check", "-", *options]
    done = subprocess.run(
        command, input="E1 nothing", cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "4 rows read, 3 kept" in done.stderr
    assert done.stdout.splitlines()[1:] == [
        "E1\tmatched\tQ00987\tMDM2\tid map\t",
        "nothing\tunmatched\t\t\t\t",
    ]


def test_no_output_replaces_an_input(tmp_path):
    genes = tmp_path / "genes.txt"
    genes.write_text("TP53\nATM\n")
    for command in (["cluster", genes, "--names"], ["evaluate", f"BP={genes}", "-o"]):
        assert "also an input" in str(run(*command, genes).exception)
    assert genes.read_text() == "TP53\nATM\n"


def test_a_dash_is_standard_output_and_aspects_may_be_listed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs").write_text("TP53 ATM")
    rows = run("score", "pairs", "--aspect", "bp,MF", "-o", "-").stdout.splitlines()
    assert [row.split("\t")[3] for row in rows] == ["aspect", "BP", "MF"]
    assert not (tmp_path / "-").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without telling it")
def test_a_terminated_job_leaves_no_partial_file(tmp_path):
    command = [
        sys.executable,
        "-c",
        "from gosim_core.cli.main import main; main()",
        "score",
        "-",
        "-o",
        "o.tsv",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as job:
        while job.poll() is None and not any(tmp_path.iterdir()):  # it then waits for its pairs
            time.sleep(0.05)
        job.terminate()
        assert job.wait() == 128 + signal.SIGTERM
    assert not any(tmp_path.iterdir())
