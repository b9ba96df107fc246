import numpy as np
import pytest

from gosim_core.errors import GosimError
from gosim_core.evaluation.folds import every_fold, protein_folds

PROTEINS = np.random.default_rng(0).integers(200, size=(900, 2))


def test_no_test_protein_is_seen_in_training():
    folds = protein_folds(PROTEINS, np.arange(900) % 2 == 0, repeats=2)
    assert len(folds) == 6
    for train, test in folds:
        assert not set(PROTEINS[train].ravel()) & set(PROTEINS[test].ravel())
        assert 40 < len(test) < len(train)


def test_a_shorter_list_holds_out_the_same_proteins():
    kept = np.flatnonzero(PROTEINS.max(axis=1) < 120)
    for whole, part in zip(every_fold(PROTEINS), every_fold(PROTEINS[kept]), strict=True):
        assert kept[part.test].tolist() == np.intersect1d(whole.test, kept).tolist()


def test_too_few_pairs_are_an_error():
    with pytest.raises(GosimError, match="too few"):
        protein_folds(PROTEINS[:3], np.array([True, False, True]))
