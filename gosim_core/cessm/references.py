"""The reference similarities that a table of pairs holds, or that families give it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gosim_core.cessm.families import FamilyTable, read_families
from gosim_core.cessm.scaling import pair_genes
from gosim_core.cessm.server import SERVER_REFERENCES, is_cessm_2008
from gosim_core.errors import InputError, unknown_choice
from gosim_core.io.pairs import Pairs, read_pair_table
from gosim_core.io.source import as_file, is_input
from gosim_core.io.tables import Columns, numbers
from gosim_core.io.vocabulary import MISSING
from gosim_core.model.dataset import Dataset

Chosen = str | Sequence[str] | None

_RESULT_COLUMNS = ("aspect", "measure", "pairs", "resolution", "top_bin")


@dataclass(frozen=True, eq=False, repr=False)
class References:
    name: str  # of the file, for messages
    genes: np.ndarray  # as [side, pair]
    values: dict[str, np.ndarray]
    sequence: str | None = None  # the one that resolution is measured against
    are_cessm: bool = False

    @property
    def pairs(self) -> int:
        return self.genes.shape[1]

    @property
    def digest(self) -> str:
        return hashlib.sha256(
            b"".join(array.tobytes() for array in (self.genes, *self.values.values()))
        ).hexdigest()


def read_references(
    data: Dataset, table: Pairs, chosen: Chosen, sequence: str | None, families: FamilyTable, columns: Columns
) -> References:
    if is_input(table):
        table = as_file(table)  # type: ignore[arg-type]
        name = table.name
    else:
        name = "the pairs"
        table = table if isinstance(table, pd.DataFrame) else pd.DataFrame(table)
    frame = read_pair_table(table, columns=columns)
    genes, are_cessm = pair_genes(data, frame), is_cessm_2008(frame)
    values = numeric_columns(frame)
    if are_cessm and not values and families is None:
        raise InputError(
            name,
            "these are CESSM's pairs without their references. "
            "Those are in finalComparison.csv, from: gosim fetch cessm-2008",
        )
    if families is not None or not values:
        values |= read_families(data, families).similarities(genes)
    names = [part.strip() for part in chosen.split(",")] if isinstance(chosen, str) and chosen else chosen
    names = list(names or default_references(list(values), are_cessm))
    sequence = sequence or sequence_among(names)
    names += [sequence] if sequence else []
    for column in names:
        if column not in values:
            raise unknown_choice("reference column", column, values)
    return References(name, genes, {column: values[column] for column in names}, sequence, are_cessm)


def sequence_among(names: list[str]) -> str | None:
    return next((name for name in names if "seq" in name.lower()), None)


def default_references(names: list[str], are_cessm: bool) -> list[str]:
    """All of them, except that CESSM's published table also holds the scores of other people's measures."""
    return SERVER_REFERENCES if are_cessm and set(SERVER_REFERENCES) <= set(names) else names


def numeric_columns(frame: pd.DataFrame) -> dict[str, np.ndarray]:
    """The columns beside the genes in which most filled cells are numbers, apart from row numbers."""
    found = {}
    for name, cells in frame.drop(columns=["gene_a", "gene_b"]).items():
        values = numbers(cells).to_numpy()
        filled = (~cells.str.lower().isin(MISSING)).sum()
        counts_rows = len(values) > 5 and (np.diff(values) == 1).all()
        if 2 * np.isfinite(values).sum() > filled and not counts_rows:
            found[f"{name}_reference" if name in _RESULT_COLUMNS else str(name)] = values
    return found
