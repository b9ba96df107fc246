"""Which column of a pair table holds the labels, and what they say.

The whole column decides, since a list sorted by class shows only one class in its first rows.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gosim_core.errors import InputError
from gosim_core.io.tables import ColumnError
from gosim_core.io.vocabulary import LABEL_HEADING, NUMBER, label_of, words

_SURE_HEADINGS = ("label", "labels", "class")
_FEW_VALUES = 10
_SPELLINGS = "1/0, true/false, yes/no or positive/negative"


def label_candidates(names: Sequence[str], sample: Sequence[Sequence[str]], genes: list[int]) -> list[int]:
    """The columns whose first rows leave it open that they are labels."""
    headings = [words(name) for name in names]
    if "combined score" in headings or "biogrid interaction id" in headings:  # these list positives only
        return []
    if names[0] in ("column 1", "Unnamed: 0") and names[1] != "column 2":  # R's and pandas' row numbers
        genes = [0, *genes]
    return [
        number
        for number, heading in enumerate(headings)
        if number not in genes
        and (heading in _SURE_HEADINGS or len({row[number] for row in sample}) <= _FEW_VALUES)
    ]


def label_column(
    file: str, names: Sequence[str], candidates: Mapping[int, pa.Array], genes_chosen: bool
) -> int | None:
    """Whoever names just the gene columns still gets the labels, unless those may be something else."""
    counts = {number: _counts(cells) for number, cells in candidates.items()}
    sure = [number for number in counts if words(names[number]) in _SURE_HEADINGS]
    found = [number for number in counts if _holds_labels(counts[number])]
    if genes_chosen:
        sure = [number for number in sure if number in found]
        found = [number for number in found if None not in map(label_of, counts[number])]
    found = sure or [number for number in found if LABEL_HEADING.fullmatch(words(names[number]))] or found
    if len(found) > 1:
        raise ColumnError(file, "it is not clear which column holds the labels", names)
    if found:
        return found[0]
    for number, values in counts.items():
        if not genes_chosen and _holds_two_classes(values):
            first, second = list(values)[:2]
            raise ColumnError(
                file,
                f"{names[number]!r} holds {first[:40]!r} and {second[:40]!r}. If these are labels, write "
                f"them as {_SPELLINGS}. If every pair is a positive, choose the columns of the genes alone.",
            )
    return None


def read_labels(file: str, cells: pa.Array, unit: str, places: np.ndarray) -> np.ndarray:
    """1 or 0 for each cell. `places` are the cells' line or row numbers."""
    distinct = pc.unique(cells)
    spellings, rows = distinct.to_pylist(), np.asarray(pc.index_in(cells, distinct))
    labels = list(map(label_of, spellings))
    if None in labels:
        stray = labels.index(None)
        raise InputError(
            file,
            f"{unit} {places[np.argmax(rows == stray)]}: the label {spellings[stray][:40]!r} is not "
            f"{_SPELLINGS}. If that column holds no labels, choose the columns.",
        )
    return np.array(labels, np.int8)[rows]


def _counts(cells: pa.Array) -> dict[str, int]:
    values, counts = pc.value_counts(cells).flatten()
    return dict(zip(values.to_pylist(), counts.to_pylist(), strict=True))


def _holds_labels(counts: Mapping[str, int]) -> bool:
    """A stray value is a mistake to report, but a fraction shows that the column holds scores."""
    strays = {cell: count for cell, count in counts.items() if label_of(cell) is None}
    fraction = any(NUMBER.fullmatch(cell) and not cell.isdigit() for cell in strays)
    return bool(counts) and 2 * sum(strays.values()) <= sum(counts.values()) and not fraction


def _holds_two_classes(counts: Mapping[str, int]) -> bool:
    """Perhaps labels in words that we do not know, which must not all be taken as positives."""
    stated = [cell for cell in counts if cell]
    if len(counts) > 1 and "+" in stated:
        return True
    if len(counts) == 2 and any(label_of(cell) is not None for cell in stated):  # such as 1 and 2, or blank
        return not any(NUMBER.fullmatch(cell) and not cell.isdigit() for cell in stated)
    return len(stated) == 2 < sum(counts.values()) and not any(map(NUMBER.fullmatch, stated))
