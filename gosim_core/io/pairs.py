"""Gene pairs, from files, DataFrames and lists."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gosim_core.errors import GosimError, InputError
from gosim_core.io import limits
from gosim_core.io.labels import label_candidates, label_column, read_labels
from gosim_core.io.mitab import is_mitab, mitab_pairs
from gosim_core.io.pair_columns import pair_columns
from gosim_core.io.source import Input, Upload, is_input
from gosim_core.io.tables import Columns, TextTable, as_text, read_table

Pairs: TypeAlias = Input | pd.DataFrame | Iterable[Sequence[Any]]
_NAMES = ("gene_a", "gene_b", "label")
_TWO_NAMES = pa.struct([(name, pa.large_string()) for name in _NAMES[:2]])


def read_pairs(pairs: Pairs, *, columns: Columns = None, labelled: bool = False) -> pd.DataFrame:
    """Columns gene_a and gene_b as text, in the input's order, spelling and number.

    With `labelled`, also a column label of 1 and 0 if the input has labels.
    `columns` gives the two gene columns and perhaps the label's, by name or by number from 1.
    """
    given: Any = pairs
    if is_input(given):
        return pa.concat_tables(_file_tables(TextTable(given), columns, labelled)).to_pandas()
    if isinstance(given, pd.DataFrame):
        return _of_frame(given, columns, labelled)
    return _of_rows(given, columns, labelled)


def read_pair_table(source: Input | pd.DataFrame, *, columns: Columns = None) -> pd.DataFrame:
    """Columns gene_a and gene_b, and then the table's other columns, all as text."""
    table = read_table(source)
    name = (
        source.name if isinstance(source, Upload) else Path(source).name if is_input(source) else "the pairs"
    )
    sample = table.head(200).to_numpy().tolist()
    genes = table.columns[pair_columns(name, list(table.columns), sample, True, columns)[:2]]
    others = table.drop(columns=[*genes, *_NAMES[:2]], errors="ignore")
    return pd.concat([table[genes].set_axis(_NAMES[:2], axis=1), others], axis=1)


def stream_pairs(source: Input, *, columns: Columns = None) -> Iterator[pd.DataFrame]:
    """A file's pairs, a few hundred thousand at a time."""
    for table in _file_tables(TextTable(source, limits.STREAMED_ROWS), columns, False):
        if len(table):
            yield table.to_pandas()


def _file_tables(table: TextTable, columns: Columns, labelled: bool) -> Iterator[pa.Table]:
    if table.is_ontology:
        raise InputError(table.name, "this is an ontology, not pairs of genes.")
    if not columns and is_mitab(table):
        yield from (pa.table(mitab_pairs(block, labelled), _NAMES[:2]) for block in table.blocks())
        return
    chosen = pair_columns(table.name, table.names, table.sample, bool(table.header), columns)
    if labelled:
        yield _labelled_table(table, chosen, bool(columns))
        return
    for block in table.blocks():
        yield pa.table([block.column(number) for number in chosen[:2]], _NAMES[:2])


def _labelled_table(table: TextTable, chosen: list[int], genes_chosen: bool) -> pa.Table:
    candidates = chosen[2:] or label_candidates(table.names, table.sample, chosen)
    wanted = [*chosen[:2], *candidates]
    lines, *parts = zip(*((block.lines, *map(block.column, wanted)) for block in table.blocks()), strict=True)
    genes = [pa.chunked_array(part) for part in parts[:2]]
    cells = dict(zip(candidates, map(pa.chunked_array, parts[2:]), strict=True))
    label = chosen[2] if chosen[2:] else label_column(table.name, table.names, cells, genes_chosen)
    if label is None:
        return pa.table(genes, _NAMES[:2])
    return pa.table([*genes, read_labels(table.name, cells[label], "line", np.concatenate(lines))], _NAMES)


def _of_frame(frame: pd.DataFrame, columns: Columns, labelled: bool) -> pd.DataFrame:
    names = [str(name) for name in frame.columns]
    if not columns and set(_NAMES[: 2 + labelled]) <= set(names):
        chosen = [names.index(name) for name in _NAMES[: 2 + labelled]]
    else:
        headed = any(isinstance(name, str) for name in frame.columns)
        names = names if headed else [f"column {number + 1}" for number in range(len(names))]
        sample = frame.head(200).astype(object).fillna("").map(str).to_numpy().tolist()
        chosen = pair_columns("the pairs", names, sample, headed, columns)[: 2 + labelled]
        if labelled and len(chosen) == 2:
            candidates = label_candidates(names, sample, chosen)
            cells = {number: pa.array(as_text(frame.iloc[:, number])) for number in candidates}
            label = label_column("the pairs", names, cells, bool(columns))
            chosen += [] if label is None else [label]
    return _frame([frame.iloc[:, number] for number in chosen])


def _of_rows(pairs: Any, columns: Columns, labelled: bool) -> pd.DataFrame:
    try:
        rows = pairs if isinstance(pairs, list) else list(pairs)
        if not columns and rows and type(rows[0]) is tuple:
            with suppress(pa.ArrowException):  # the usual tuples of two names convert in one pass
                return _frame(pa.array(rows, _TWO_NAMES).flatten())
        kinds, lengths = set(map(type, rows)), set(map(len, rows))
        if any(issubclass(kind, str | bytes) for kind in kinds) or min(lengths, default=2) < 2:
            raise TypeError
        if columns:
            return _of_frame(pd.DataFrame(rows), columns, labelled)
        width = 3 if labelled and max(lengths, default=2) > 2 else 2
        return _frame([[row[number] for row in rows] for number in range(width)])
    except (TypeError, LookupError):
        shape = '[("TP53", "MDM2", 1), ...]' if labelled else '[("TP53", "MDM2"), ...]'
        raise GosimError(f"Pairs must be a file, a DataFrame or a list such as {shape}.") from None


def _frame(columns: Sequence[pd.Series | list[Any]]) -> pd.DataFrame:
    cells = [_text(column) for column in columns]
    cells[2:] = [
        read_labels("the pairs", labels, "row", np.arange(1, len(labels) + 1)) for labels in cells[2:]
    ]
    return pa.table(cells, _NAMES[: len(cells)]).to_pandas()


def _text(column: pd.Series | list[Any]) -> pa.Array:
    try:
        return pc.utf8_trim_whitespace(pa.array(column, pa.large_string()).fill_null(""))
    except pa.ArrowException:  # not all of them are text yet
        return pa.array(as_text(pd.Series(column)), pa.large_string())
