"""What the engine asks of a measure."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

NO_TERM = -1
CellScorer = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Scorer:
    """A measure made ready for one corpus.

    Genes arrive as int32 arrays, and each has a term. Methods run on several threads at once. A scorer keeps
    the corpus's arrays, never the corpus itself, so that it is freed with it.
    """

    pair_step = 4096  # pairs per block of work
    band = 256  # matrix rows per block of work, at most
    two_way = False  # whether `block` gives one direction, to which the engine adds the other

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Each pair's score, NaN where it is undefined. Equal `a` are adjacent."""
        raise NotImplementedError

    def block(self, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
        """Score every row against every column, into the first columns of the float32 array `out`."""
        for position, row in enumerate(rows):
            out[position, : len(columns)] = self.pairs(np.full_like(columns, row), columns)

    def parts(self, a: int, b: int) -> pd.DataFrame:
        """What one pair's score is made of; see `parts_table`."""
        return parts_table(self.pairs(np.array([a], np.int32), np.array([b], np.int32)))

    def cells(self, values: Sequence[dict[str, Any]]) -> CellScorer | None:
        """If the measure has a shortcut: a function that scores pairs under many parameter values at once."""
        return None


def parts_table(
    contribution: np.ndarray, term_a: Any = NO_TERM, term_b: Any = NO_TERM, via: Any = NO_TERM, **more: Any
) -> pd.DataFrame:
    """Contributions that add up to a score, largest first, each with a term of either gene and their link."""
    table = pd.DataFrame(
        {"term_a": term_a, "term_b": term_b, "via": via, "contribution": contribution, **more}
    )
    return table.sort_values("contribution", ascending=False, kind="stable", ignore_index=True)
