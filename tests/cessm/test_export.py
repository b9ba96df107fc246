import io
import zipfile

import pandas as pd
import pytest
from typer.testing import CliRunner

import gosim_core as gosim
from gosim_core.cli.main import app

PAIRS = [("tp53", "MDM2"), ("UniProtKB:P38398", "BARD1"), ("tp53", "MDM2"), ("CDK1", "CDK2")]


def read(content):
    return pd.read_csv(io.BytesIO(content), sep="\t", header=None)


def test_a_file_keeps_order_and_spelling_and_only_unbounded_scores_are_scaled(example):
    files = gosim.cessm_export(example, PAIRS, ["hvsm", "simui"], aspect="BP").files
    hvsm, simui = (gosim.score(example, PAIRS, name, aspect="BP")["score"] for name in ("hvsm", "simui"))
    assert list(read(files["hvsm_BP.txt"])[[0, 1]].itertuples(index=False, name=None)) == PAIRS
    assert read(files["hvsm_BP.txt"])[2].tolist() == pytest.approx(hvsm / hvsm.max())
    assert read(files["simui_BP.txt"])[2].tolist() == pytest.approx(simui)


def test_an_unscorable_pair_stops_the_export_unless_zero_is_chosen(example):
    pairs = [*PAIRS, ("TP53", "HLA-A*02")]
    with pytest.raises(gosim.GosimError, match=r"1 cannot be scored:\n  TP53 HLA-A\*02 \(MF\): HLA-A\*02 "):
        gosim.cessm_export(example, pairs, aspect="MF")
    result = gosim.cessm_export(example, pairs, aspect="MF", missing="zero")
    assert result.single().endswith(b"TP53\tHLA-A*02\t0.0000000000\n")
    assert result.coverage.iloc[0].tolist() == ["MF", 8, 7, 5, 4]
    assert result.unscorable["gene_b"].tolist() == ["HLA-A*02"]
    with pytest.raises(gosim.GosimError, match="Choices: stop, zero"):
        gosim.cessm_export(example, pairs, missing="drop")


def test_several_files_need_a_zip(example, tmp_path):
    result = gosim.cessm_export(example, PAIRS, ["spgk", "hvsm:w_child=0.05"], aspect=["BP", "MF"])
    with pytest.raises(gosim.GosimError, match=r"\.zip"):
        result.write(tmp_path / "scores.txt")
    with pytest.raises(gosim.InputError, match="tab-separated"):
        result.write(tmp_path / "scores.xlsx")
    result.write(tmp_path / "scores.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["scores.zip"]
    with zipfile.ZipFile(tmp_path / "scores.zip") as archive:
        assert archive.namelist() == [
            "spgk_BP.txt",
            "hvsm_w_child_0.05_BP.txt",
            "spgk_MF.txt",
            "hvsm_w_child_0.05_MF.txt",
        ]
        assert archive.read("spgk_MF.txt") == gosim.cessm_export(example, PAIRS, "spgk", aspect="MF").single()
    assert result.plot().data


def test_the_command_writes_cessms_pairs_like_a_real_upload(folder, tmp_path):
    data = ["--ontology", folder / "go.obo.gz", "--annotations", folder / "annotations.tsv"]
    command = ["cessm", "export", folder / "proteinpairs.txt", "--measure", "spgk", "--aspect", "MF", *data]
    printed = CliRunner().invoke(app, list(map(str, command)), catch_exceptions=False)
    CliRunner().invoke(app, list(map(str, [*command, "-o", tmp_path / "up.txt"])), catch_exceptions=False)
    assert printed.stdout_bytes == (tmp_path / "up.txt").read_bytes()
    assert "Of 1,039 proteins, annotated: 1,039 in MF" in printed.stderr
    ours, real = read(printed.stdout_bytes), read((folder / "server/BP/upload.txt").read_bytes())
    pd.testing.assert_frame_equal(ours[[0, 1]], real[[0, 1]])
    assert ours[2].corr(pd.read_csv(folder / "finalComparison.csv", sep="\t")["ECC"]) == pytest.approx(
        0.6394, abs=0.001
    )
