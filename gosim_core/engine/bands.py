"""A matrix as bands of rows, so that its size is not bounded by memory."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gosim_core.engine.cluster import on_cluster
from gosim_core.engine.matrices import score_matrix
from gosim_core.jit import kernel
from gosim_core.measures.spec import Spec
from gosim_core.model.corpus import Corpus
from gosim_core.progress import part, report

R = TypeVar("R")
BAND_CELLS = 1 << 25


class Cells(NamedTuple):
    rows: np.ndarray
    columns: np.ndarray
    scores: np.ndarray


@dataclass(frozen=True, eq=False)
class MatrixJob:
    corpus: Corpus
    spec: Spec
    rows: np.ndarray
    columns: np.ndarray | None = None  # None: the rows against themselves
    top_k: int | None = None
    threshold: float | None = None

    @property
    def column_genes(self) -> np.ndarray:
        return self.rows if self.columns is None else self.columns

    def band(self, start: int, stop: int) -> np.ndarray:
        whole = stop - start == len(self.rows)
        return score_matrix(
            self.corpus, self.spec, self.rows[start:stop], self.columns if whole else self.column_genes
        )

    def chosen_cells(self, start: int, stop: int) -> Cells:
        """The band's cells of two different genes that reach the threshold and are among their row's top k.

        With a threshold alone, a symmetric matrix gives each pair once.
        """
        once = self.columns is None and self.spec.symmetric and self.top_k is None
        skipped = start if once else 0
        rows, columns = self.rows[start:stop], self.column_genes[skipped:]
        scores = score_matrix(self.corpus, self.spec, rows, columns) if skipped else self.band(start, stop)
        floor = np.float32(-np.inf if self.threshold is None else self.threshold)
        cells = Cells(
            *_choose(scores, rows, columns, floor, min(self.top_k or len(columns), len(columns)), once)
        )
        if self.top_k is not None:
            order = np.lexsort((cells.columns, -cells.scores, cells.rows))
            cells = Cells(*(values[order] for values in cells))
        cells.rows[:] += start
        cells.columns[:] += skipped
        return cells


def run_bands(job: MatrixJob, work: Callable[[MatrixJob, int, int], R], client: Any = None) -> Iterator[R]:
    """`work(job, start, stop)` for each band in turn: here, or on the cluster of a Dask client or address."""
    count = len(job.rows)
    step = max(BAND_CELLS // max(len(job.column_genes), 1), 1)
    spans = [(start, min(start + step, count)) for start in range(0, count, step)]
    if client is not None:
        for span, result in zip(spans, on_cluster(client, work, job, spans), strict=True):
            report(span[1] / count)
            yield result
        return

    def here(start: int, stop: int) -> R:
        with part(start / count, stop / count):
            return work(job, start, stop)

    for span in spans:
        yield here(*span)


@kernel
def _choose(
    scores: np.ndarray, rows: np.ndarray, columns: np.ndarray, floor: float, k: int, upper_only: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    room = len(rows) * k
    at_row, at_column, values = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.float32)
    held = np.empty(2 * k + 1, np.int32)
    size = 0
    for row in range(len(rows)):
        cells, least, count = scores[row], floor, 0
        for column in range(row if upper_only else 0, len(columns) + 1):
            last = column == len(columns)
            if not last and cells[column] >= least and columns[column] != rows[row]:
                held[count] = column
                count += 1
            if count > (k if last else 2 * k):  # of equal scores, the first columns stay
                held[:k] = held[:count][np.argsort(-cells[held[:count]], kind="mergesort")[:k]]
                count, least = k, np.nextafter(cells[held[k - 1]], np.float32(np.inf))
        for position in range(count):
            at_row[size], at_column[size], values[size] = row, held[position], cells[held[position]]
            size += 1
    return at_row[:size], at_column[:size], values[:size]
