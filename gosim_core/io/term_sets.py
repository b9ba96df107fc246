"""GO terms given directly: a list of them, or pairs of sets."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from gosim_core.errors import GosimError, InputError
from gosim_core.io import limits
from gosim_core.io.source import Input, as_file, is_input
from gosim_core.io.tables import TextTable
from gosim_core.io.text import read_text
from gosim_core.io.vocabulary import go_ids

TermSet = str | Iterable[str]


def read_terms(terms: Input | Iterable[str]) -> list[str]:
    """A list's terms as given, or each distinct GO id anywhere in a file, such as an enrichment result."""
    given: Any = terms
    if isinstance(given, pd.DataFrame):
        return list(dict.fromkeys(go_ids(given.to_csv())))
    if not is_input(given):
        return [str(term).strip() for term in given]
    file = as_file(given)
    found = list(dict.fromkeys(go_ids(read_text(file, limits.LIST_BYTES))))
    if not found:
        raise InputError(file.name, "there is no GO id in it, such as GO:0006915.")
    return found


def read_term_pairs(
    pairs: Input | pd.DataFrame | Iterable[Sequence[TermSet]],
) -> list[tuple[list[str], list[str]]]:
    """Pairs of term sets. A file has `GO:1,GO:2<TAB>GO:3` on each line; a set may be a single term."""
    given: Any = pairs
    if is_input(given):
        return _file_pairs(given)
    rows = given.iloc[:, :2].to_numpy() if isinstance(given, pd.DataFrame) else given
    try:
        return [(_term_set(first), _term_set(second)) for first, second in rows]
    except (TypeError, ValueError):
        raise GosimError(
            'Term pairs must be a file or a list such as [(["GO:0006915"], ["GO:0008219"])].'
        ) from None


def _term_set(terms: TermSet) -> list[str]:
    return re.findall(r"[^\s,;|]+", terms) if isinstance(terms, str) else read_terms(terms)


def _file_pairs(source: Input) -> list[tuple[list[str], list[str]]]:
    file = as_file(source)
    read_text(file, limits.LIST_BYTES)
    table = TextTable(file)
    pairs = []
    for block in table.blocks():
        for row, line in enumerate(block.lines):
            sets = list(filter(None, map(go_ids, block.row(row))))
            if len(sets) != 2:
                raise InputError(
                    file.name,
                    f"line {line}: expected two sets of GO ids with a tab between, found {len(sets)}.",
                )
            pairs.append((sets[0], sets[1]))
    return pairs
