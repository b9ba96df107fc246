"""Where a table starts: below its comments and titles, and with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence

from gosim_core.io.vocabulary import GO_ID, MISSING, NUMBER, is_heading, is_measurement, label_of, words

Row = Sequence[str]
_LONGEST_TITLE = 12
_COMPARED_ROWS, _COMPARED_COLUMNS = 50, 60
# A spreadsheet's error and a name such as ![](x) only look like comments.
_COMMENT = re.compile(r"#(?!(N/A|NAME\?|REF!|VALUE!)$)|!(?!\[)", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]{2,}[:,.]?")
_TITLE = re.compile(r"[a-z]{3}\W* | [A-Za-z]?[a-z]{2}|:$|(?i:^(pairs|ppis?|interactions|network|edges)$)")
_GENE_LIKE = re.compile(r"[A-Z]{3}\d|\d\d")
_SYMBOL = re.compile(r"[A-Z\d][\w.:-]*[A-Z\d][a-z]?")
# Headings that count only together: those that R, pandas and Excel make up, and the roles of two partners.
_STOCK_HEADER = re.compile(
    r"(V|X|Var|Column ?|col_?)1(\t\1[2-9])*|0(\t[1-9])*|x(\ty)?|a\tb|(?i:[ab]\t[ab]\t(label|score))|"
    r"(?i:(ligand\treceptor|kinase\tsubstrate|regulator\tregulated)(\t.*)?)"
)


def is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row[0]))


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


def lacks_first_heading(header: Row, records: Sequence[Row]) -> bool:
    """R writes no heading above its row names, which are numbers, or genes beside measurements."""
    if not header or any(len(row) != len(header) + 1 for row in records):
        return False
    measured = not is_heading(header[0]) and all(is_measurement(row[1]) for row in records)
    return (measured and any(row[-1] for row in records)) or all(row[0].isdigit() for row in records)


def _length(row: Row) -> int:
    return max((number + 1 for number, cell in enumerate(row) if cell), default=0)


def _usual_length(rows: Sequence[Row]) -> int:
    return Counter(_length(row) for row in reversed(rows)).most_common(1)[0][0]


def _is_title(row: Row, below: Sequence[Row], usual: int) -> bool:
    if any(GO_ID.search(cell) for cell in row):
        return False
    length = _length(row)
    if length == usual and length > 1 and _is_header(row, below) and not row[0].endswith(":"):
        return False
    if row[0].startswith("sep=") or (length == 1 < usual and _TITLE.search(row[0])):
        return True
    # Where spaces separate the columns, they cut a title into words.
    if length > max(map(_length, below)) + 1 and sum(bool(_WORD.fullmatch(cell)) for cell in row) > 1:
        return not _is_header(row[:usual], below) or not is_heading(row[1])
    if length == usual > 1 and all(map(_SYMBOL.fullmatch, row[:2])):  # a pair, perhaps above ID1 and ID2
        return False
    # Anything else is a title only above a header, which a record never is.
    return any(
        _length(later) >= usual
        and list(later) != list(row)
        and (
            _names_columns(later, [row, *below[index + 1 :]], min(usual, 2))
            or _heads_values(later, below[index + 1 :])
        )
        for index, later in enumerate(below[:3])
    )


def _heads_values(row: Row, below: Sequence[Row]) -> bool:
    """Such as `gene` and `logFC` above names and numbers."""
    return _names_columns(row, below, 1) and any(_stands_out(cell, n, below) for n, cell in enumerate(row))


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    below = [other for other in below if list(other) != list(row)]
    if any(GO_ID.search(cell) for cell in row):
        return False
    if _names_columns(row, below, 1) or _is_stock_header(row, below) or _heads_named_rows(row, below):
        return True
    if not row[0]:  # pandas and R leave the heading of their row numbers empty
        if below and all(other[0].isdigit() for other in below):
            return True
    elif _GENE_LIKE.search(row[0]) or any(row[0] in other[:2] for other in below):
        return False
    return any(_stands_out(cell, number, below) for number, cell in enumerate(row))


def _heads_named_rows(row: Row, below: Sequence[Row]) -> bool:
    """Whatever its words, R's header has none above the row names. A first word like `Actb` may be a gene."""
    headings = row if row[0] else row[1:]
    if not below or not headings or not headings[0][:1].islower() or _GENE_LIKE.search(headings[0]):
        return False
    if all("".join(other[:2]).isdigit() for other in below):  # pairs of Entrez ids, perhaps under a title
        return False
    filled = all(_length(other) == len(headings) + 1 for other in below)
    return filled and lacks_first_heading(headings, below)


def _is_stock_header(row: Row, below: Sequence[Row]) -> bool:
    """Not where names of the same kind go on below."""
    cells = [cell for cell in row if cell]
    if not below or not _STOCK_HEADER.fullmatch("\t".join(cells)):
        return False
    numbered = int(not row[0] or len(below[0]) > len(row))
    lower = [cell for other in below[:_COMPARED_ROWS] for cell in other[numbered : numbered + 2]]
    return not any(len(cell) == 1 or _kind(cell) == _kind(cells[0]) for cell in lower)


def _names_columns(row: Row, below: Sequence[Row], least: int) -> bool:
    """Whether cells read as headings. Genes called gene1 and gene2 do not: their kind goes on below."""
    if any(GO_ID.search(cell) or NUMBER.fullmatch(cell) for cell in row[2:]):
        return False
    others = [other for other in below if list(other) != list(row)][:_COMPARED_ROWS]
    found = [
        number
        for number, cell in enumerate(row[:_COMPARED_COLUMNS])
        if is_heading(cell)
        and _kind(cell)
        not in {_kind(lower) for other in others for lower in (*other[:2], *other[number:][:1])}
    ]
    # One word must be unmistakable, since ID1, to and y are genes.
    alone = least == 1 and found and found[0] < 2 and re.fullmatch(r"\D{4,}|id", words(row[found[0]]))
    if alone and found == [1] and row[0]:  # "tumor protein" beside TP53 is a description
        return not _GENE_LIKE.search(row[0]) and not any(" " in "".join(other[1:2]) for other in others)
    return len(found) > 1 or bool(alone)


def _kind(cell: str) -> str:
    return re.sub(r"(?<=[a-z])[A-Z]$|(?<=_)[A-Za-z]$", "x", re.sub(r"\d+", "0", cell))


def _stands_out(cell: str, number: int, below: Sequence[Row]) -> bool:
    """Whether this is a word above a column of numbers, labels or GO ids."""
    values = [row[number] for row in below if number < len(row) and row[number].lower() not in MISSING]
    if cell.lower() in MISSING or _is_value(cell) or not values:
        return False
    enough = number >= 2 or len(values) >= 5 or GO_ID.search(values[0]) or "." in values[0]
    return bool(enough) and all(map(_is_value, values))


def _is_value(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or label_of(cell) is not None or GO_ID.search(cell))
