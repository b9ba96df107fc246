import numpy as np
import pytest
from scipy import stats

from gosim_core.cessm.correlation import dependent_test, independent_test, pearson, ranks
from gosim_core.cessm.resolution import bin_means, bootstrap_test, resample_bins

# From R's cocor 1.1.4: cocor.dep.groups.overlap()@steiger1980 and cocor.indep.groups()@fisher1925.
COCOR = [
    (0.2, 0.5, 0.1, 315, (-4.41518276, 1.009246875e-05), (-4.328702755, 1.499902087e-05)),
    (0.646, 0.637, 0.98, 13430, (6.821497838, 9.009681889e-12), (1.25315813, 0.2101481642)),
    (0.4, 0.5, 0.1, 103, (-0.88871847, 0.3741544022), (-0.8885306822, 0.3742553591)),
    (-0.3, 0.25, -0.4, 40, (-2.053419418, 0.04003191766), (-2.429866199, 0.01510439775)),
    (0.72, 0.64, 0.8, 12, (0.5437612471, 0.5866057795), (0.3170763793, 0.7511856474)),
]


@pytest.mark.parametrize(("r_a", "r_b", "r_ab", "pairs", "steiger", "fisher"), COCOR)
def test_the_tests_agree_with_cocor(r_a, r_b, r_ab, pairs, steiger, fisher):
    assert dependent_test(r_a, r_b, r_ab, pairs) == pytest.approx(steiger, rel=1e-4)
    assert independent_test(r_a, r_b, pairs) == pytest.approx(fisher, rel=1e-7)


def test_equally_good_measures_differ_significantly_one_time_in_twenty():
    random = np.random.default_rng(0)
    significant = 0
    for _ in range(1000):
        reference, shared, own_a, own_b = random.normal(size=(4, 200))
        a, b = reference + shared + own_a / 3, reference + shared + own_b / 3
        significant += (
            dependent_test(pearson(a, reference), pearson(b, reference), pearson(a, b), 200)[1] < 0.05
        )
    assert 30 < significant < 70


@pytest.mark.parametrize("seed", range(5))
def test_correlations_with_ties_agree_with_scipy(seed):
    x, y = np.random.default_rng(seed).integers(5, size=(2, 60)).astype(float)
    assert pearson(x, y) == pytest.approx(stats.pearsonr(x, y).statistic)
    assert pearson(ranks(x), ranks(y)) == pytest.approx(stats.spearmanr(x, y).statistic)


def test_undefined_figures_are_missing_and_identical_measures_do_not_differ():
    assert np.isnan(pearson(np.full(9, 0.1), np.arange(9.0)))
    assert np.isnan(dependent_test(np.nan, 0.5, np.nan, 0)).all()
    assert dependent_test(0.5, 0.5, 1.0, 100) == (0, 1)


def test_bins_hold_a_hundredth_rounded_up_and_the_incomplete_one_is_dropped():
    assert bin_means(np.arange(202.0)).tolist() == list(range(1, 200, 3))
    assert len(bin_means(np.arange(200.0))) == 100


def test_resampling_agrees_with_a_plain_bootstrap():
    random = np.random.default_rng(0)
    similarity = np.sort(random.random(1000))
    scores = similarity * [[1], [0.8]] + random.normal(0, 0.05, (2, 1000))

    def plain(rows):
        rows = rows[np.argsort(similarity[rows])]
        first, second = (np.ptp(score[rows].reshape(100, 10).mean(axis=1)) for score in scores)
        return first - second

    theirs = stats.bootstrap([np.arange(1000)], plain, n_resamples=2000, method="percentile", random_state=1)
    spans = np.ptp(resample_bins(scores, 2000, 0), axis=-1)
    low, high, p = bootstrap_test(spans[:, 0] - spans[:, 1])
    assert (low, high) == pytest.approx(tuple(theirs.confidence_interval), abs=0.01)
    assert p == 2 / 2001
    assert bootstrap_test(np.zeros(50)) == (0, 0, 1)
