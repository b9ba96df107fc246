"""The one reader of delimited text, under annotations, pairs, id maps and reference tables."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gosim_core.errors import InputError
from gosim_core.io import limits
from gosim_core.io.cells import Cells
from gosim_core.io.headers import find_start, is_comment, lacks_first_heading
from gosim_core.io.source import Input, Upload, as_file
from gosim_core.io.text import text_blocks
from gosim_core.io.vocabulary import GO_ID, words

Columns = str | Sequence[str | int] | None
_SAMPLE_ROWS = 200
_WRAPPED_CELL = re.compile(r'"(?<![^\t\n]")[^"\t\n]+\n[^"\t]+"(?=[\t\n])')


class TextTable:
    """A table that is being read: its names and first rows are known, and `blocks` gives the rest once."""

    def __init__(self, source: Input, max_rows: int = limits.ROWS) -> None:
        file = as_file(source)
        self.name = file.name
        self._max_rows = min(max_rows, limits.ROWS) if isinstance(file, Upload) else max_rows
        self._texts = text_blocks(file)
        self.opening = next(self._texts, "")
        self._separator = _separator(self.opening)
        self._first = self._cut(self.opening, 1)
        rows: list[list[str]] = []
        records = 0
        while len(rows) < len(self._first) and records < _SAMPLE_ROWS:
            rows.append(self._first.row(len(rows)))
            records += not is_comment(rows[-1])
        header, self._start = find_start(rows)
        self.header = [] if header is None else [rows[header][0].lstrip("# "), *rows[header][1:]]
        self._above = {tuple([*row, ""][:2]) for row in rows[: self._start] if not is_comment(row)}
        sample = [
            row
            for row in rows[self._start :]
            if not is_comment(row) and tuple([*row, ""][:2]) not in self._above
        ]
        if not sample:
            raise InputError(self.name, "the file has no rows of data." if rows else "the file is empty.")
        if lacks_first_heading(self.header, sample):
            self.header.insert(0, "")
        width = max(len(self.header), *map(len, sample))
        self.sample = [row + [""] * (width - len(row)) for row in sample]
        self.names = _column_names(self.header, width)

    def blocks(self) -> Iterator[Cells]:
        """The records, without comments, blank rows, titles and headers, also where those are repeated."""
        line = self._first.last_line
        yield self._records(self._first.where(slice(self._start, None)))
        for text in self._texts:
            block = self._cut(text, line + 1)
            line = block.last_line
            yield self._records(block)

    def _cut(self, text: str, first_line: int) -> Cells:
        block = Cells(self._with_tabs(text, first_line), first_line)
        if block.last_line > self._max_rows:
            raise InputError(self.name, f"it has more than {self._max_rows:,} lines, the limit.")
        if block.widths.max() > limits.COLUMNS:
            raise InputError(self.name, f"it has more than {limits.COLUMNS:,} columns, the limit.")
        return block.without_blank_rows()

    def _with_tabs(self, text: str, first_line: int) -> str:
        separator = self._separator
        if separator == "\t":  # not through csv: in a GAF, a quotation mark is just a character
            return _WRAPPED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text) if '"' in text else text
        if separator == " ":
            text = text.replace("\t", " ")
        padded = separator == " " and ("  " in text or "\n " in text or text.startswith(" "))
        if '"' not in text and not padded:
            return text.replace("\t", " ").replace(separator, "\t")
        lines: list[str] = []
        reader = csv.reader(io.StringIO(text.replace("\t", " ")), delimiter=separator, skipinitialspace=True)
        try:
            for row in reader:
                line = "\t".join(row)
                if "\n" in line and text.count('"') % 2:
                    raise csv.Error("a quotation mark is never closed")
                lines.append(line.replace("\n", " "))
                lines += [""] * (reader.line_num - len(lines))
        except csv.Error as error:
            raise InputError(self.name, f"line {first_line + len(lines)}: {error}.") from None
        return "\n".join(lines) + "\n" * text.endswith("\n")

    def _records(self, block: Cells) -> Cells:
        first = block.column(0)
        suspects = pc.or_(pc.starts_with(first, "#"), pc.starts_with(first, "!"))
        suspects = pc.or_(suspects, pc.is_in(first, pa.array([row[0] for row in self._above], pa.string())))
        keep = np.ones(len(block), bool)
        for index in np.flatnonzero(suspects).tolist():
            row = block.row(index)
            keep[index] = not is_comment(row) and tuple([*row, ""][:2]) not in self._above
        return block.where(keep)

    @property
    def is_ontology(self) -> bool:
        return "\n[Term]" in "\n" + self.opening[:100_000]

    def values(self, column: int) -> list[str]:
        """A column of the first rows."""
        return [row[column] for row in self.sample]

    def preview(self, rows: int = 8) -> pd.DataFrame:
        return pd.DataFrame(self.sample[:rows], columns=self.names, dtype=str)


def _separator(text: str) -> str:
    lines = [
        line for line in text[:200_000].split("\n") if line.strip() and not is_comment([line.lstrip('"')])
    ]
    lines = lines[:40]
    if 2 * sum("\t" in line for line in lines) >= len(lines):  # the separator that GO's formats prescribe
        return "\t"
    from clevercsv import Detector

    # A cell may list many GO ids, and the commas between them separate no columns.
    sample = "\n".join(_one_go_id(line)[:500] for line in lines)
    dialect = Detector().detect(sample, delimiters=[",", ";", " "], method="consistency")
    return (dialect and dialect.delimiter) or "\t"


def _one_go_id(line: str) -> str:
    ids = list(GO_ID.finditer(line))
    return line[: ids[0].end()] + line[ids[-1].end() :] if ids and ids[0].start() > 1 else line


def _column_names(header: Sequence[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for number, heading in enumerate(chain(header, [""] * (width - len(header))), 1):
        name = heading or f"column {number}"
        while name in names:
            name += f" ({number})"
        names[name] = None
    return list(names)


def choose_columns(file: str, names: Sequence[str], columns: Columns) -> list[int]:
    """The positions of columns given by name, or by number from 1."""
    chosen = []
    for column in columns.split(",") if isinstance(columns, str) else columns or ():
        text = str(column).strip()
        alike = [number for number, name in enumerate(names) if words(name) == words(text)]
        if isinstance(column, str) and text in names:
            chosen.append(names.index(text))
        elif text.isdecimal() and 1 <= int(text) <= len(names):
            chosen.append(int(text) - 1)
        elif len(alike) == 1:
            chosen += alike
        else:
            raise ColumnError(file, f"there is no column {text!r}", names)
    return chosen


class ColumnError(InputError):
    """A table whose columns the user has to choose."""

    def __init__(self, file: str, cause: str, names: Iterable[str] = ()) -> None:
        listed = ", ".join(
            f"{number} {name[:40]!r}" for number, name in zip(range(1, 41), names, strict=False)
        )
        super().__init__(
            file, f"{cause}. Choose the columns, by name or number: {listed}." if listed else cause
        )


def read_table(source: Input | pd.DataFrame) -> pd.DataFrame:
    """Every cell as text. Without a header, the columns are named `column 1`, `column 2` and so on."""
    if isinstance(source, pd.DataFrame):
        return pd.DataFrame({str(name): as_text(column) for name, column in source.items()}).reset_index(
            drop=True
        )
    table = TextTable(source)
    parts, cells = [], 0
    for block in table.blocks():
        cells += len(block) * len(table.names)
        if cells > limits.TABLE_CELLS:
            raise InputError(table.name, f"it has more than {limits.TABLE_CELLS:,} cells, the limit.")
        parts.append(pa.table({name: block.column(number) for number, name in enumerate(table.names)}))
    return pa.concat_tables(parts).to_pandas()


def as_text(column: pd.Series) -> pd.Series:
    """Ids as text, also where pandas has made 7157.0 of 7157. A missing one is empty."""
    if pd.api.types.is_float_dtype(column) and (column.dropna() % 1 == 0).all():
        column = column.astype("Int64")
    return column.astype(str).where(column.notna(), "").str.strip()


def numbers(column: pd.Series) -> pd.Series:
    """A text column as floats, with decimal points or commas. What is not a number is missing."""
    return pd.to_numeric(as_text(column).str.replace(",", "."), errors="coerce").astype(float)
