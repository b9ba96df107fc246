"""A block of tab-separated lines, cut into cells without a Python loop over rows."""

from collections.abc import Callable, Sequence
from copy import copy

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_PADDING = " \t\n\xa0\ufeff\u200b"


class Cells:
    """Rows may be ragged: a cell past the end of its row is empty."""

    def __init__(self, text: str, first_line: int = 1) -> None:
        self.unterminated = not text.endswith("\n")
        content = (text + "\n" * self.unterminated).encode()
        self._quoted = b'"' in content
        self._bytes = np.frombuffer(content, np.uint8)
        breaks = np.flatnonzero(self._bytes - np.uint8(9) < 2)  # tabs and line ends
        self._offsets = np.concatenate([[0], breaks + 1, [len(content)]]).astype(np.int32)
        self._cells = pa.StringArray.from_buffers(
            len(breaks) + 1, pa.py_buffer(self._offsets), pa.py_buffer(content)
        )
        ends = np.flatnonzero(self._bytes[breaks] == ord("\n")) + 1
        self.widths = np.diff(ends, prepend=0)
        self._firsts = ends - self.widths
        self.lines = np.arange(first_line, first_line + len(ends))
        self.last_line = first_line + len(ends) - 1

    def __len__(self) -> int:
        return len(self.lines)

    def where(self, rows: np.ndarray | slice) -> "Cells":
        chosen = copy(self)
        chosen.widths, chosen._firsts, chosen.lines = self.widths[rows], self._firsts[rows], self.lines[rows]
        return chosen

    def without_blank_rows(self) -> "Cells":
        starts, stops = self._offsets[self._firsts], self._offsets[self._firsts + self.widths]
        filled = stops - starts > self.widths
        for row in np.flatnonzero(filled & np.isin(self._bytes[starts], list(b'\t "'))):
            filled[row] = bool(self._bytes[starts[row] : stops[row]].tobytes().strip(b'\t\n "'))
        return self.where(filled)

    def column(self, number: int) -> pa.Array:
        """The cells without their padding and enclosing quotes."""
        cells = self._cells.take(np.where(number < self.widths, self._firsts + number, len(self._cells) - 1))
        cells = pc.utf8_trim(cells, _PADDING)
        if self._quoted and pc.any(pc.starts_with(cells, '"')).as_py():
            bare = pc.replace_substring_regex(cells, r'^"\s*(.*?)\s*"$', r"\1")
            cells = pc.replace_substring(bare, '""', '"')
        return cells

    def distinct(self, *columns: int) -> tuple[np.ndarray, list[str]]:
        """The distinct values of the columns, joined with tabs, and each row's index into them."""
        cells = [self.column(number) for number in columns]
        encoded = (pc.binary_join_element_wise(*cells, "\t") if cells[1:] else cells[0]).dictionary_encode()
        return encoded.indices.to_numpy(), encoded.dictionary.to_pylist()

    def coded(self, columns: Sequence[int], code: Callable[[str], int]) -> np.ndarray:
        """`code(value)` for each row, worked out once per distinct value."""
        rows, values = self.distinct(*columns)
        return np.fromiter(map(code, values), np.int64, len(values))[rows]

    def row(self, row: int) -> list[str]:
        first = self._firsts[row]
        line = self._bytes[self._offsets[first] : self._offsets[first + self.widths[row]]].tobytes().decode()
        return [_bare(cell.strip(_PADDING)) for cell in line.split("\t")]


def _bare(cell: str) -> str:
    return cell[1:-1].strip().replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
