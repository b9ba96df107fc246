"""Compressed sparse rows, the shape of every relation in gosim."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Rows(NamedTuple):
    """Lists of integers: row i is `items[starts[i]:starts[i + 1]]`."""

    starts: np.ndarray
    items: np.ndarray

    @classmethod
    def of_sorted(cls, owners: np.ndarray, items: np.ndarray, count: int) -> "Rows":
        """From (owner, item) entries that are sorted by owner."""
        return cls(offsets(np.bincount(owners, minlength=count)), items.astype(np.int32))

    @property
    def sizes(self) -> np.ndarray:
        return np.diff(self.starts)

    @property
    def owners(self) -> np.ndarray:
        """The row of each entry."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), self.sizes)

    def span(self, row: int) -> slice:
        return slice(self.starts[row], self.starts[row + 1])

    def row(self, row: int) -> np.ndarray:
        return self.items[self.span(row)]

    def entries(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The starts that `rows` would have on their own, and the positions of their entries here."""
        sizes = self.starts[rows + 1] - self.starts[rows]
        starts = offsets(sizes)
        return starts, np.repeat(self.starts[rows] - starts[:-1], sizes) + np.arange(starts[-1])

    def take(self, rows: np.ndarray) -> "Rows":
        starts, entries = self.entries(rows)
        return Rows(starts, self.items[entries])

    def where(self, kept: np.ndarray) -> "Rows":
        """Only the entries that are marked."""
        return Rows(offsets(kept)[self.starts], self.items[kept])

    def renumbered(self) -> tuple[np.ndarray, "Rows"]:
        """The distinct items, ascending, and these rows with positions among them as items."""
        present = np.bincount(self.items) > 0
        positions = np.cumsum(present, dtype=np.int32) - np.int32(1)
        return np.flatnonzero(present).astype(np.int32), Rows(self.starts, positions[self.items])

    def unsigned(self) -> "Rows":
        """For kernels: numba tests every signed index for being negative."""
        return Rows(self.starts.astype(np.uint32), self.items.astype(np.uint32))

    def signed(self) -> "Rows":
        return Rows(self.starts.astype(np.int64), self.items.view(np.int32))

    def sparse(self, width: int) -> "csr_array":
        """As a matrix of ones."""
        from scipy.sparse import csr_array

        shape = len(self.starts) - 1, width
        return csr_array(
            (np.ones(len(self.items), np.int64), self.items, self.starts), shape=shape, copy=True
        )

    @classmethod
    def of_sparse(cls, matrix: "csr_array") -> "Rows":
        return cls(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32))

    def totals(self, values: np.ndarray) -> np.ndarray:
        """The sum of one value per entry, for each row."""
        return np.bincount(self.owners, values, minlength=len(self.starts) - 1)


def offsets(sizes: np.ndarray) -> np.ndarray:
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts
