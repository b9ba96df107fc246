"""Labelled pairs, however they are given, as protein numbers."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

import gosim_core as gosim
from gosim_core.errors import GosimError
from gosim_core.io.pairs import read_pairs
from gosim_core.model.dataset import Dataset
from gosim_core.model.ontology import aspects_of


@dataclass(frozen=True, eq=False, repr=False)
class Labelled:
    """Proteins are gene numbers; names that match no gene are numbered on from `gene_count`."""

    proteins: np.ndarray  # (n, 2)
    labels: np.ndarray  # bool
    gene_count: int

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def genes(self) -> tuple[np.ndarray, np.ndarray]:
        """The two gene numbers of each pair as the engine takes them: -1 for an unknown name."""
        first, second = np.where(self.proteins < self.gene_count, self.proteins, -1).astype(np.int32).T
        return first.copy(), second.copy()

    @property
    def positives(self) -> np.ndarray:
        return self.proteins[self.labels]

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.proteins.tobytes() + self.labels.tobytes()).hexdigest()

    def take(self, rows: np.ndarray) -> "Labelled":
        return Labelled(self.proteins[rows], self.labels[rows], self.gene_count)

    def plus_negatives(self, proteins: np.ndarray) -> "Labelled":
        labels = np.concatenate([self.labels, np.zeros(len(proteins), bool)])
        return Labelled(np.concatenate([self.proteins, proteins]).astype(np.int32), labels, self.gene_count)

    def within(self, genes: np.ndarray) -> np.ndarray:
        """Which pairs have both proteins among `genes`."""
        member = np.zeros(self.gene_count + 1, bool)
        member[genes] = True
        first, second = self.genes
        return member[first] & member[second]


class PairReader:
    """Reads each list once, and gives an unknown name the same number in all of them."""

    def __init__(self, data: Dataset, columns: Any = None) -> None:
        self._data = data
        self._columns = columns
        self._read: dict[tuple[int, bool], Labelled] = {}
        self.unknown: dict[str, int] = {}

    def labelled(self, source: Any, negatives: Any = None) -> Labelled:
        """Pairs without a label are positives. No `source` means the annotations' own interactions."""
        pairs = self._once(source, labelled=True)
        if negatives is None:
            return pairs
        return pairs.plus_negatives(self._once(negatives, labelled=False).proteins)

    def _once(self, source: Any, *, labelled: bool) -> Labelled:
        key = (id(source), labelled)
        if key not in self._read:
            given = self._interactions() if source is None else source
            frame = read_pairs(given, columns=self._columns, labelled=labelled)
            labels = frame["label"].to_numpy(bool) if "label" in frame else np.ones(len(frame), bool)
            self._read[key] = Labelled(self._numbers(frame), labels, len(self._data.genes))
        return self._read[key]

    def _interactions(self) -> pd.DataFrame:
        found = gosim.interactions(self._data)
        if found.empty:
            raise GosimError(
                "The annotations record no interaction with three references: give labelled pairs."
            )
        return found

    def unlabelled(self, source: Any) -> np.ndarray:
        return self._numbers(read_pairs(source))

    def _numbers(self, frame: pd.DataFrame) -> np.ndarray:
        codes, distinct = pd.concat([frame["gene_a"], frame["gene_b"]]).factorize(use_na_sentinel=False)
        names, genes = distinct.tolist(), self._data.genes
        numbers = genes.resolve(names).astype(np.int32)
        for position in np.flatnonzero(numbers < 0):
            numbers[position] = self.unknown.setdefault(names[position], len(genes) + len(self.unknown))
        return np.ascontiguousarray(numbers[codes].reshape(2, -1).T)


def listed_aspects(source: Any) -> tuple[str, ...]:
    """The aspects of a `{"BP": pairs, ...}` argument; none for one list."""
    return aspects_of(list(source)) if isinstance(source, Mapping) and source else ()


def list_for(source: Any, aspect: str) -> Any:
    """The aspect's own list where there is one per aspect."""
    listed = listed_aspects(source)
    if not listed:
        return source
    if aspect not in listed:
        raise GosimError(f"Lists of pairs were given for {', '.join(listed)}, but none for {aspect}.")
    return next(pairs for name, pairs in source.items() if name.upper() == aspect)
