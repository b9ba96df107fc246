import io

import pandas as pd
import pytest
from typer.testing import CliRunner

import gosim_core as gosim
from gosim_core.cli.main import app


def test_one_command_downloads_and_repeats_the_interaction_benchmark(mirror, reference, tmp_path):
    mirror.offer_benchmarks(reference / "data")
    result = CliRunner().invoke(app, ["papers", "--folder", str(tmp_path)], catch_exceptions=False)
    table = pd.read_csv(io.StringIO(result.stdout), sep="\t")
    expected = pd.read_csv(reference / "expected/auc-jain-bader.tsv", sep="\t")
    both = table[table["statistic"] == "auc"].rename(columns={"experiment": "organism"}).merge(expected)
    assert len(both) >= 2 * 2 * 3 * 10
    assert both["value"].tolist() == pytest.approx(both["auc"].tolist(), abs=0.001)
    assert "cessm: GO 2012-01-04" in result.stderr
    assert "cannot be the published ones" in result.stderr


def test_claims_are_judged_from_a_given_folder_without_a_download(mirror, reference):
    folder = reference / "data"
    result = gosim.compare_papers(folder, cessm_ontology=folder / "cessm-2008/go.obo.gz")
    assert mirror.requests == []
    figures = result.table.set_index(["experiment", "aspect", "measure", "statistic"])["value"].sort_index()
    assert figures["cessm", "MF", "spgk", "ECC"].item() == pytest.approx(0.6394, abs=0.001)
    # In auc-jain-bader.tsv, HVSM leads on human CC and MF as published, and on CC alone when controlled.
    human = result.claims[result.claims["claim"].str.endswith("on human.")]
    assert human[["protocol", "holds", "cases"]].to_numpy().tolist() == [
        ["published", 2, 3],
        ["controlled", 1, 3],
    ]
    assert "MF 0.904 against" in result.summary
    assert {trace.name for trace in result.plot(organism="yeast").data} == {"published", "controlled"}
