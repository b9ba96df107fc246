"""Every measure in the registry, with random parameters, on random graphs."""

import random
from functools import cache
from itertools import product

import numpy as np
import pytest

import gosim_core as gosim
from gosim_core.engine import pool
from gosim_core.engine.pairs import score_cells, score_pairs
from gosim_core.engine.scorers import scorer_for
from tests.plain import Plain
from tests.worlds import NAMES, load_world, random_spec, random_world

pytestmark = [pytest.mark.parametrize("seed", range(6)), pytest.mark.parametrize("name", NAMES)]
GENES = [f"g{number}" for number in range(45)]
PAIRS = list(product(GENES, GENES))


def world_of(seed):
    return random_world(seed, terms=70 if seed < 4 else 260)  # the larger has more terms than spgk has lanes


def load(seed, edges, rows):
    return load_world(edges, rows, relations="is_a,part_of,regulates" if seed % 2 else "is_a,part_of")


@cache
def world(seed):
    return load(seed, *world_of(seed))


def all_pairs(data, spec):
    return gosim.score(data, PAIRS, spec, aspect="BP")["score"].to_numpy().reshape(len(GENES), -1)


def test_agrees_with_the_plain_definition(name, seed):
    edges, rows = world_of(seed)
    followed = [edge for edge in edges if seed % 2 or edge[1] != "regulates"]
    plain = Plain(followed, {gene: {term for owner, term in rows if owner == gene} for gene in GENES})
    spec, pairs = random_spec(name, seed), random.Random(seed).sample(PAIRS, 60)
    expected = [plain.score(a, b, name, **spec.values("BP")) for a, b in pairs]
    np.testing.assert_allclose(
        gosim.score(world(seed), pairs, spec, aspect="BP")["score"], expected, atol=1e-10
    )


def test_range_and_symmetry_are_as_stated(name, seed):
    spec = random_spec(name, seed)
    matrix = gosim.matrix(world(seed), GENES, spec, aspect="BP").to_numpy()
    for scores in (all_pairs(world(seed), spec), matrix):
        assert np.nanmin(scores) >= 0
        assert np.nanmax(scores) <= (1 if spec.bounded else 1e3)
        assert np.array_equal(scores, scores.T, equal_nan=True) == spec.symmetric


def test_matrices_and_neighbours_agree_with_pairs(name, seed):
    data, spec = world(seed), random_spec(name, seed)
    scores = all_pairs(data, spec)
    np.testing.assert_allclose(gosim.matrix(data, GENES, spec, aspect="BP"), scores, rtol=1e-5, atol=1e-7)
    for count in (3, 37):
        rectangle = gosim.matrix(data, GENES[:count], spec, against=GENES[10:], aspect="BP")
        np.testing.assert_allclose(rectangle, scores[:count, 10:], rtol=1e-5, atol=1e-7)
    nearest = gosim.neighbours(data, "g0", spec, aspect="BP", k=5)
    np.testing.assert_allclose(nearest["score"], -np.sort(-scores[0, 1:])[: len(nearest)], atol=1e-9)
    np.testing.assert_allclose(nearest["score"], scores[0, list(map(GENES.index, nearest["gene"]))])


def test_row_order_block_size_and_threads_change_nothing(name, seed, monkeypatch):
    spec = random_spec(name, seed)
    scores, matrix = all_pairs(world(seed), spec), gosim.matrix(world(seed), GENES, spec, aspect="BP")
    edges, rows = (random.Random(seed).sample(items, len(items)) for items in world_of(seed))
    shuffled, threads = load(seed, edges, rows), pool.thread_count()
    scorer = scorer_for(shuffled.corpus("BP"), spec)
    monkeypatch.setattr(scorer, "pair_step", 97)
    monkeypatch.setattr(scorer, "band", 7)
    try:
        gosim.set_threads(1 + seed % 3 * 2)
        np.testing.assert_allclose(all_pairs(shuffled, spec), scores, atol=1e-12)
        np.testing.assert_allclose(gosim.matrix(shuffled, GENES, spec, aspect="BP"), matrix, rtol=1e-6)
    finally:
        gosim.set_threads(threads)


def test_a_grid_equals_its_cells_one_by_one(name, seed):
    corpus, specs = world(seed).corpus("BP"), [random_spec(name, other) for other in range(4)]
    a, b = np.random.default_rng(seed).integers(-1, len(GENES), (2, 200))
    grid = score_cells(corpus, specs[0], [dict(spec.given) for spec in specs], a, b)
    np.testing.assert_allclose(grid, [score_pairs(corpus, spec, a, b) for spec in specs], atol=1e-12)


def test_parts_add_up_to_the_score(name, seed):
    corpus, spec = world(seed).corpus("BP"), random_spec(name, seed)
    a, b = np.random.default_rng(seed).integers(0, len(GENES), (2, 8))
    scorer = scorer_for(corpus, spec)
    totals = [scorer.parts(*pair)["contribution"].sum() for pair in zip(a, b, strict=True)]
    np.testing.assert_allclose(totals, np.nan_to_num(score_pairs(corpus, spec, a, b)), atol=1e-10)
