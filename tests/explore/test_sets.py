import numpy as np
import pytest

import gosim_core as gosim
from gosim_core.explore.chance import SMALLEST_STRATUM, draw_sets, matched_pool, strata
from gosim_core.measures.registry import MEASURES
from tests.explore.planted import AWKWARD, awkward_world, members, planted_world
from tests.worlds import load_world, random_world


@pytest.mark.parametrize("measure", ["lin", "hvsm", "tversky:alpha=0.2"])
def test_sets_are_compared_by_their_genes_best_matches(measure):
    data = load_world(*random_world(0))
    sets = {"x": [f"g{n}" for n in range(12)], "y": [f"g{n}" for n in range(10, 25)], "none": ["nobody"]}
    result = gosim.compare_sets(data, sets, measure)
    ways = [gosim.matrix(data, sets[a], measure, against=sets[b], aspect="BP") for a, b in ("xy", "yx")]
    expected = np.mean([way.max(axis=axis).mean() for way in ways for axis in (0, 1)])
    assert result.matrix.loc["y", "x"] == result.table["similarity"][0] == pytest.approx(expected, rel=1e-5)
    assert result.table["shared_genes"].tolist() == [2, 0, 0]
    assert np.isnan(result.table["similarity"][1])
    assert "nobody is not in the annotations" in result.table["note"][1]


def test_a_planted_set_is_coherent_and_a_mixed_one_is_not():
    data = planted_world()
    sets = {"planted": members("a"), "mixed": [f"other{n}" for n in range(12)], "lone": ["a0"]}
    table = gosim.coherence(data, sets, "lin").table.set_index("set")
    scores = gosim.matrix(data, members("a"), "lin", aspect="BP").to_numpy()
    assert table.loc["planted", "mean_score"] == pytest.approx(
        scores[np.triu_indices(12, 1)].mean(), rel=1e-5
    )
    assert table.loc["planted", ["p", "q"]].tolist() == [0.001, 0.002]
    assert table.loc["mixed", "p"] > 0.05
    assert np.isnan(table.loc["lone", "p"]) and "too few" in table.loc["lone", "note"]
    assert gosim.coherence(data, members("a"), "lin").table["z"][0] == table.loc["planted", "z"]


def test_being_well_studied_does_not_make_a_set_coherent(example):
    studied, rng = np.flatnonzero(example.corpus("BP").terms.sizes >= 30), np.random.default_rng(1)
    sets = {
        n: [example.genes.ids[gene] for gene in rng.choice(studied, 15, replace=False)] for n in range(40)
    }
    p = gosim.coherence(example, sets, "simgic", draws=199).table["p"]
    assert 0.35 < p.mean() < 0.65
    assert (p <= 0.05).sum() <= 6


def test_random_sets_have_distinct_genes_of_the_same_strata(example):
    corpus, rng = example.corpus("BP"), np.random.default_rng(0)
    stratum, genes = strata(corpus), example.genes.resolve(["TP53", "MDM2", "EGFR", "HBB", "RPL3"])
    assert np.bincount(stratum[corpus.annotated]).min() >= SMALLEST_STRATUM
    pool = matched_pool(genes, stratum, 10, rng)
    for drawn in pool[draw_sets(stratum[pool], len(genes), 50, rng)]:
        assert len(set(drawn)) == len(genes)
        assert sorted(stratum[drawn]) == sorted(stratum[genes])


def test_mistakes(example):
    with pytest.raises(gosim.GosimError, match="at least two sets"):
        gosim.compare_sets(example, ["TP53", "MDM2"])
    with pytest.raises(gosim.GosimError, match="draws must be"):
        gosim.coherence(example, ["TP53", "MDM2"], draws=0)
    with pytest.raises(gosim.GosimError, match="a set may have 2,000"):
        gosim.coherence(example, example.genes.ids)


def test_undefined_scores_are_left_out_and_never_count_as_0(monkeypatch):
    monkeypatch.setitem(MEASURES, "sparse", None)
    gosim.register_measure("sparse", lambda a, b: 2 if a.terms & b.terms else None)
    data, sets = awkward_world(), {"some": AWKWARD[:3], "none": [AWKWARD[0], AWKWARD[3]]}
    table = gosim.coherence(data, sets, "sparse").table
    assert table.loc[0, ["mean_score", "expected", "p"]].tolist() == [2, 2, 1]
    assert np.isnan(table["mean_score"][1]) and "undefined" in table["note"][1]
    assert gosim.compare_sets(data, sets, "sparse").table["similarity"][0] == 2
