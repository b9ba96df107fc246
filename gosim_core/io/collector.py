"""Gathers annotation rows as they stream by, keeping each distinct one once."""

import re
from dataclasses import replace
from itertools import chain

import numpy as np

from gosim_core.errors import InputError
from gosim_core.io import limits
from gosim_core.io.cells import Cells
from gosim_core.io.evidence import COMMON_ECO_CODES, ECO_ID, ECO_TABLE_ADDRESS
from gosim_core.io.vocabulary import GO_ID
from gosim_core.model.annotations import Annotations
from gosim_core.model.arrays import Rows, offsets
from gosim_core.model.genes import Genes
from gosim_core.model.source import Source

_TERM_BITS, _CODE_BITS = 20, 12
_CODE = re.compile(r"[A-Z]{2,4}")
_EXAMPLES = 5


class _Numbering(dict[str, int]):
    def __missing__(self, key: str) -> int:
        self[key] = len(self)
        return self[key]


class _Tally:
    """Counts of integer keys, in memory that goes with the distinct ones."""

    def __init__(self) -> None:
        self._parts = [(np.empty(0, np.int64), np.empty(0, np.int64))]

    def __len__(self) -> int:
        return len(self._parts[0][0])

    def add(self, keys: np.ndarray) -> None:
        self._parts.append(np.unique(keys, return_counts=True))
        if sum(len(part[0]) for part in self._parts) > 2 * len(self) + 500_000:
            self.totals()

    def totals(self) -> tuple[np.ndarray, np.ndarray]:
        keys, counts = map(np.concatenate, zip(*self._parts, strict=True))
        order = np.argsort(keys, kind="stable")
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        self._parts = [(keys[order[firsts]], np.add.reduceat(counts[order], firsts))]
        return self._parts[0]


