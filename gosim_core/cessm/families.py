"""Reference similarities from Pfam families and EC numbers."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from gosim_core.cessm.scaling import pair_genes
from gosim_core.errors import GosimError, InputError
from gosim_core.io.example import EXAMPLE_PFAM_EC
from gosim_core.io.pairs import Pairs, read_pairs
from gosim_core.io.source import Input, as_file
from gosim_core.io.tables import Columns, read_table
from gosim_core.memo import Memo
from gosim_core.model.dataset import Dataset, takes_data
from gosim_core.results import Table, provenance

FamilyTable: TypeAlias = Input | pd.DataFrame | None

_PFAM = re.compile(r"\b(?:PF|pfam)(\d{5})\b", re.IGNORECASE)
_FIELD = r"\.(?:n?\d+|-)"
# Other dotted ids have a prefix of their own, such as G3DSA:3.40.50.300. Only a prefixed EC may be short.
_EC = re.compile(
    rf"\bEC[: ]?([1-7](?:{_FIELD}){{0,3}})(?![\w.])|(?<![\w.:])([1-7](?:{_FIELD}){{3}})(?![\w.])",
    re.IGNORECASE,
)
_EC_FIELDS = 4


class FamiliesNeeded(GosimError):
    """The bundled table does not fit the loaded genes."""


@dataclass(frozen=True, eq=False, repr=False)
class Families:
    """0/1 matrices with a row per gene, and a last, empty row for gene -1."""

    name: str
    pfam: csr_array
    ec_prefixes: list[csr_array]  # by the number of leading fields, from one

    @property
    def pfam_counts(self) -> np.ndarray:
        return np.diff(self.pfam.indptr)

    def similarities(self, genes: np.ndarray) -> dict[str, np.ndarray]:
        """Each kind that the table has. It is missing for a pair unless both genes have that kind."""
        a, b = genes
        found = {}
        if self.ec_prefixes[0].nnz:
            is_enzyme = np.diff(self.ec_prefixes[0].indptr) > 0
            fields = sum(_shared(prefixes, a, b) > 0 for prefixes in self.ec_prefixes)
            found["ECC"] = np.where(is_enzyme[a] & is_enzyme[b], fields, np.nan)
        if self.pfam.nnz:
            shared, counts = _shared(self.pfam, a, b), self.pfam_counts
            union = np.maximum(counts[a] + counts[b] - shared, 1)
            found["Pfam"] = np.where((counts[a] > 0) & (counts[b] > 0), shared / union, np.nan)
        return found


def _shared(members: csr_array, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return members[a].multiply(members[b]).sum(axis=1)


def read_families(data: Dataset, source: FamilyTable = None) -> Families:
    """A table with a column of genes, and Pfam ids or EC numbers anywhere in the others."""
    if source is None:
        return Memo.shared.get(data.annotations, "families", lambda: _bundled(data))
    if isinstance(source, pd.DataFrame):
        return _families(data, "the table of families", read_table(source))
    file = as_file(source)
    return _families(data, file.name, read_table(file))


def _bundled(data: Dataset) -> Families:
    table = read_table(EXAMPLE_PFAM_EC)
    # Other species share some symbols with human, and would silently get the human genes' families.
    if 2 * len(set(table["symbol"].tolist()).intersection(data.genes.symbols)) <= len(data.genes):
        raise FamiliesNeeded(
            "The bundled Pfam families and EC numbers are by human gene symbol, and the loaded annotations "
            "are not. Give a table of families for these genes, such as a UniProt export with Pfam and EC."
        )
    return _families(data, EXAMPLE_PFAM_EC.name, table)


def _families(data: Dataset, name: str, table: pd.DataFrame) -> Families:
    column, genes = _gene_column(data, name, table)
    rows = table.drop(columns=column)[genes >= 0]
    texts = list(map("\t".join, zip(*(cells.tolist() for _, cells in rows.items()), strict=True)))
    size, owners = len(data.genes) + 1, genes[genes >= 0].tolist()

    def members(find: Callable[[str], Iterable[str]]) -> list[tuple[int, str]]:
        return [(gene, key) for gene, text in zip(owners, texts, strict=False) for key in find(text)]

    enzymes = [(gene, key.partition("-")[0].strip(".").split(".")) for gene, key in members(_ec_numbers)]
    prefixes = [
        _matrix(
            [(gene, ".".join(fields[:length])) for gene, fields in enzymes if len(fields) >= length], size
        )
        for length in range(1, _EC_FIELDS + 1)
    ]
    families = Families(name, _matrix(members(_PFAM.findall), size), prefixes)
    if not families.pfam.nnz and not enzymes:
        raise InputError(name, "no annotated gene has a Pfam id (PF00069) or an EC number (2.7.11.1) here.")
    return families


def _ec_numbers(text: str) -> list[str]:
    return [prefixed or bare for prefixed, bare in _EC.findall(text)] if "." in text or ":" in text else []


def _gene_column(data: Dataset, name: str, table: pd.DataFrame) -> tuple[str, np.ndarray]:
    """The column that names the most genes, and each row's gene."""
    sample = table.iloc[:: len(table) // 500 + 1]
    matched = {column: (data.genes.resolve(cells.tolist()) >= 0).sum() for column, cells in sample.items()}
    if not any(matched.values()):
        examples = ", ".join(data.genes.ids[:2]) or "none"
        raise InputError(
            name, f"no column names genes of the loaded annotations, whose ids are like {examples}."
        )
    column = max(matched, key=matched.__getitem__)
    return column, data.genes.resolve(table[column].tolist())


def _matrix(members: list[tuple[int, str]], size: int) -> csr_array:
    numbers: dict[str, int] = {}
    cells = {(gene, numbers.setdefault(key, len(numbers))) for gene, key in members}
    rows, columns = np.array(list(cells), np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape=(size, max(len(numbers), 1)))


@takes_data
def cessm_references(
    data: Dataset, pairs: Pairs, families: FamilyTable = None, *, columns: Columns = None
) -> Table:
    """Each pair's `Pfam` and `ECC` similarity, from a table of families; by default the bundled human one.

    Pfam is shared families over their union. ECC is the number of leading fields, 0 to 4, that two EC
    numbers have in common, where `-` matches nothing and the best of several numbers counts.

    >>> import gosim_core as gosim
    >>> cessm_references(gosim.load(), [("CDK1", "CDK2")])[["ECC", "Pfam"]].values.tolist()
    [[4.0, 1.0]]
    """
    frame, known = read_pairs(pairs, columns=columns), read_families(data, families)
    table = frame.assign(**known.similarities(pair_genes(data, frame)))
    return Table.of(table, provenance(data, "cessm_references", families=known.name))
