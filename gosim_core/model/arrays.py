"""Compressed sparse rows, the shape of every relation in gosim."""

from typing import NamedTuple

import numpy as np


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

    def totals(self, values: np.ndarray) -> np.ndarray:
        """The sum of one value per entry, for each row."""
        return np.bincount(self.owners, values, minlength=len(self.starts) - 1)


def offsets(sizes: np.ndarray) -> np.ndarray:
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts
