"""Any measure over every row gene and column gene."""

import numpy as np

from gosim_core.engine.pairs import score_pairs, term_counts
from gosim_core.engine.pool import run_blocks, thread_count
from gosim_core.engine.scorers import scorer_for
from gosim_core.kernels.tiles import add_transposed, mirror
from gosim_core.measures.scorer import Scorer
from gosim_core.measures.spec import Spec
from gosim_core.model.corpus import Corpus
from gosim_core.progress import part

_THIN = 8  # with fewer rows or columns than this, a list of pairs is quicker
_GRAIN = 32


def score_matrix(
    corpus: Corpus, spec: Spec, rows: np.ndarray, columns: np.ndarray | None = None
) -> np.ndarray:
    """float32 scores, NaN as in `score_pairs`. Without `columns`, the rows against themselves."""
    square = columns is None and spec.symmetric
    rows = np.asarray(rows, np.int32)
    columns = rows if columns is None else np.asarray(columns, np.int32)
    usable_rows, usable_columns = term_counts(corpus, rows) > 0, term_counts(corpus, columns) > 0
    if not usable_rows.any() or not usable_columns.any():
        return np.full((len(rows), len(columns)), np.nan, np.float32)
    if min(len(rows), len(columns)) < _THIN:
        scores = score_pairs(corpus, spec, np.repeat(rows, len(columns)), np.tile(columns, len(rows)))
        return scores.astype(np.float32).reshape(len(rows), len(columns))

    # A gene that cannot be scored has a stand-in until the end, which spares a second copy of the matrix.
    stand_in = rows[usable_rows][term_counts(corpus, rows[usable_rows]).argmin()]
    rows, columns = np.where(usable_rows, rows, stand_in), np.where(usable_columns, columns, stand_in)
    scorer, out = scorer_for(corpus, spec), np.empty((len(rows), len(columns)), np.float32)
    with part(0, 0.9):
        if square:
            _fill_square(scorer, rows, out)
        else:
            _fill_rectangle(scorer, rows, columns, out)
    with part(0.9, 0.95):
        # Double precision makes a gene's score against itself exactly 1 where it should be.
        positions = np.full(len(corpus.terms.starts), -1)
        positions[columns] = np.arange(len(columns))
        selves = np.flatnonzero(positions[rows] >= 0)
        out[selves, selves if square else positions[rows[selves]]] = score_pairs(
            corpus, spec, rows[selves], rows[selves]
        )

    def tidy(start: int, stop: int) -> None:
        band = out[start:stop]
        if spec.bounded:
            np.minimum(band, 1, out=band)
        band[~usable_rows[start:stop]] = np.nan
        band[:, np.flatnonzero(~usable_columns)] = np.nan

    with part(0.95, 1):
        run_blocks(tidy, len(rows), 2048)
    return out


def _step(scorer: Scorer, count: int) -> int:
    """Rows per block: as many as the measure likes, in blocks that share out evenly among the threads."""
    blocks = -(-count // (scorer.band * thread_count())) * thread_count()
    return min(-(-count // (blocks * _GRAIN)) * _GRAIN, scorer.band)


def _fill_square(scorer: Scorer, genes: np.ndarray, out: np.ndarray) -> None:
    count, step = len(genes), _step(scorer, len(genes))
    if scorer.two_way:
        with part(0, 0.8):
            run_blocks(
                lambda start, stop: scorer.block(genes[start:stop], genes, out[start:stop]), count, step
            )
        with part(0.8, 1):
            run_blocks(lambda start, stop: mirror(out, count - stop, count - start, True), count, 512)
        return

    def lower_triangle(before: int, through: int) -> None:
        start, stop = count - through, count - before  # the longest rows first
        scorer.block(genes[start:stop], genes[:stop], out[start:stop])
        mirror(out, start, stop, False)

    run_blocks(lower_triangle, count, step)


def _fill_rectangle(scorer: Scorer, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    def forward(start: int, stop: int) -> None:
        scorer.block(rows[start:stop], columns, out[start:stop])

    def backward(start: int, stop: int) -> None:
        other_way = np.empty((stop - start, len(rows)), np.float32)
        scorer.block(columns[start:stop], rows, other_way)
        add_transposed(other_way, out, start)

    with part(0, 0.5 if scorer.two_way else 1):
        run_blocks(forward, len(rows), _step(scorer, len(rows)))
    if scorer.two_way:
        with part(0.5, 1):
            run_blocks(backward, len(columns), _step(scorer, len(columns)))
