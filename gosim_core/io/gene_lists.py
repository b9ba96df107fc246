"""Lists of genes, and named sets of them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from gosim_core.errors import GosimError, InputError
from gosim_core.io import limits
from gosim_core.io.source import File, Input, as_file, is_input
from gosim_core.io.tables import Columns, TextTable, as_text, choose_columns
from gosim_core.io.text import read_text
from gosim_core.io.vocabulary import GENE_HEADING, GO_ID, NUMBER, is_measurement, words

_NAME = re.compile(r'"((?:[^"\n]|"")*)"|([^\s,;|]+)')
_MEASURED_LINE = re.compile(r"[^\s\d,;][^\s,;]*[\t,; ]+-?\d\.\d")
_TITLE = re.compile(r"\A\s*.{0,100}[a-z]{2} .{0,100}\b(genes?|list|proteins|hits)\b.*\n")
# Two lines in a row of a name, something that is no gene, and more.
_DESCRIBED_SET = re.compile(
    r'(^[^,;\n]+[,;](|"?(na|NA|http[^,;\n]*|[^,;\n]*[a-z]{5}[^,;\n]*))[,;]+\w.*\n?){2}', re.M
)
_DESCRIPTION = re.compile(r"\b[a-z]{5,30} \w|\w [a-z]{5,30}\b")


def split_names(text: str) -> list[str]:
    """Names between spaces, commas, semicolons, bars and line ends. Quotes keep a name together."""
    lines = "\n".join(line for line in text.replace("\ufeff", "").splitlines() if not line.startswith("#"))
    return [
        name
        for quoted, bare in (found.groups("") for found in _NAME.finditer(lines))
        if (name := bare or quoted.replace('""', '"').strip())
    ]


def read_genes(genes: Input | Iterable[Any], *, columns: Columns = None) -> list[str]:
    """The names in a list or a file, in their order, repeats included.

    Of a table with a header or with measurements, only the gene column is taken, or else the given `columns`.
    """
    given: Any = genes
    if isinstance(given, pd.DataFrame):
        given = _frame_genes(given, columns)
    elif isinstance(given, np.ndarray):
        given = _frame_genes(pd.DataFrame(given), columns) if given.ndim == 2 else given.ravel()
    if not is_input(given):
        if not isinstance(given, Iterable):
            raise GosimError(f"Genes must be a file or a list of names, not {type(given).__name__}.")
        names = given.tolist() if hasattr(given, "tolist") else list(given)
        if set(map(type, names)) <= {str}:
            return list(map(str.strip, names))
        return as_text(pd.Series(names)).tolist()
    file = as_file(given)
    names = _file_names(file, columns)
    if not names:
        raise InputError(file.name, "there are no gene names in it.")
    return names


def _file_names(file: File, columns: Columns) -> list[str]:
    text = read_text(file, limits.LIST_BYTES)
    if re.search(r"^(\[Term\]|!ga?[fp]a?d?-version)", text[:100_000], re.MULTILINE):
        raise InputError(file.name, "this is an ontology or annotations, not a list of genes.")
    if "\n" not in text.strip() and not columns and not _MEASURED_LINE.match(text):
        return split_names(text)
    table = TextTable(file)
    chosen = choose_columns(table.name, table.names, columns)
    if not chosen and (table.header or _has_details(table.sample)):
        chosen = [_gene_column(table.header, table.sample)]
    if not chosen:
        return split_names(_TITLE.sub("", text, count=1))
    columns_of = ([block.column(number).to_pylist() for number in chosen] for block in table.blocks())
    return [name for cells in columns_of for row in zip(*cells, strict=True) for name in row if name]


def _has_details(sample: list[list[str]]) -> bool:
    """Whether measurements, terms or descriptions stand beside the names."""
    measured = any(NUMBER.fullmatch(cell) or GO_ID.match(cell) for cell in sample[0][1:])
    described = sum(any(map(_DESCRIPTION.search, row[1:])) and " " not in row[0] for row in sample)
    return (measured and not NUMBER.fullmatch(sample[0][0])) or 2 * described > len(sample)


def _frame_genes(frame: pd.DataFrame, columns: Columns) -> "pd.Series | pd.Index":
    names = [str(name) for name in frame.columns]
    if not names:
        return frame.index
    if chosen := choose_columns("the genes", names, columns):
        return pd.Series(frame.iloc[:, chosen].to_numpy().ravel())
    sample = frame.head(200).astype(str).fillna("").to_numpy().tolist()
    number = _gene_column(names, sample)
    column = frame.iloc[:, number]
    if GENE_HEADING.fullmatch(words(names[number])) or not pd.api.types.is_numeric_dtype(column):
        return column
    in_index = not pd.api.types.is_numeric_dtype(frame.index) or (column.dropna() % 1).any()
    return frame.index if in_index else column  # as in a table of expression values


def _gene_column(header: list[str], sample: list[list[str]]) -> int:
    """The first with a gene's heading, or else the first, unless that holds R's or pandas' row numbers."""
    for number, name in enumerate(header):
        if GENE_HEADING.fullmatch(words(name)):
            return number
    if len(header) < 2 or header[0] not in ("", "Unnamed: 0") or not all(row[0].isdigit() for row in sample):
        return 0
    beside = [row[1] for row in sample]
    return int(
        header[1] in ("x", "0")
        or (2 * len(set(beside)) > len(beside) and not all(map(is_measurement, beside)))
    )


def read_gene_sets(sets: Input | Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """Named sets from a mapping or a GMT file (name, description, genes). A plain list is one set."""
    if isinstance(sets, Mapping):
        return {str(name): read_genes(genes) for name, genes in sets.items()}
    file = as_file(sets)
    text = read_text(file, limits.LIST_BYTES)
    if "\t" not in text and _DESCRIBED_SET.search(text[:5000]):
        raise InputError(
            file.name, "this looks like a GMT file without its tabs. Save it as tab-separated text."
        )
    lines = text.split("\n")
    rows = {
        number: [cell.strip().strip('"') for cell in line.split("\t")]
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.startswith("#")
    }
    cells = [cell for row in rows.values() for cell in row[2:]]
    if (
        not cells
        or sum(bool(NUMBER.fullmatch(cell)) and not cell.isdigit() for cell in cells) > len(cells) / 4
    ):
        # No GMT, but a list of genes or a table of measurements.
        return {PurePath(file.name).stem: read_genes(file)}
    first = min(rows)
    if not any(rows[first][1:]) and " " in rows[first][0]:  # a title
        del rows[first]
    found: dict[str, list[str]] = {}
    for number, (name, *cells) in rows.items():
        if not any(cells[1:]):
            raise InputError(
                file.name, f"line {number}: a GMT line has a name, a description and then genes."
            )
        if name in found:
            raise InputError(file.name, f"line {number}: a second set is named {name!r}.")
        found[name] = list(filter(None, cells[1:]))
    return found
