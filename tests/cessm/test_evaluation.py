import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from typer.testing import CliRunner

import gosim_core as gosim
from gosim_core.cessm.resolution import bin_means
from gosim_core.cessm.server import server_figures
from gosim_core.cli.main import app


@pytest.fixture(scope="module")
def result(cessm, folder):
    return gosim.cessm_evaluate(cessm, folder / "finalComparison.csv", ["hvsm:w_child=0.05", "spgk", "simui"])


@pytest.fixture(scope="module")
def table(example):
    random = np.random.default_rng(0)
    pairs = gosim.interactions(example).head(400)[["gene_a", "gene_b"]]
    return pairs.assign(identity=random.random(400), coexpression=random.integers(5, size=400), source="DIP")


def test_every_expected_row(result, reference):
    expected = pd.read_csv(reference / "expected/cessm-2008.tsv", sep="\t")
    pd.testing.assert_frame_equal(result.table[expected.columns], expected, check_dtype=False, atol=1e-6)


def test_the_quoted_figures_are_the_servers(folder):
    codes = {"simGIC": "GI", "simUI": "UI", "avg": "A", "max": "M", "BMA": "B"}
    quoted = server_figures()
    assert len(quoted.drop_duplicates(["aspect", "measure"])) == 33
    for row in quoted.itertuples():
        code = codes.get(row.measure) or row.measure[0] + codes[row.measure.split()[1]]
        replies = folder / "server" / row.aspect
        correlations = pd.read_csv(replies / "Correlation.txt", sep=r"\s+", index_col=0)[code]
        resolution = pd.read_csv(replies / "Resolution.txt", sep=r"\s+", index_col=0).loc[code]
        assert row[3:] == pytest.approx([*correlations, *resolution], abs=0.00005)


def test_simui_matches_the_server(result):
    ours = result.table[result.table["measure"] == "simui"]
    theirs = result.server[result.server["measure"] == "simUI"]
    assert ours[["ECC", "Pfam", "SeqSim", "top_bin"]].to_numpy() == pytest.approx(
        theirs.iloc[:, 2:].to_numpy(), abs=0.003
    )


def test_the_top_bin_of_a_real_upload_is_what_the_server_printed(folder):
    pairs = pd.read_csv(folder / "finalComparison.csv", sep="\t")
    upload = pd.read_csv(folder / "server/BP/upload.txt", sep="\t", header=None)[2].to_numpy()
    assert bin_means(upload[np.argsort(pairs["SeqSim"].to_numpy(), kind="stable")]).max() == pytest.approx(
        0.8554061
    )


def test_the_server_is_shown_only_for_its_own_pairs(cessm, folder):
    pairs = pd.read_csv(folder / "finalComparison.csv", sep="\t")
    assert (
        gosim.cessm_evaluate(cessm, pairs[::-1], "vsm", aspect="MF").server["aspect"].tolist() == ["MF"] * 11
    )
    assert gosim.cessm_evaluate(cessm, pairs[1:], "vsm", aspect="MF").server is None
    with pytest.raises(gosim.GosimError, match="finalComparison"):
        gosim.cessm_evaluate(cessm, folder / "proteinpairs.txt")


def test_two_measures_are_compared_on_every_figure(result):
    tests = result.compare("spgk", "simui", resamples=50)
    back = result.compare("simui", "spgk", resamples=50)
    mf = tests[tests["aspect"] == "MF"].set_index("statistic")
    own = result.table.set_index(["aspect", "measure"])
    assert mf["a"].tolist() == pytest.approx(own.loc["MF", "spgk"][mf.index].tolist())
    assert mf["low"]["resolution"] > 0
    assert mf["p"]["ECC"] < 0.05 < mf["p_independent"]["ECC"]
    assert back["p"].tolist() == pytest.approx(tests["p"].tolist())
    with pytest.raises(gosim.GosimError, match="Unknown evaluated measure"):
        result.compare("spgk", "lin")


def test_correlations_leave_out_what_is_missing_and_say_so(example, table):
    table = table.copy()
    table.loc[:9, "gene_a"], table.loc[20:49, "coexpression"] = "NOT-A-GENE", np.nan
    result = gosim.cessm_evaluate(example, table, ["resnik", "simui"], aspect="BP")
    scores = gosim.score(example, table, "resnik", aspect="BP")["score"].round(10)
    known = scores.notna() & table["coexpression"].notna()
    row = result.correlations.set_index(["measure", "reference"]).loc["resnik", "coexpression"]
    assert row["pairs"] == known.sum() <= 360
    assert row["pearson"] == pytest.approx(stats.pearsonr(scores[known], table["coexpression"][known])[0])
    assert row["spearman"] == pytest.approx(stats.spearmanr(scores[known], table["coexpression"][known])[0])
    assert (
        f"{scores.isna().sum()} without a score in BP, 30 without a number for coexpression" in result.summary
    )
    assert "resolution" not in result.table


def test_columns_can_be_chosen_and_a_wrong_one_is_an_error(example, table):
    chosen = gosim.cessm_evaluate(example, table, "vsm", references="coexpression", sequence="identity").table
    assert {"coexpression", "identity", "resolution", "top_bin"} <= set(chosen)
    assert "identity" not in gosim.cessm_evaluate(example, table, "vsm", references=["coexpression"]).table
    with pytest.raises(gosim.GosimError, match="Choices: identity, coexpression"):
        gosim.cessm_evaluate(example, table, "vsm", references="source")


def test_a_spreadsheets_table_gives_the_clean_result(example, table):
    saved = table.to_csv(sep=";", decimal=",", lineterminator="\r\n").encode("utf-16")
    clean, messy = (
        gosim.cessm_evaluate(example, given, "vsm").table for given in (table, gosim.Upload("t.csv", saved))
    )
    pd.testing.assert_frame_equal(messy, clean)


def test_pairs_of_another_organism_are_one_message(example):
    with pytest.raises(gosim.InputError, match="not in the annotations"):
        gosim.cessm_evaluate(example, [(f"YAL00{i}W", "YBR001C", i / 7) for i in range(7)], "vsm")


def test_figures_show_the_server_and_keep_a_users_text(result, example, table):
    assert "server: Resnik BMA" in result.plot().layout.yaxis.categoryarray
    curves = result.plot(kind="curve").data
    assert len(curves) == 9
    assert max(curves[-1].y) == pytest.approx(0.96718, abs=0.04)
    odd = gosim.cessm_evaluate(example, table.rename(columns={"identity": "<b>seq</b>"}), "vsm")
    assert odd.plot(kind="spearman").layout.annotations[0].text == "&lt;b&gt;seq&lt;/b&gt;"


def test_the_command_gives_the_same_table_and_the_tests(example, table, tmp_path):
    table.to_csv(tmp_path / "t.csv", index=False)
    command = ["cessm", "evaluate", str(tmp_path / "t.csv"), "-m", "spgk", "-m", "simui", "--aspect", "MF"]
    result = gosim.cessm_evaluate(example, table, ["spgk", "simui"], aspect="MF")
    for extra, expected in (([], result.table), (["--compare"], result.compare("spgk", "simui"))):
        printed = CliRunner().invoke(app, command + extra, catch_exceptions=False).stdout
        pd.testing.assert_frame_equal(
            pd.read_csv(io.StringIO(printed), sep="\t"), expected, check_dtype=False
        )
