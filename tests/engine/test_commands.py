import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import gosim_core as gosim
from gosim_core.cli.main import app
from gosim_core.engine.calls import score as score_module


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def table(result, **options):
    return pd.read_csv(io.StringIO(result.stdout), sep="\t", **options)


def test_score_streams_the_table_that_python_gives(example, tmp_path, monkeypatch):
    monkeypatch.setattr(score_module, "_STREAMED_ROWS", 12)
    pairs = [*zip(example.genes.names[:20], example.genes.names[500:520], strict=True), ("TP53", "nobody")]
    (tmp_path / "pairs.csv").write_text("".join(f"{a},{b}\n" for a, b in pairs))
    result = run("score", tmp_path / "pairs.csv", "--measure", "hvsm:w_parent=0.4", "-m", "wang")
    expected = pd.DataFrame(gosim.score(example, pairs, ["hvsm:w_parent=0.4", "wang"]))
    pd.testing.assert_frame_equal(table(result).fillna({"note": ""}), expected, check_dtype=False)
    assert "scores are missing" in result.stderr


def test_matrix_and_neighbours(example, tmp_path):
    (tmp_path / "genes.txt").write_text("TP53\nMDM2\nnobody\n")
    result = run("matrix", tmp_path / "genes.txt", "--measure", "lin", "--aspect", "MF")
    expected = gosim.matrix(example, ["TP53", "MDM2", "nobody"], "lin", aspect="MF")
    np.testing.assert_allclose(table(result, index_col=0), expected, rtol=1e-6)
    assert "nobody is not in the annotations" in result.stderr
    nearest = table(run("neighbours", "TP53", "-k", 3, "--aspect", "BP"))
    assert nearest["gene"].tolist() == gosim.neighbours(example, "TP53", k=3, aspect="BP")["gene"].tolist()


def test_term_commands_agree(tmp_path):
    (tmp_path / "terms.tsv").write_text("GO:0006915\tGO:0008219\n")
    pair = table(run("score-terms", tmp_path / "terms.tsv"))["score"].item()
    assert table(run("term-matrix", tmp_path / "terms.tsv"), index_col=0).iloc[0, 1] == pytest.approx(pair)


def test_help_reads_the_registry():
    assert "spgk" in run("score", "--help").stdout
    assert "BP 3.5, CC 2.4, MF 3.3" in run("measures", "tcss").stdout


def test_a_mistake_gives_one_message_and_no_traceback(tmp_path):
    command = [
        sys.executable,
        "-c",
        "from gosim_core.cli.main import main; main()",
        "score",
        tmp_path / "absent.tsv",
    ]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1
    assert "absent.tsv" in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr
    assert not result.stdout


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("pairs.tsv", "also an input"),
        ("scores.npy", "format is not known"),
        ("absent/scores.tsv", "folder does not exist"),
    ],
)
def test_a_bad_output_is_refused_before_the_work(tmp_path, output, cause):
    (tmp_path / "pairs.tsv").write_text("TP53\tMDM2\n")
    with pytest.raises(gosim.InputError, match=cause):
        run("score", tmp_path / "pairs.tsv", "--ontology", "never read.obo", "-o", tmp_path / output)
    assert (tmp_path / "pairs.tsv").read_text() == "TP53\tMDM2\n"
