"""Lists of genes, and named sets of them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any

import pandas as pd

from gosim_core.errors import GosimError, InputError
from gosim_core.io import limits
from gosim_core.io.source import File, Input, as_file, is_input
from gosim_core.io.tables import Columns, TextTable, as_text, choose_columns
from gosim_core.io.text import read_text
from gosim_core.io.vocabulary import GENE_HEADING, GO_ID, NUMBER, words

_NAME = re.compile(r'"((?:[^"\n]|"")*)"|([^\s,;|]+)')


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
        given = given.iloc[:, _gene_column([str(name) for name in given.columns])]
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
    if "\n" not in text.strip() and not columns:
        return split_names(text)
    table = TextTable(file)
    chosen = choose_columns(table.name, table.names, columns)
    measured = any(NUMBER.fullmatch(cell) or GO_ID.match(cell) for cell in table.sample[0][1:])
    if not chosen and (table.header or (measured and not NUMBER.fullmatch(table.sample[0][0]))):
        chosen = [_gene_column(table.header)]
    if not chosen:
        return split_names(text)
    columns_of = ([block.column(number).to_pylist() for number in chosen] for block in table.blocks())
    return [name for cells in columns_of for row in zip(*cells, strict=True) for name in row if name]


def _gene_column(header: list[str]) -> int:
    return next((number for number, name in enumerate(header) if GENE_HEADING.fullmatch(words(name))), 0)


def read_gene_sets(sets: Input | Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """Named sets from a mapping or a GMT file (name, description, genes). A plain list is one set."""
    if isinstance(sets, Mapping):
        return {str(name): read_genes(genes) for name, genes in sets.items()}
    file = as_file(sets)
    lines = read_text(file, limits.LIST_BYTES).split("\n")
    rows = {
        number: [cell.strip().strip('"') for cell in line.split("\t")]
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.startswith("#")
    }
    if not any(len(row) > 2 for row in rows.values()):
        return {PurePath(file.name).stem: read_genes(file)}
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
