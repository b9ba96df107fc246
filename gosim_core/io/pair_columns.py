"""Which columns of a table hold the two genes."""

import re
from collections.abc import Sequence
from itertools import permutations

from gosim_core.errors import InputError
from gosim_core.io.tables import ColumnError, Columns, choose_columns
from gosim_core.io.vocabulary import GENE_HEADING, GO_ID, LABEL_HEADING, is_measurement, label_of, words

# Headings that settle the matter, even where other columns name genes too.
_KNOWN = (
    ("gene a", "gene b"),
    ("official symbol interactor a", "official symbol interactor b"),  # BioGRID
    ("protein 1", "protein 2"),  # STRING's links
    ("node 1", "node 2"),  # STRING's network export
)


def pair_columns(
    file: str,
    names: Sequence[str],
    sample: Sequence[Sequence[str]],
    headed: bool,
    columns: Columns,
) -> list[int]:
    """The two gene columns, and then the label's if `columns` names it."""
    chosen = choose_columns(file, names, columns)
    if len(chosen) not in (0, 2, 3):
        raise ColumnError(file, "pairs need two gene columns, and perhaps a third of labels", names)
    if chosen:
        return chosen
    values = [[row[number] for row in sample] for number in range(len(names))]
    headings = [
        words(name) if headed and not re.fullmatch(r"column \d+|Unnamed: 0", name) else "" for name in names
    ]
    return _gene_columns(file, names, headings, values)


def _gene_columns(file: str, names: Sequence[str], headings: list[str], values: list[list[str]]) -> list[int]:
    for known in _KNOWN:
        if set(known) <= set(headings):
            return [headings.index(heading) for heading in known]
    filled = [number for number, cells in enumerate(values) if any(cells) or not cells]
    if len(filled) < 2:
        raise InputError(file, "pairs need two columns of genes, and there is only one.")
    if _may_have_row_names(headings, values):
        raise ColumnError(file, "the rows have one more column of names than the header", names)
    named = [number for number in filled if GENE_HEADING.fullmatch(headings[number])]
    twins = [[a, b] for a, b in permutations(named[:50], 2) if _are_twins(headings[a], headings[b])]
    if len(twins) == 1:
        return twins[0]
    if any(map(_holds_terms, values)):
        raise ColumnError(file, "this looks like GO terms or annotations, not pairs of genes", names)
    if len(filled) == 2:
        return filled
    free = [number for number in filled if not _counts_rows(values[number])]
    named = [number for number in named if number in free]
    text = [number for number in free if not all(map(is_measurement, values[number]))]
    text = [number for number in text if not LABEL_HEADING.fullmatch(headings[number]) or number < 2]
    if len(named) == 2 or (len(text) == 2 and not twins and (any(headings) or free[0] in text)):
        return named if len(named) == 2 else text
    if any(headings) and (named or len(text) > 2):
        raise ColumnError(file, "it is not clear which two columns hold the genes", names)
    if len(text) == 3 and set(values[text[1]]) <= {"pp", "pd", "interacts"}:  # Cytoscape's SIF
        return text[::2]
    if len(text) == 2 and None not in map(label_of, values[free[0]]):
        return text
    return (
        free[:2]
        if len(text) >= 2
        else filled[:2]
        if headings[filled[0]] or not any(headings)
        else filled[1:3]
    )


def _may_have_row_names(headings: list[str], values: list[list[str]]) -> bool:
    """Either R's row names stand before the genes, or a column without a heading follows them."""
    if len(headings) != 3 or not all(headings[:2]) or headings[2]:
        return False
    row_names, last = values[0], values[2]
    distinct = len(set(row_names)) == len(row_names) and 2 * len(set(last)) > len(last)
    return distinct and all(cell.isupper() and " " not in cell and not is_measurement(cell) for cell in last)


def _holds_terms(cells: list[str]) -> bool:
    return 10 * sum(bool(GO_ID.search(cell)) for cell in cells) > len(cells)


def _counts_rows(cells: list[str]) -> bool:
    return any(cells == [str(row + first) for row in range(len(cells))] for first in (0, 1))


def _are_twins(first: str, second: str) -> bool:
    return first != second and second in (first.replace("1", "2"), re.sub(r"a\b", "b", first))
