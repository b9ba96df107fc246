"""What the cells of biologists' tables look like."""

import re

GO_ID = re.compile(r"(?<![A-Za-z])GO[:_](\d+)", re.IGNORECASE)
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?%?", re.IGNORECASE)
MISSING = {"", "-", ".", "na", "n/a", "#n/a", "nan", "null", "none"}
_LABEL_WORDS = {
    **dict.fromkeys(["true", "t", "yes", "y", "positive", "pos"], 1),
    **dict.fromkeys(["false", "f", "no", "n", "negative", "neg"], 0),
}
_LABEL_NUMBERS: dict[float, int] = {1: 1, 0: 0, -1: 0}

_GENE_WORDS = (
    "genes?|proteins?|prot|interactor|partner|symbols?|accession|uniprot(kb)?|entrez|ensembl|locus|orf|"
    "bait|prey|node|query|entry|seqname|transcript|id|identifier|name"
)
GENE_HEADING = re.compile(rf"(.* )?({_GENE_WORDS})(id|name|symbol)?[ab]?( .*)?|source|target|from|to")
LABEL_HEADING = re.compile(r"(is )?(labels?|class|interaction|interacts?|interacting|positive|truth|y)")
_OTHER_HEADING = re.compile(r"go( .*)?|goid|gos|terms?( .*)?|evidence|score|pfam|ec|first|second")


def words(heading: str) -> str:
    """A heading as lower-case words, so that `Gene_1`, `gene1` and `#Gene 1` are equal."""
    return " ".join(re.findall(r"[a-z]+|\d+", heading.lower()))


def is_heading(cell: str) -> bool:
    text = words(cell)
    if len(cell) > 60 or re.search(r"\d{2}|[3-9]|\d orf", text):  # a description; GeneID:7157, ID3, C1orf2
        return False
    return any(pattern.fullmatch(text) for pattern in (GENE_HEADING, LABEL_HEADING, _OTHER_HEADING))


def label_of(cell: str) -> int | None:
    """1 or 0, or None for a cell that is no label. A number may have any notation, such as 1E+00."""
    if NUMBER.fullmatch(cell) and not cell.endswith("%"):
        return _LABEL_NUMBERS.get(float(cell.replace(",", ".")))
    return _LABEL_WORDS.get(cell.lower())


def is_measurement(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell)) or cell.lower() in _LABEL_WORDS or cell.lower() in MISSING


def go_ids(cell: str) -> list[str]:
    return [f"GO:{digits}" for digits in GO_ID.findall(cell)]
