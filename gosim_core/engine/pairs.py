"""Any measure over a list of pairs of gene numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gosim_core.engine.pool import run_blocks
from gosim_core.engine.scorers import scorer_for
from gosim_core.measures.scorer import CellScorer
from gosim_core.measures.spec import Spec
from gosim_core.model.corpus import Corpus

_CELL_STEP = 1024


def term_counts(corpus: Corpus, genes: np.ndarray) -> np.ndarray:
    """How many terms each gene has. Gene -1 has none."""
    return np.append(corpus.terms.sizes, 0)[genes]


def _arranged(corpus: Corpus, a: np.ndarray, b: np.ndarray, symmetric: bool) -> tuple[np.ndarray, ...]:
    """The positions of the scorable pairs and their genes, with equal first genes adjacent."""
    a, b = np.asarray(a, np.int32), np.asarray(b, np.int32)
    size_a, size_b = term_counts(corpus, a), term_counts(corpus, b)
    if symmetric:  # the first gene is laid out once for all its partners, so let it be the larger
        swap = (size_b > size_a) | ((size_b == size_a) & (b < a))
        a, b = np.where(swap, b, a), np.where(swap, a, b)
    scorable = np.flatnonzero((size_a > 0) & (size_b > 0))
    positions = np.sort(a[scorable].astype(np.int64) << 32 | scorable) & 0xFFFFFFFF
    return positions, a[positions], b[positions]


def _fill(
    out: np.ndarray, score: CellScorer, step: int, positions: np.ndarray, a: np.ndarray, b: np.ndarray
) -> None:
    def work(start: int, stop: int) -> None:
        out[..., positions[start:stop]] = score(a[start:stop], b[start:stop])

    run_blocks(work, len(positions), step)


def score_pairs(corpus: Corpus, spec: Spec, a: np.ndarray, b: np.ndarray, *, keep: bool = True) -> np.ndarray:
    """Each pair's score. It is NaN where a gene is -1 or has no term, or the measure is undefined."""
    scores = np.full(len(a), np.nan)
    positions, a, b = _arranged(corpus, a, b, spec.symmetric)
    if len(positions):
        scorer = scorer_for(corpus, spec, keep=keep)
        _fill(scores, scorer.pairs, scorer.pair_step, positions, a, b)
    return np.minimum(scores, 1, out=scores) if spec.bounded else scores  # rounding can pass 1


def score_cells(
    corpus: Corpus, spec: Spec, cells: Sequence[Mapping[str, Any]], a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    """A row of scores for each cell, which is a set of changes to the measure's parameters."""
    specs = [spec.replace(**cell) for cell in cells]
    scores = np.full((len(specs), len(a)), np.nan)
    scorable = np.flatnonzero(np.minimum(term_counts(corpus, a), term_counts(corpus, b)))
    if not len(scorable) or not specs:
        return scores
    shortcut = scorer_for(corpus, spec).cells([changed.values(corpus.graph.aspect) for changed in specs])
    if shortcut is None:
        # Most of a cell's time goes to preparing it, so the threads share out cells rather than pairs.
        return np.array(
            run_blocks(lambda cell, _: score_pairs(corpus, specs[cell], a, b, keep=False), len(specs), 1)
        )
    genes = (np.asarray(side, np.int32)[scorable] for side in (a, b))
    _fill(scores, shortcut, _CELL_STEP, scorable, *genes)
    return scores
