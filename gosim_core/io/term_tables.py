"""Any table with a gene column and GO ids in other columns: topGO, UniProt, BioMart and the like."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from gosim_core.errors import InputError
from gosim_core.io.associations import is_negated
from gosim_core.io.cells import Cells
from gosim_core.io.collector import Collector, rows_of
from gosim_core.io.evidence import ECO_ID
from gosim_core.io.tables import ColumnError, Columns, TextTable, choose_columns
from gosim_core.io.vocabulary import GENE_HEADING, GO_ID, MISSING, go_ids, words
from gosim_core.model.annotations import EVIDENCE_CODES

_ID_HEADING = re.compile(r"entry|query( name)?|seqname|gene stable id|ensembl gene id|gene product id")
_SYMBOL_HEADING = re.compile(r"gene names?( primary)?|(gene |hgnc |mgi )?symbol|external gene name")
_TERM_HEADING = re.compile(r"(go|term|gene ontology)( .*)?")
_SEVERAL = re.compile(r"\w[,;] ?\w")
_EVIDENCE_HEADING = re.compile(r"(go )?(term )?evidence( code)?")
_QUALIFIER_HEADING = re.compile(r"(go )?qualifiers?|negation")
_RELATION = re.compile(
    r"enables|(involved|located|is.active).in|part.of|contributes.to|colocalizes.with|acts.upstream.*"
)


def read_term_table(table: TextTable, into: Collector, columns: Columns, where: str) -> None:
    """`columns` is the gene column, then those to take GO ids from; by default, every other one."""
    chosen = choose_columns(table.name, table.names, columns)
    gene_column = chosen[0] if chosen else _gene_column(table)
    if not chosen and 2 * sum(bool(_SEVERAL.search(cell)) for cell in table.values(gene_column)) > len(
        table.sample
    ):
        raise InputError(
            table.name,
            f"{table.names[gene_column]!r} lists several genes in a cell. Give each gene its own row.",
        )
    named = [number for number in _headed(table, _SYMBOL_HEADING) if number != gene_column][:1]
    evidence = _column_of(
        table, gene_column, lambda cell: cell.upper() in EVIDENCE_CODES or ECO_ID.fullmatch(cell)
    )
    evidence = evidence or _headed(table, _EVIDENCE_HEADING)
    qualifier = _headed(table, _QUALIFIER_HEADING) or _column_of(
        table, gene_column, lambda cell: is_negated(cell) or _RELATION.fullmatch(cell)
    )
    rows_before, bare = into.rows, 0
    bare_lines: list[int] = []
    for block in table.blocks():
        gene = block.coded([gene_column, *named], lambda cells: _gene(into, *cells.split("\t")))
        code = block.coded(evidence[:1], into.code) if evidence else np.full(len(block), into.code(""))
        if (code < 0).any():
            code[code < 0] = into.code("")
        negated = block.coded(qualifier[:1], is_negated) if qualifier else np.zeros(len(block), np.int64)
        others = [number for number in range(block.widths.max(initial=0)) if number != gene_column]
        row, term = _terms(block, chosen[1:] or others, into)
        into.reject(block.lines[np.unique(row[gene[row] < 0])], "no gene id", where)
        without = np.delete(block.lines, row)
        bare, bare_lines = bare + len(without), [*bare_lines, *without[:1]]
        row, term = row[gene[row] >= 0], term[gene[row] >= 0]
        into.add(table.name, gene[row], term, code[row], negated[row])
    if into.rows == rows_before:
        raise InputError(table.name, "these are not annotations: no row has both a gene and a GO id.")
    into.notes.append(f"{where}Genes were read from {table.names[gene_column]!r}.")
    if bare:
        into.notes.append(f"{where}{bare:,} rows have no GO id (such as line {bare_lines[0]}).")


def _gene(into: Collector, identifier: str, names: str = "") -> int:
    symbol, *synonyms = names.replace(";", " ").split() or [""]
    return -1 if identifier == "-" else into.gene("", identifier, symbol.strip("-"), "|".join(synonyms))


def _terms(block: Cells, columns: list[int], into: Collector) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct (row, term) of the columns."""
    keys = [np.empty(0, np.int64)]
    for column in columns:
        reaching = np.flatnonzero(block.widths > column)
        part = block.where(reaching)
        if pc.any(pc.match_substring_regex(part.column(column), r"(?i)GO[:_]\d")).as_py():
            rows, cells = part.distinct(column)
            found = rows_of([[into.term(term) for term in go_ids(cell)] for cell in cells]).take(rows)
            keys.append(reaching[found.owners] << 32 | found.items)
    return np.divmod(np.unique(np.concatenate(keys)), 1 << 32)


def _headed(table: TextTable, heading: re.Pattern[str]) -> list[int]:
    return [number for number, name in enumerate(table.header) if heading.fullmatch(words(name))]


def _column_of(table: TextTable, gene_column: int, fits: Callable[[str], object]) -> list[int]:
    """The columns in which every stated value fits."""
    stated = (
        [cell for cell in table.values(number) if cell.lower() not in MISSING]
        for number in range(len(table.names))
    )
    return [
        number
        for number, cells in enumerate(stated)
        if number != gene_column and cells and all(map(fits, cells))
    ]


def _gene_column(table: TextTable) -> int:
    holds_terms = [any(map(GO_ID.search, table.values(number))) for number in range(len(table.names))]
    free = [number for number, holds in enumerate(holds_terms) if not holds and any(table.values(number))]
    if table.header:
        free = [number for number in free if number not in _headed(table, _TERM_HEADING)]
        free = [number for number in free if table.header[number : number + 1] != [""]] or free
    if not free:
        raise InputError(table.name, "these are not annotations: no column holds genes beside the GO ids.")
    for heading in (_ID_HEADING, GENE_HEADING):
        if found := [number for number in _headed(table, heading) if number in free]:
            return found[0]
    if len(free) > 1 and any(holds_terms[: free[0]]):
        raise ColumnError(table.name, "it is not clear which column holds the genes", table.names)
    return free[0]
