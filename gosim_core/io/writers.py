"""Tables and matrices as TSV, CSV, xlsx, Parquet and npy. A file appears whole or not at all."""

import io
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa

from gosim_core.errors import GosimError, InputError
from gosim_core.io.atomic import atomic_path
from gosim_core.io.delimited import write_delimited, write_delimited_matrix
from gosim_core.io.xlsx import check_sheet_size, write_xlsx
from gosim_core.results import Result, Table

Target = str | os.PathLike[str] | IO[bytes]
TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx", ".parquet")
MATRIX_SUFFIXES = (*TABLE_SUFFIXES, ".npy")
_SEPARATORS = {".tsv": "\t", ".csv": ","}
_COMPRESSIONS = (".gz", ".bz2", ".xz")
_BAND_CELLS = 1 << 21


def output_format(target: Target, suffix: str | None = None, choices: Sequence[str] = TABLE_SUFFIXES) -> str:
    """The format that a target asks for. Call it before long work, to fail early."""
    name = Path(target).name.lower() if isinstance(target, str | os.PathLike) else ""
    compressed = name.endswith(_COMPRESSIONS)
    suffix = "." + suffix.lstrip(".") if suffix else Path(Path(name).stem if compressed else name).suffix
    suffix = ".tsv" if suffix in ("", ".txt", ".tab") else suffix
    if suffix not in choices or (compressed and suffix not in _SEPARATORS):
        raise InputError(
            name or suffix, f"the format is not known. Choices: {', '.join(choices)}, .tsv.gz, .csv.gz."
        )
    return suffix


@contextmanager
def _opened(target: Target) -> Iterator[IO[bytes]]:
    if not isinstance(target, str | os.PathLike):
        yield target
        target.flush()
        return
    suffix = Path(target).suffix.lower()
    with atomic_path(target) as partial, ExitStack() as stack:
        stream: Any = stack.enter_context(partial.open("wb"))
        if suffix in _COMPRESSIONS:
            from xopen import xopen

            stream = stack.enter_context(xopen(stream, "wb", format=suffix[1:], threads=0))
        yield stream


def write_table(
    table: pd.DataFrame | Result | Iterable[pd.DataFrame], target: Target, suffix: str | None = None
) -> None:
    """Write a table, or its parts one after another, without row numbers. A stream gets TSV by default."""
    if isinstance(table, Result):
        table = Table.of(table.table.copy(), table.provenance)
    if isinstance(table, pd.DataFrame) and not pd.api.types.is_numeric_dtype(table.index):
        table = table.reset_index(allow_duplicates=True) if len(table) else table  # a matrix keeps its genes
    suffix = output_format(target, suffix)
    if isinstance(table, pd.DataFrame) and suffix == ".xlsx":
        check_sheet_size(*table.shape)
    with _opened(target) as stream:
        parts = iter([table] if isinstance(table, pd.DataFrame) else table)
        first = next(parts, pd.DataFrame())
        if suffix == ".xlsx":
            write_xlsx(chain([first], parts), stream, first.attrs.get("gosim"))
        elif suffix == ".parquet":
            _write_parquet(map(_arrow, chain([first], parts)), stream)
        else:
            write_delimited(map(_arrow, chain([first], parts)), stream, _SEPARATORS[suffix])


def table_bytes(table: pd.DataFrame, suffix: str = ".tsv") -> bytes:
    stream = io.BytesIO()
    write_table(table, stream, suffix)
    return stream.getvalue()


def write_matrix(matrix: pd.DataFrame, target: Target, suffix: str | None = None) -> None:
    values, step = matrix.to_numpy(), max(_BAND_CELLS // max(matrix.shape[1], 1), 1)
    bands = (values[start : start + step] for start in range(0, len(values), step))
    # The rows of stacked aspects become "BP TP53".
    rows = [" ".join(map(str, label)) if isinstance(label, tuple) else label for label in matrix.index]
    write_matrix_bands(bands, rows, list(matrix.columns), target, suffix)


def write_matrix_bands(
    bands: Iterable[np.ndarray],
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    target: Target,
    suffix: str | None = None,
) -> None:
    """Write a float32 matrix from bands of whole rows. `x.npy` gets `x.rows.txt` and `x.columns.txt`."""
    suffix = output_format(target, suffix, MATRIX_SUFFIXES)
    rows, columns = [str(label) for label in row_labels], [str(label) for label in column_labels]
    if suffix == ".xlsx":
        check_sheet_size(len(rows), len(columns) + 1)
    labelled = _labelled(bands, rows)
    with _opened(target) as stream:
        if suffix == ".npy":
            header = {"descr": "<f4", "fortran_order": False, "shape": (len(rows), len(columns))}
            np.lib.format.write_array_header_1_0(stream, header)
            for _, band in labelled:
                stream.write(band.data)
            if isinstance(target, str | os.PathLike):
                for axis, labels in (("rows", rows), ("columns", columns)):
                    with _opened(Path(target).with_suffix(f".{axis}.txt")) as beside:
                        beside.write("".join(f"{label}\n" for label in labels).encode())
        elif suffix == ".parquet":
            if len({"gene", *columns}) <= len(columns):
                raise GosimError(
                    "Parquet needs distinct column names, and a gene is repeated. Use .npy or .tsv."
                )
            tables = (pa.table([labels, *band.T.copy()], ["gene", *columns]) for labels, band in labelled)
            _write_parquet(tables, stream, use_dictionary=False, write_statistics=False)
        elif suffix == ".xlsx":
            frames = (pd.DataFrame(band, labels, columns) for labels, band in labelled)
            write_xlsx((frame.reset_index(names="gene", allow_duplicates=True) for frame in frames), stream)
        else:
            write_delimited_matrix(labelled, ["gene", *columns], stream, _SEPARATORS[suffix])


def _labelled(bands: Iterable[np.ndarray], labels: list[str]) -> Iterator[tuple[list[str], np.ndarray]]:
    done = 0
    for band in bands:
        yield labels[done : done + len(band)], np.ascontiguousarray(band, np.float32)
        done += len(band)


def _arrow(frame: pd.DataFrame) -> pa.Table:
    columns = []
    for _, column in frame.items():
        try:
            cells = pa.array(column, from_pandas=True)
        except pa.ArrowException:  # values of several kinds
            cells = pa.array(column.map(str, na_action="ignore"), pa.large_string(), from_pandas=True)
        textual = pa.types.is_dictionary(cells.type) or pa.types.is_null(cells.type)
        columns.append(cells.cast(pa.large_string()) if textual else cells)
    record = frame.attrs.get("gosim")
    metadata = {"gosim": json.dumps(record, default=str)} if record else None
    return pa.table(columns, [str(name) for name in frame.columns], metadata=metadata)


def _write_parquet(tables: Iterator[pa.Table], stream: IO[bytes], **options: bool) -> None:
    from pyarrow.parquet import ParquetWriter

    first = next(tables, pa.table({}))
    with ParquetWriter(stream, first.schema, **options) as writer:
        for table in chain([first], tables):
            writer.write_table(table.cast(first.schema))
