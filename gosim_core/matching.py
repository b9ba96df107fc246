"""How a user's gene names fit the annotations."""

from collections.abc import Iterable

import pandas as pd

from gosim_core.io.gene_lists import read_genes
from gosim_core.io.source import Input
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.model.genes import LEVELS, Genes, looks_like_date

MATCHED, AMBIGUOUS, UNMATCHED, DATE = "matched", "ambiguous", "unmatched", "date"
_COLUMNS = ["name", "status", "id", "symbol", "matched_by", "candidates"]
_MOST_SUGGESTIONS = 2000  # past this many misses the kind of id is wrong, not the spelling


@takes_data
def match_genes(data: Dataset, names: Input | Iterable[str]) -> pd.DataFrame:
    """One row per distinct name: name, status, id, symbol, matched_by, candidates.

    The status is matched, ambiguous, unmatched, or date for a symbol that a spreadsheet has spoilt.
    The candidates are the genes that an ambiguous name fits, or near misses of an unmatched one.
    """
    table = pd.DataFrame(
        [_row(data.genes, name) for name in dict.fromkeys(read_genes(names))], columns=_COLUMNS
    )
    missed = table.index[table["status"] == UNMATCHED][:_MOST_SUGGESTIONS]
    table.loc[missed, "candidates"] = [
        ", ".join(data.genes.near_misses(name)) for name in table["name"][missed]
    ]
    return table


def _row(genes: Genes, name: str) -> tuple[str, ...]:
    level, found = genes.match(name)
    if len(found) == 1:
        return name, MATCHED, genes.ids[found[0]], genes.symbols[found[0]], LEVELS[level], ""
    if found:
        return name, AMBIGUOUS, "", "", LEVELS[level], ", ".join(map(genes.label, found[:50]))
    return name, DATE if looks_like_date(name) else UNMATCHED, "", "", "", ""


def match_summary(data: Dataset, matches: pd.DataFrame) -> str:
    """The result of `match_genes` in a sentence or two."""
    counts = matches["status"].value_counts()
    kinds = {AMBIGUOUS: "ambiguous", UNMATCHED: "not found", DATE: "turned into a date by a spreadsheet"}
    rest = "".join(f", {counts[status]:,} {text}" for status, text in kinds.items() if status in counts)
    matched = counts.get(MATCHED, 0)
    advice = few_match_advice(data, matched, len(matches))
    return f"{matched:,} of {len(matches):,} names matched{rest}. {advice}".strip()


def few_match_advice(data: Dataset, matched: int, total: int) -> str:
    """What to do where under half of the names match; otherwise empty."""
    return f"{data.genes.id_advice} An id map can bridge other ids." if 2 * matched < total else ""


def names_in(pairs: pd.DataFrame) -> list[str]:
    """The distinct names of a pair list."""
    return pd.concat([pairs["gene_a"], pairs["gene_b"]]).unique().tolist()
