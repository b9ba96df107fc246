import numpy as np
import pandas as pd
import pytest

import gosim_core as gosim
from gosim_core.evaluation import optimism, sweep
from gosim_core.evaluation.folds import protein_folds
from gosim_core.evaluation.roc import auc

GRID = {"w_parent": [0, 0.5, 1], "w_child": [0.2, 0]}


@pytest.fixture(scope="module")
def result(example, labelled):
    return gosim.grid_search(example, labelled, grid=GRID)


@pytest.fixture(scope="module")
def shuffled(labelled):
    """Six different shuffles of the labels."""
    labels = [label for _, _, label in labelled]
    shuffles = (np.random.default_rng(seed).permutation(labels).tolist() for seed in range(6))
    return [
        [(a, b, label) for (a, b, _), label in zip(labelled, shuffle, strict=True)] for shuffle in shuffles
    ]


def test_cells_and_their_tests_agree_with_the_benchmark(example, labelled, result):
    specs = [result.spec.replace(**cell) for cell in result.cells]
    expected = gosim.evaluate(example, labelled, specs, aspect="MF").table[:-1]
    found = result.tested.query("aspect == 'MF'")
    assert found["auc"].tolist() == pytest.approx(expected["auc"].tolist())
    assert found["p_vs_best"].tolist() == pytest.approx(expected["p_vs_best"].fillna(1).tolist())
    assert found["near_best"].tolist() == (found["p_vs_best"] >= 0.05).tolist()


def test_mean_is_over_aspects(result):
    areas = result.table.pivot(index=list(GRID), columns="aspect", values="auc")
    pd.testing.assert_series_equal(areas[["BP", "CC", "MF"]].mean(axis=1), areas["mean"], check_names=False)
    assert result.best["auc"].tolist() == areas.max().tolist()


def test_the_mean_of_identical_aspects_is_no_more_significant_than_one(result):
    found = optimism.p_values([result.trials["BP"]] * 2, result.spec, result.cells, [2, 2, 2])
    np.testing.assert_allclose(found[:, 2], found[:, 0])


def test_held_out_chooses_on_training_pairs_only(result):
    trial = result.trials["CC"]
    labels, scores = trial.pairs.labels, sweep.cell_scores(trial, result.spec, result.cells)
    tuned, default = [], []
    for train, test in protein_folds(trial.pairs.proteins, labels):
        chosen = max(scores, key=lambda row: auc(row[train], labels[train]))
        tuned.append(auc(chosen[test], labels[test]))
        default.append(auc(scores[2][test], labels[test]))
    found = result.held_out.set_index("aspect").loc["CC", ["held_out_auc", "held_out_default", "folds"]]
    assert found.tolist() == pytest.approx([np.mean(tuned), np.mean(default), 15])


def test_band_size_changes_nothing(example, labelled, result, monkeypatch):
    tested, held_out = result.tested, result.held_out
    monkeypatch.setattr(sweep, "_BAND_SCORES", 5000)
    banded = gosim.grid_search(example, labelled, grid=GRID)
    pd.testing.assert_frame_equal(banded.tested, tested)
    pd.testing.assert_frame_equal(banded.held_out, held_out)


def test_the_heatmap_does_not_wait_for_the_checks(example, labelled, monkeypatch):
    for check in ("held_out", "p_values"):
        monkeypatch.delattr(optimism, check)
    assert gosim.grid_search(example, labelled, aspect="CC", grid=GRID).plot().data[0].type == "heatmap"


def test_shuffled_labels_give_a_held_out_auc_of_a_half(example, shuffled):
    grid = {"w_parent": "0:1:6", "w_child": "0:1:6"}
    rows = pd.concat(gosim.grid_search(example, pairs, aspect="MF", grid=grid).held_out for pairs in shuffled)
    assert rows["held_out_auc"].mean() == pytest.approx(0.5, abs=0.02)


def test_shuffled_labels_give_the_six_weight_search_a_half(example, shuffled):
    rows = pd.concat(gosim.tune(example, pairs, aspect="MF").table for pairs in shuffled)
    assert rows["held_out_auc"].mean() == pytest.approx(0.5, abs=0.02)
    assert rows["auc"].mean() > rows["held_out_auc"].mean()


def test_six_weights_do_at_least_as_well_as_two(example, labelled, result):
    tuned = gosim.tune(example, labelled, aspect="CC")
    row = tuned.table.iloc[0]
    checked = gosim.evaluate(example, labelled, [tuned.best("CC"), "hvsm"], aspect="CC").table["auc"]
    assert len(tuned.names) == 6
    assert [row["auc"], row["default_auc"]] == pytest.approx(checked[:2].tolist())
    assert row["auc"] >= result.best["auc"][1]
    assert row["held_out_default"] == pytest.approx(result.held_out["held_out_default"][1])
    assert len(tuned.plot().data) == 4


def test_one_parameter_gives_lines_with_each_aspects_default(example, labelled):
    result = gosim.grid_search(example, labelled, "tcss", aspect=["CC", "MF"], grid={"cutoff": "2:3.5:3"})
    assert result.table["cutoff"].tolist() == [2, 2.75, 3.5] * 3
    assert [trace.x[0] for trace in result.plot().data if trace.name == "Default"] == [2.4, 3.3]


def test_choices_can_be_varied(example, labelled):
    grid = {"combine": "max,bma", "ic": ["corpus", "intrinsic"]}
    result = gosim.grid_search(example, labelled, "lin", aspect="CC", grid=grid)
    alone = gosim.evaluate(example, labelled, "lin:combine=max,ic=intrinsic", aspect="CC")
    assert result.table["auc"][1] == pytest.approx(alone.table["auc"][0])
    assert result.plot(near_best=True).data[0].x == ("bma", "max")


def test_a_drawn_point_names_its_row(result):
    points = result.plot().data[-3]
    rows = result.table.loc[[int(row) for _, row in points.customdata]]
    assert set(rows["aspect"]) == {"mean"}
    assert (tuple(rows["w_parent"]), tuple(rows["w_child"])) == (points.x, points.y)


def test_too_few_pairs_have_no_held_out_auc(example):
    pairs = [("TP53", "MDM2", 1), ("TP53", "ALB", 0)]
    for result in (gosim.grid_search(example, pairs, grid=GRID), gosim.tune(example, pairs, aspect="BP")):
        assert "too few" in result.summary


@pytest.mark.parametrize(
    ("measure", "grid", "message"),
    [
        ("hvsm", {"w_parnt": [0]}, "Did you mean 'w_parent'"),
        ("hvsm", {"w_parent": [0, 2]}, "w_parent"),
        ("hvsm", {"w_parent": [float("nan")]}, "w_parent"),
        ("hvsm", {"w_parent": []}, "Give the values"),
        ("hvsm", {"w_parent": "0:1:0.05"}, "LOW:HIGH:STEPS"),
        ("hvsm", {"w_parent": "0:1:1000000000000"}, "over the limit"),
        ("hvsm", {"w_parent": "0:1:1000", "w_child": range(10**9)}, "over the limit"),
        ("hvsm", dict.fromkeys(["w_parent", "w_child", "w_r_g"]), "one or two"),
        ("hvsm:variant=authors", None, "weights"),
        ("vsm", None, "no numeric parameter"),
    ],
)
def test_mistakes_are_named(example, measure, grid, message):
    with pytest.raises(gosim.GosimError, match=message):
        gosim.grid_search(example, measure=measure, grid=grid)
