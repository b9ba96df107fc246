import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import gosim_core as gosim
from gosim_core.evaluation.benchmark import LINE_UP
from gosim_core.evaluation.verdict import verdicts


@pytest.fixture(scope="module")
def result(example):
    return gosim.evaluate(example)


def test_the_line_up_and_the_baseline_share_each_aspects_pairs(result):
    table = result.table
    assert len(table) == 3 * (len(LINE_UP) + 1)
    assert (table.groupby("aspect")["pairs"].nunique() == 1).all()
    assert ((table["auc_low"] < table["auc"]) & (table["auc"] < table["auc_high"])).all()
    best = table[table["measure"] != "annotation-count"].groupby("aspect")["auc"].idxmax()
    assert table.index[table["p_vs_best"].isna()].tolist() == best.tolist()


def test_degree_matching_takes_away_the_baselines_advantage(result):
    baseline = result.table[result.table["measure"] == "annotation-count"]
    assert (baseline["auc"] > 0.7).all()
    assert baseline["auc_degree_matched"].between(0.45, 0.62).all()


def test_the_degree_matched_column_is_the_auc_of_a_degree_matched_run(example, result):
    matched = gosim.evaluate(example, measures="simgic", aspect="CC", negatives="degree-matched").table
    beside = result.table.query("aspect == 'CC' and measure in @matched.measure")
    assert matched["auc"].tolist() == pytest.approx(beside["auc_degree_matched"].tolist())
    assert matched["auc"].tolist() == pytest.approx(matched["auc_degree_matched"].tolist())


@pytest.mark.parametrize("missing", ["drop", "lowest"])
def test_auc_is_that_of_the_public_scores(example, labelled, missing):
    pairs = [*labelled, ("TP53", "nobody", 1)]
    scores = gosim.score(example, [pair[:2] for pair in pairs], "simgic", aspect="MF")["score"].round(10)
    scores = scores.dropna() if missing == "drop" else scores.fillna(-1)
    row = gosim.evaluate(
        example, pairs, "simgic", aspect="MF", protocol="published", missing=missing
    ).table.iloc[0]
    assert row["auc"] == pytest.approx(roc_auc_score([pairs[i][2] for i in scores.index], scores))
    assert row["pairs"] == len(scores)


def test_resampled_interval_is_wider_and_seeded(example, labelled):
    first, again = (
        gosim.evaluate(example, labelled, "vsm", aspect="BP", resamples=200).table for _ in range(2)
    )
    pd.testing.assert_frame_equal(first, again)
    assert (first["auc_low_proteins"] < first["auc_low"]).all()
    assert (first["auc_high_proteins"] > first["auc_high"]).all()


def test_protocols_with_and_without_iea(example, labelled):
    comparison = gosim.compare_protocols(example, labelled, "vsm", aspect="MF")
    table = comparison.table.query("measure == 'vsm'").set_index(["protocol", "iea"])
    alone = gosim.evaluate(
        example.filtered(exclude_evidence="IEA"), labelled, "vsm", aspect="MF", protocol="published"
    )
    assert table["auc"].nunique() == 4
    assert table.loc[("published", False), "auc"] == alone.table["auc"][0]
    assert comparison.summary == "MF: of 4 conditions, the best measure is vsm in 4."
    assert len(comparison.plot().data) == 4


def test_curves_enclose_the_auc(result):
    area = result.table.query("measure == 'vsm' and aspect == 'BP'")["auc"].item()
    curve = result.curve("vsm", "BP")
    drawn = next(trace for trace in result.plot().data if trace.name == "vsm")
    for x, y in ((np.r_[0, curve["false_positive_rate"]], np.r_[0, curve["recall"]]), (drawn.x, drawn.y)):
        assert (np.diff(x) * (y[1:] + y[:-1]) / 2).sum() == pytest.approx(area, abs=1e-4)
    assert result.plot(kind="precision-recall").layout.yaxis.title.text == "Precision"
    assert len(result.plot(kind="auc").data) == 6


def test_two_pairs_give_an_auc_and_no_verdict(example):
    result = gosim.evaluate(example, [("TP53", "MDM2", 1), ("TP53", "ALB", 0)], "simgic", aspect="BP")
    assert result.table["auc"][0] == 1
    assert "too few pairs" in result.summary


@pytest.mark.parametrize(
    ("low", "p", "baseline", "expected"),
    [
        (
            0.8,
            0.01,
            0.6,
            "BP: use a (AUC 0.900). Its lead over every other measure is significant (p = 0.01).",
        ),
        (0.8, 0.3, 0.6, "Its lead over b (p = 0.3) is not significant."),
        (0.8, 0.3, 0.6, "On degree-matched negatives it gives 0.700, and b leads with 0.750."),
        (0.8, 0.3, 0.95, "Counting annotations alone gives 0.950, which no measure beats."),
        (0.45, 0.3, 0.6, "no measure does significantly better than chance"),
    ],
)
def test_verdict(low, p, baseline, expected):
    table = {
        "measure": ["b", "a", "annotation-count"],
        "aspect": "BP",
        "auc": [0.85, 0.9, baseline],
        "auc_low": low,
        "p_vs_best": [p, np.nan, 0.001],
        "auc_degree_matched": [0.75, 0.7, 0.5],
    }
    assert expected in verdicts(pd.DataFrame(table))[0]