class Collector:
    """Readers turn cells into numbers with `gene`, `term` and `code` (-1 if malformed), then `add` them."""

    def __init__(self) -> None:
        self.eco_codes = dict(COMMON_ECO_CODES)
        self.notes: list[str] = []
        self.rows = 0
        self.malformed = 0
        self.malformed_examples: list[str] = []
        self._genes, self._terms, self._codes = _Numbering(), _Numbering(), _Numbering()
        self._qualified: dict[
            str, int
        ] = {}  # the genes that have a database, by their id with and without it
        self._symbols: dict[int, str] = {}
        self._synonyms: dict[int, str] = {}
        self._rows = _Tally()
        self._links = _Numbering()  # With/From and reference cells, as pairs
        self._interactions = _Tally()

    def gene(self, database: str, identifier: str, symbol: str = "", synonyms: str = "") -> int:
        if not identifier:
            return -1
        gene = -1 if database else self._qualified.get(identifier, -1)
        if gene < 0:
            gene = self._genes[f"{database.lower()}\t{identifier}"]
        if database:
            self._qualified[f"{database}:{identifier}"] = gene
            self._qualified[identifier] = gene if self._qualified.get(identifier, gene) == gene else -1
        self._describe(gene, symbol, synonyms)
        return gene

    def _describe(self, gene: int, symbol: str, synonyms: str) -> None:
        if symbol and self._symbols.setdefault(gene, symbol) != symbol:
            synonyms += f"|{symbol}"
        if synonyms and (known := self._synonyms.setdefault(gene, synonyms)) != synonyms:
            self._synonyms[gene] = "|".join(dict.fromkeys(f"{known}|{synonyms}".split("|")))

    def term(self, cell: str) -> int:
        if cell in self._terms:
            return self._terms[cell]
        found = GO_ID.fullmatch(cell)
        return self._terms[f"GO:{found[1]}"] if found else -1

    def code(self, cell: str) -> int:
        code = self.eco_codes.get(cell.upper(), cell.upper().strip("-"))
        return self._codes[code] if not code or _CODE.fullmatch(code) or ECO_ID.fullmatch(code) else -1

    def add(
        self, file: str, gene: np.ndarray, term: np.ndarray, code: np.ndarray, negated: np.ndarray
    ) -> None:
        self._rows.add(((gene << _TERM_BITS | term) << _CODE_BITS | code) << 1 | negated)
        self.rows += len(gene)
        for kind, count, limit in (
            ("genes", len(self._genes), limits.GENES),
            ("GO ids", len(self._terms), 1 << _TERM_BITS),
            ("evidence codes", len(self._codes), 1 << _CODE_BITS),
            ("annotations", len(self._rows), limits.ANNOTATIONS),
        ):
            if count > limit:
                raise InputError(file, f"it has more than {limit:,} distinct {kind}, the limit.")

    def reject(self, lines: np.ndarray, cause: str, where: str) -> None:
        self.malformed += len(lines)
        room = _EXAMPLES - len(self.malformed_examples)
        self.malformed_examples += [f"{where}line {line}: {cause}" for line in lines[:room]]

    def add_interactions(
        self, block: Cells, gene: np.ndarray, code: np.ndarray, columns: tuple[int, int]
    ) -> None:
        """Keep the With/From and reference `columns` of the block's IPI rows."""
        rows = code == self._codes.get("IPI", -2)
        self._interactions.add(gene[rows] << 32 | block.where(rows).coded(columns, self._links.__getitem__))

    def finish(self, sources: tuple[Source, ...]) -> Annotations:
        genes = self._finished_genes()
        keys, copies = self._rows.totals()
        unmapped = [code for code in self._codes if code.startswith("ECO:")]
        if unmapped:
            self.notes.append(
                f"{len(unmapped):,} ECO ids (such as {unmapped[0]}) have no known evidence code, so an "
                f"evidence filter drops their rows. To map them, also load {ECO_TABLE_ADDRESS}"
            )
        annotations = Annotations(
            sources,
            genes,
            list(self._terms),
            list(self._codes),
            gene=(keys >> (_TERM_BITS + _CODE_BITS + 1)).astype(np.int32),
            term=(keys >> (_CODE_BITS + 1) & (1 << _TERM_BITS) - 1).astype(np.int32),
            evidence=(keys >> 1 & (1 << _CODE_BITS) - 1).astype(np.int16),
            negated=(keys & 1).astype(bool),
            copies=copies.astype(np.int32),
            malformed=self.malformed,
            malformed_examples=tuple(self.malformed_examples),
            notes=tuple(self.notes),
        )
        return replace(annotations, interactions=self._finished_interactions(genes))

    def _finished_genes(self) -> Genes:
        keys = [key.split("\t") for key in self._genes]
        spelling = {
            name.partition(":")[0].lower(): name.partition(":")[0] for name in self._qualified if ":" in name
        }
        databases = [spelling.get(database, "") for database, _ in keys]
        # Two databases may use one id; those genes keep their prefix.
        ids = [
            f"{database}:{identifier}" if database and self._qualified[identifier] < 0 else identifier
            for database, (_, identifier) in zip(databases, keys, strict=True)
        ]
        symbols, synonyms = (
            [names.get(gene, "") for gene in range(len(ids))] for names in (self._symbols, self._synonyms)
        )
        return Genes(ids, symbols, synonyms, databases)

    def _finished_interactions(self, genes: Genes) -> np.ndarray:
        cells, papers = _Numbering(), _Numbering()
        links = (link.partition("\t") for link in self._links)
        numbered = [(cells[partners], papers[_paper(cited)]) for partners, _, cited in links]
        cell, paper = np.array(numbered, np.int64).reshape(-1, 2).T
        named = ([genes.with_id(name) for name in re.split(r"[|,] *", text)] for text in cells)
        gene, link = np.divmod(self._interactions.totals()[0], 1 << 32)
        partners = rows_of([[found[0] for found in each if len(found) == 1] for each in named]).take(
            cell[link]
        )
        rows = np.column_stack([gene[partners.owners], partners.items, paper[link[partners.owners]]])
        return _distinct_rows(rows.astype(np.int32))


def rows_of(lists: list[list[int]]) -> Rows:
    sizes = np.fromiter(map(len, lists), np.int64, len(lists))
    return Rows(offsets(sizes), np.fromiter(chain.from_iterable(lists), np.int32))


def _paper(references: str) -> str:
    """A row may cite one paper by several ids."""
    if "|" not in references:
        return references
    return next((part for part in references.split("|") if part.startswith("PMID:")), references)


def _distinct_rows(rows: np.ndarray) -> np.ndarray:
    rows = rows[np.lexsort(rows.T[::-1])]
    return rows[np.diff(rows, axis=0, prepend=-1).any(axis=1)]
