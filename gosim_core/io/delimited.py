"""TSV and CSV output, a column at a time. A missing value is an empty cell."""

from collections.abc import Iterable, Sequence
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_TEXT = pa.large_string()
_ROWS_AT_ONCE = 1 << 17
_CELLS_AT_ONCE = 1 << 20


def write_delimited(tables: Iterable[pa.Table], stream: IO[bytes], separator: str) -> None:
    for number, table in enumerate(tables):
        if not number:
            _write_header(table.column_names, stream, separator)
        for batch in table.to_batches(_ROWS_AT_ONCE):
            _write_rows([_cells(column, separator) for column in batch.columns], stream, separator)


def write_delimited_matrix(
    bands: Iterable[tuple[list[str], np.ndarray]], header: Sequence[str], stream: IO[bytes], separator: str
) -> None:
    _write_header(header, stream, separator)
    step = max(_CELLS_AT_ONCE // len(header), 1)
    for labels, band in bands:
        for start in range(0, len(band), step):
            part = band[start : start + step]
            values = _cells(pa.array(part.ravel(), from_pandas=True), separator)
            rows = pa.LargeListArray.from_arrays(np.arange(len(part) + 1) * part.shape[1], values)
            names = _cells(pa.array(labels[start : start + step], _TEXT), separator)
            _write_rows([names, pc.binary_join(rows, pa.scalar(separator, _TEXT))], stream, separator)


def _write_header(names: Sequence[str], stream: IO[bytes], separator: str) -> None:
    stream.write((separator.join(_cells(pa.array(names, _TEXT), separator).to_pylist()) + "\n").encode())


def _write_rows(columns: list[pa.Array], stream: IO[bytes], separator: str) -> None:
    rows = pc.binary_join_element_wise(*columns, pa.scalar(separator, _TEXT))
    if len(rows):
        text = pc.binary_join(pa.LargeListArray.from_arrays([0, len(rows)], rows), pa.scalar("\n", _TEXT))
        stream.write(text[0].as_buffer())
        stream.write(b"\n")


def _is_plain(cells: pa.Array, separator: str) -> bool:
    """Whether no cell needs quoting or escaping, by a scan of all their bytes at once."""
    _, offsets, content = cells.buffers()
    if not len(cells) or not content:
        return True
    start, stop = np.frombuffer(offsets, np.int64, len(cells) + 1, 8 * cells.offset)[[0, -1]]
    text = content[int(start) : int(stop)].to_pybytes()
    return not any(
        mark in text for mark in b'"\r\n' + (b",=@(|!" if separator == "," else separator.encode())
    )


def _cells(column: pa.Array, separator: str) -> pa.Array:
    if pa.types.is_nested(column.type):
        column = pa.array([None if value is None else str(value) for value in column.to_pylist()], _TEXT)
    cells = column.cast(_TEXT).fill_null("")
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type) or _is_plain(cells, separator):
        return cells
    encoded = cells.dictionary_encode()
    names = encoded.dictionary
    if separator == ",":  # CSV is what spreadsheets open, and they would run such a cell as a formula
        names = pc.replace_substring_regex(names, r"^([=@]|[+-].*[(|!])", r"'\1")
    special = pc.match_substring_regex(names, f'["\r\n{separator}]')
    quoted = pc.replace_substring_regex(pc.replace_substring(names, '"', '""'), r"(?s)^(.+)$", r'"\1"')
    return pc.if_else(special, quoted, names).take(encoded.indices)
