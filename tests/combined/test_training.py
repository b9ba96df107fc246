import numpy as np
import pytest

import gosim_core as gosim
from gosim_core.combined import held_out
from gosim_core.combined.learner import boost, booster
from tests.worlds import load_world, random_world


@pytest.fixture(scope="module")
def positives(example):
    return gosim.interactions(example).sample(900, random_state=0)[["gene_a", "gene_b"]]


@pytest.fixture(scope="module")
def training(example, positives):
    return gosim.train_combined(example, positives)


def random_labelled(count, genes=300):
    random = np.random.default_rng(0)
    return [(f"g{a}", f"g{b}", random.integers(2)) for a, b in random.integers(genes, size=(count, 2))]


@pytest.fixture(scope="module")
def world():
    return load_world(*random_world(0, terms=120, genes=300))


def test_it_beats_the_best_measure_on_both_kinds_of_negatives(training):
    for _, rows in training.table.groupby("negatives"):
        combined, *_, best, baseline = rows.itertuples()
        assert combined.error_cut == pytest.approx(1 - (1 - combined.auc) / (1 - best.auc))
        assert combined.error_cut > 0.3 and best.auc > baseline.auc
        assert f"{combined.auc:.3f}" in training.summary
    assert "leans on how well genes are studied" in training.summary


def test_shuffled_labels_give_chance(example, positives):
    labels = np.random.default_rng(0).permutation(len(positives)) % 2
    table = gosim.train_combined(example, positives.assign(label=labels)).table
    assert table["auc"][0] == pytest.approx(0.5, abs=0.05)


def test_labels_that_only_a_proteins_identity_gives_away_give_chance(world):
    # On folds over pairs the learner would recognise the proteins.
    side = np.random.default_rng(0).integers(2, size=300)
    pairs = np.random.default_rng(1).integers(300, size=(6000, 2))
    labelled = [(f"g{a}", f"g{b}", side[a]) for a, b in pairs if side[a] == side[b]]
    assert gosim.train_combined(world, labelled).table["auc"][0] == pytest.approx(0.5, abs=0.1)


def test_importance_finds_a_planted_input(world):
    pairs = [pair[:2] for pair in random_labelled(1500)]
    counts = gosim.score(world, pairs, "annotation-count", aspect="BP")["score"]
    result = gosim.train_combined(world, [(*pair, n >= 2) for pair, n in zip(pairs, counts, strict=True)])
    first = result.importance.iloc[0]
    assert (first["inputs"], first["auc_alone"]) == ("BP: amount of annotation", 1)
    assert (result.importance.query("inputs.str.startswith('MF')")["auc_drop"] == 0).all()


def test_a_seed_fixes_the_result(world):
    labelled = random_labelled(200)
    first, again, other = (gosim.train_combined(world, labelled, seed=seed) for seed in (1, 1, 2))
    assert first.model.to_bytes() == again.model.to_bytes()
    assert first.table.equals(again.table) and not first.table.equals(other.table)


def test_unknown_genes_never_train_and_can_rank_last(world, monkeypatch):
    trained, fit = [], held_out.fit
    monkeypatch.setattr(held_out, "fit", lambda inputs, *rest: trained.append(inputs) or fit(inputs, *rest))
    labelled = random_labelled(300) + [(f"x{n}", f"g{n}", 0) for n in range(300)]
    result = gosim.train_combined(world, labelled, missing="lowest")
    assert result.table["auc"][0] > 0.7
    assert all(inputs.any(axis=1).all() for inputs in trained)


def test_too_few_pairs_are_refused(world):
    with pytest.raises(gosim.GosimError, match="at least 30 positives and 30 negatives"):
        gosim.train_combined(world, random_labelled(40))


@pytest.mark.parametrize("pairs", [40, 6000])
def test_stored_trees_give_scikit_learns_scores(pairs):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(pairs + 500, 5)).round(1).astype(np.float32)
    labels = (inputs[:, 0] * inputs[:, 1] + random.normal(size=len(inputs)) > 0.5)[:pairs]
    theirs = booster(pairs, 3).fit(inputs[:pairs], labels).predict_proba(inputs)[:, 1]
    assert boost(inputs[:pairs], labels, 3).scores(inputs) == pytest.approx(theirs, abs=1e-9)


def test_the_saved_model_scores_alike_and_records_its_data(example, training, tmp_path):
    training.model.save(tmp_path / "model.json")
    pairs = [("TP53", "MDM2"), ("INS", "RHO")]
    scores = gosim.apply_combined(example, pairs, tmp_path / "model.json")
    assert scores.equals(gosim.apply_combined(example, pairs, training.model))
    record = gosim.load_model(tmp_path / "model.json").trained_on
    assert record["annotations"][0]["sha256"] == example.annotations.sources[0].sha256
    assert record["settings"]["pairs"] == training.counts.iloc[-1][["positives", "negatives"]].sum()


def test_plots(training):
    assert sum(trace.name == "combined" for trace in training.plot().data) == 2
    assert set(training.plot(kind="inputs").data[0].y) == set(training.importance["inputs"])


@pytest.mark.parametrize(("organism", "name"), [("yeast", "sgd"), ("human", "human")])
def test_error_is_cut_by_30_percent_on_jain_and_baders_lists(request, reference, organism, name):
    lists = reference / f"data/jain-bader/positives.{name}.iea.p"
    data = request.getfixturevalue(organism)
    result = gosim.train_combined(data, lists, negatives="degree-matched", list_aspect="BP")
    assert result.table["error_cut"][0] >= 0.3
