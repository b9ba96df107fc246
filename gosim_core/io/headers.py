"""Where a table starts: below its comments and titles, and with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence

from gosim_core.io.vocabulary import GO_ID, LABELS, MISSING, NUMBER, is_heading, words

Row = Sequence[str]
_LONGEST_TITLE = 12


def is_comment(row: Row) -> bool:
    return row[0].startswith(("#", "!")) and row[0].upper() not in ("#N/A", "#NAME?", "#REF!", "#VALUE!")


def find_start(rows: Sequence[Row]) -> tuple[int | None, int]:
    """The index of the header among a file's first non-blank rows, if it has one, and of its first record."""
    plain = [index for index, row in enumerate(rows) if not is_comment(row)]
    if not plain:
        return None, len(rows)
    usual = _usual_length([rows[index] for index in plain])
    for position, index in enumerate(plain[:_LONGEST_TITLE]):
        row, below = rows[index], [rows[later] for later in plain[position + 1 :]]
        if below and _is_title(row, below, usual):
            continue
        if _is_header(row, below):
            return index, index + 1
        above = rows[index - 1] if index else [""]
        if above[0].startswith("#") and _length(above) >= usual and _is_header(above, [row, *below]):
            return index - 1, index
        return None, index
    return None, plain[0]


def _length(row: Row) -> int:
    return max((number + 1 for number, cell in enumerate(row) if cell), default=0)


def _usual_length(rows: Sequence[Row]) -> int:
    return Counter(_length(row) for row in reversed(rows)).most_common(1)[0][0]


def _is_title(row: Row, below: Sequence[Row], usual: int) -> bool:
    if any(GO_ID.search(cell) for cell in row):
        return False
    length = _length(row)
    if length == 1 and (" " in row[0] or row[0].startswith("sep=")):
        if usual > 1 or not _is_header(row, below) or _is_header(below[0], below[1:]):
            return True
    elif length == usual and _is_header(row, below) and not row[0].endswith(":"):
        return False
    # Anything else is a title only above a header, which a record never is.
    return any(
        _length(later) >= usual and list(later) != list(row) and _names_columns(later, below[index + 1 :], 2)
        for index, later in enumerate(below[:3])
    )


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    below = [other for other in below if list(other) != list(row)]
    if any(GO_ID.search(cell) for cell in row):
        return False
    if _names_columns(row, below, 1):
        return True
    if row[0] and any(row[0] in other[:2] for other in below):
        return False
    return any(_stands_out(cell, number, below) for number, cell in enumerate(row))


def _names_columns(row: Row, below: Sequence[Row], least: int) -> bool:
    """Whether cells read as headings. Genes called gene1 and gene2 do not: their kind goes on below."""
    if any(GO_ID.search(cell) or NUMBER.fullmatch(cell) for cell in row[2:]):
        return False
    kinds = {_kind(cell) for other in below if list(other) != list(row) for cell in other[:2]}
    found = [number for number, cell in enumerate(row) if is_heading(cell) and _kind(cell) not in kinds]
    return len(found) >= least and (found[0] < 2 or len(found) > 1)


def _kind(cell: str) -> str:
    return re.sub(r" ?\d+$| [a-z]$|(?<=gene)[a-z]$", "", words(cell))


def _stands_out(cell: str, number: int, below: Sequence[Row]) -> bool:
    """Whether this is a word above a column of numbers, labels or GO ids."""
    values = [row[number] for row in below if number < len(row) and row[number].lower() not in MISSING]
    if cell.lower() in MISSING or _is_value(cell) or not values:
        return False
    enough = number >= 2 or len(values) >= 5 or GO_ID.search(values[0])
    return bool(enough) and all(map(_is_value, values))


def _is_value(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or cell.lower() in LABELS or GO_ID.search(cell))
