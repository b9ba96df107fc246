"""Scores on real data, against values from independent implementations."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gosim_core as gosim

# From a separate plain implementation, on GO of 2019-01-27 and the human GAF of 2019-01-14.
HUMAN = pd.read_csv(Path(__file__).with_name("scores-human.tsv"), sep="\t")


@pytest.mark.parametrize("measure", HUMAN.columns[3:])
def test_human_pairs_and_matrices(example, measure):
    for aspect, rows in HUMAN.groupby("aspect"):
        scores = gosim.score(example, rows, measure, aspect=aspect)["score"]
        np.testing.assert_allclose(scores, rows[measure], rtol=0, atol=1e-8)
        square = gosim.matrix(example, [*rows.gene_a, *rows.gene_b], measure, aspect=aspect).to_numpy()
        np.testing.assert_allclose(square.diagonal(len(rows)), rows[measure], rtol=1e-5)
        rectangle = gosim.matrix(example, rows.gene_a, measure, against=rows.gene_b, aspect=aspect).to_numpy()
        np.testing.assert_allclose(rectangle.diagonal(), rows[measure], rtol=1e-5)


def test_full_human_files(human):
    for aspect, rows in HUMAN.groupby("aspect"):
        scores = gosim.score(human, rows, list(HUMAN.columns[3:]), aspect=aspect)["score"].to_numpy()
        np.testing.assert_allclose(scores.reshape(len(rows), -1), rows.iloc[:, 3:], rtol=0, atol=1e-8)


@pytest.mark.parametrize("measure", ["hvsm:variant=authors", "tcss:combine=max"])
def test_the_authors_own_programs_on_yeast(yeast, reference, measure):
    expected = pd.read_csv(reference / "expected/authors-programs-yeast.tsv", sep="\t").dropna(subset=measure)
    assert len(expected) > 100
    for aspect, rows in expected.groupby("aspect"):
        np.testing.assert_allclose(
            gosim.score(yeast, rows, measure, aspect=aspect)["score"], rows[measure], rtol=0, atol=1e-8
        )
