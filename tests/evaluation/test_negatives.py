from itertools import combinations

import numpy as np
import pytest
from scipy.stats import chisquare

from gosim_core.evaluation.negatives import degree_matched, pair_keys, uniform


def hub_heavy(seed):
    weights = 1 / np.arange(3, 303)
    positives = np.random.default_rng(seed).choice(300, (500, 2), p=weights / weights.sum())
    return positives, np.sort(pair_keys(positives))


def assert_allowed(negatives, known):
    keys = pair_keys(negatives)
    assert len(set(keys)) == len(keys)
    assert not set(keys) & set(known)
    assert (negatives[:, 0] != negatives[:, 1]).all()


@pytest.mark.parametrize("seed", range(5))
def test_degree_matched_keeps_every_degree_whatever_the_row_order(seed):
    positives, known = hub_heavy(seed)
    negatives = degree_matched(positives, known, seed)
    assert_allowed(negatives, known)
    assert sorted(negatives.ravel()) == sorted(positives.ravel())
    assert (negatives == degree_matched(positives[::-1, ::-1], known, seed)).all()


def test_degree_matched_gives_what_a_star_allows():
    star = np.array([(0, leaf) for leaf in range(1, 30)])
    negatives = degree_matched(star, np.sort(pair_keys(star)), 0)
    assert_allowed(negatives, pair_keys(star))
    assert len(negatives) < len(star)


@pytest.mark.parametrize("seed", range(5))
def test_uniform_draws_from_the_given_genes(seed):
    _, known = hub_heavy(seed)
    negatives = uniform(np.arange(0, 80, 2), 500, known, seed)
    assert_allowed(negatives, known)
    assert len(negatives) == 500
    assert set(negatives.ravel()) <= set(range(0, 80, 2))


def test_uniform_stops_when_no_pair_is_left():
    negatives = uniform(np.arange(4), 100, pair_keys(np.array([(1, 0)])), 0)
    assert sorted(map(sorted, negatives.tolist())) == list(map(list, combinations(range(4), 2)))[1:]


def test_uniform_favours_no_pair():
    known = pair_keys(np.array([(1, 0)]))
    drawn = np.concatenate([pair_keys(uniform(np.arange(6), 3, known, seed)) for seed in range(500)])
    counts = np.unique(drawn, return_counts=True)[1]
    assert len(counts) == 14
    assert chisquare(counts).pvalue > 0.001
