import numpy as np
import pytest
from scipy.stats import norm
from sklearn.metrics import average_precision_score, precision_recall_curve, roc_auc_score, roc_curve

from gosim_core.evaluation.resampling import protein_intervals
from gosim_core.evaluation.roc import Ranking, auc, aucs


def tied_scores(seed):
    random = np.random.default_rng(seed)
    labels = np.arange(random.integers(8, 300)) % 3 == 0
    scores = (random.normal(size=(2, len(labels))) + random.normal(size=len(labels)) + labels).round(seed % 3)
    return scores, labels


@pytest.mark.parametrize("seed", range(12))
def test_statistics_agree_with_scikit_learn(seed):
    scores, labels = tied_scores(seed)
    ranking = Ranking.of(scores[0], labels)
    assert aucs(scores, labels) == pytest.approx([roc_auc_score(labels, row) for row in scores])
    assert aucs(scores, labels, np.arange(7))[1] == pytest.approx(roc_auc_score(labels[:7], scores[1, :7]))
    assert ranking.auc == pytest.approx(roc_auc_score(labels, scores[0]))
    assert ranking.average_precision == pytest.approx(average_precision_score(labels, scores[0]))
    expected = np.array(roc_curve(labels, scores[0], drop_intermediate=False))[:, 1:]
    np.testing.assert_allclose([*ranking.rates()[:2], ranking.thresholds], expected)
    precision, recall, _ = precision_recall_curve(labels, scores[0])
    f1, threshold = ranking.best_f1()
    assert f1 == pytest.approx((2 * precision * recall / (precision + recall + 1e-300)).max())
    called = scores[0] >= threshold
    assert f1 == pytest.approx(2 * (called & labels).sum() / (called.sum() + labels.sum()))


@pytest.mark.parametrize("seed", range(12))
def test_delong_agrees_with_its_definition_over_all_positive_negative_combinations(seed):
    scores, labels = tied_scores(seed)
    wins = (np.sign(scores[:, labels, None] - scores[:, None, ~labels]) + 1) / 2
    covariance = np.cov(wins.mean(2)) / labels.sum() + np.cov(wins.mean(1)) / (~labels).sum()
    areas, contrast = wins.mean((1, 2)), np.array([1, -1])
    first, second = (Ranking.of(row, labels) for row in scores)
    z = contrast @ areas / np.sqrt(contrast @ covariance @ contrast)
    assert first.p_value(second) == pytest.approx(2 * norm.sf(abs(z)))
    assert first.interval() == pytest.approx(
        np.clip(norm.interval(0.95, areas[0], covariance[0, 0] ** 0.5), 0, 1)
    )


def test_hanley_and_mcneils_published_example():
    # Radiology 143:29 (1982), Table 1: five ratings of 58 normal and 51 abnormal images give 0.893.
    scores = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    ranking = Ranking.of(scores, np.arange(109) >= 58)
    assert ranking.auc == pytest.approx(0.893, abs=5e-4)
    # From MLstatkit's Delong_test, against the same ratings with noise added.
    assert ranking.interval() == pytest.approx((0.8329523277, 0.9533897954))
    assert ranking.p_value(Ranking.of(scores + np.arange(109) % 4, ranking.labels)) == pytest.approx(
        0.04876904765
    )


def test_rounding_noise_does_not_break_a_tie():
    assert auc(np.array([0.1 + 0.2, 0.3]), [True, False]) == 0.5


def test_a_missing_score_ranks_last():
    scores, labels = np.array([np.nan, 0, -5, np.nan]), [True, True, False, False]
    assert auc(scores, labels) == Ranking.of(scores, labels).auc == 2.5 / 4


def test_one_class_has_no_auc():
    assert np.isnan(auc(np.arange(3), [True] * 3))


def test_equal_rankings_do_not_differ():
    scores, labels = tied_scores(1)
    assert Ranking.of(scores[0], labels).p_value(Ranking.of(2 * scores[0], labels)) == 1


def test_resampling_proteins_covers_the_truth_where_delong_does_not():
    """A score sums two proteins' effects, and each class has its own proteins: the true AUC is 0.5."""
    random = np.random.default_rng(0)
    labels = np.arange(800) < 400
    by_pair = by_protein = 0
    for _ in range(40):
        proteins = random.integers(40, size=(800, 2)) + 40 * labels[:, None]
        ranking = Ranking.of(random.normal(size=80)[proteins].sum(axis=1), labels)
        low, high = ranking.interval()
        by_pair += low < 0.5 < high
        low, high = protein_intervals([ranking], proteins, 150, 0)[0]
        by_protein += low < 0.5 < high
    assert by_pair <= 24
    assert by_protein >= 35
