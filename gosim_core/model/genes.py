"""The genes of a dataset, and how a user's name finds one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from itertools import repeat

import numpy as np

Index = dict[str, tuple[int, ...]]

# The ways in which a name can match, best first.
LEVELS = ("id", "id map", "symbol", "synonym")
LEVELS += tuple(f"{level}, other case" for level in LEVELS)  # type: ignore[assignment]
NO_MATCH = len(LEVELS)

ACCESSION = r"[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2}"  # UniProt's
_ISOFORM = re.compile(rf"({ACCESSION})-(?:\d+|PRO_\d+)", re.I)
_NCBI_PREFIXES = ("geneid", "ncbigene", "ncbi_gene", "entrez", "entrezgene", "entrez gene/locuslink")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)"
_DATE = re.compile(
    rf"\d\d?[-/ .]+{_MONTH}([-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d\d|"
    r"\d{4}-\d\d-\d\d( 00:00:00)?|\d\d?[/.]\d\d?[/.]\d{2,4}",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False, repr=False)
class Genes:
    ids: list[str]
    symbols: list[str]  # "" where there is none
    synonyms: list[str]  # per gene, joined with "|"
    databases: list[str] = field(default_factory=list)  # per gene, such as UniProtKB, if the files say
    mapped: list[str] = field(default_factory=list)  # per gene, its names in id maps, joined with tabs

    def __len__(self) -> int:
        return len(self.ids)

    def resolve(self, names: Sequence[str]) -> np.ndarray:
        """Each name's gene, or -1 where it is unknown or ambiguous."""
        genes = np.fromiter(map(self._plain.get, names, repeat(-2)), np.int32, len(names))
        if len(rest := np.flatnonzero(genes == -2)):
            others = np.asarray(names, object)[rest].tolist()
            found = {name: self.match(name)[1] for name in set(others)}
            genes[rest] = [found[name][0] if len(found[name]) == 1 else -1 for name in others]
        return genes

    def match(self, name: str) -> tuple[int, tuple[int, ...]]:
        """The first of LEVELS at which the name fits, and all the genes that fit there."""
        name = str(name).strip()
        for level in range(NO_MATCH if name else 0):
            fold = level >= NO_MATCH // 2
            key = name.lower() if fold else name
            kind = level % (NO_MATCH // 2)
            if found := self._index(kind, fold).get(key) if kind else self.with_id(key, fold):
                return level, found
        return NO_MATCH, ()

    def with_id(self, name: str, fold: bool = False) -> tuple[int, ...]:
        """The genes with this id, which may have a database's prefix and an isoform's suffix."""
        ids = self._index(0, fold)
        if name in ids:
            return ids[name]
        prefix, _, local = name.partition(":") if ":" in name else ("", "", name)
        if local not in ids and (isoform := _ISOFORM.fullmatch(local)):
            local = isoform[1]
        found = ids.get(local, ())
        if prefix and local.isdigit() and self.databases:  # a number means nothing outside its database
            own = "geneid" if prefix.lower() in _NCBI_PREFIXES else prefix.lower()
            return tuple(gene for gene in found if self.databases[gene].lower() in (own, ""))
        return found

    def label(self, gene: int) -> str:
        symbol, identifier = self.symbols[gene], self.ids[gene]
        return f"{symbol} ({identifier})" if symbol and symbol != identifier else identifier

    @cached_property
    def names(self) -> list[str]:
        """A name for each gene that resolves to it: its symbol where that does, or else its id."""
        find = self._plain.get
        pairs = enumerate(zip(self.symbols, self.ids, strict=True))
        return [symbol if find(symbol) == gene else identifier for gene, (symbol, identifier) in pairs]

    @property
    def exact_names(self) -> set[str]:
        return {name for kind in range(NO_MATCH // 2) for name in self._index(kind, False)}

    @property
    def id_advice(self) -> str:
        """A sentence on the kind of id that the annotations use."""
        if not self.ids:
            return "No annotations are loaded."
        kinds = " and ".join(list(dict.fromkeys(filter(None, self.databases)))[:3])
        middle = len(self) // 2
        symbol = self.symbols[middle] or next(filter(None, self.symbols), "")
        symbols = f"symbols such as {symbol}" if symbol else "no symbols"
        ids = f"{kinds} ids such as {self.ids[middle]}".lstrip()
        return f"The annotations have {ids}, and {symbols}."

    def why_unresolved(self, name: str) -> str:
        """The reason, as a short clause that starts with the name, why `resolve` gave -1."""
        if not str(name).strip():
            return "a gene's name is empty"
        if found := self.match(name)[1]:
            more = f" and {len(found) - 5} more" if len(found) > 5 else ""
            return f"{name} is ambiguous: {', '.join(map(self.label, found[:5]))}{more}"
        if looks_like_date(name):
            return f"{name} looks like a symbol that a spreadsheet turned into a date"
        return f"{name} is not in the annotations"

    def near_misses(self, name: str) -> list[str]:
        """Up to three ids or symbols that are spelt much like the name."""
        key = name.lower()[:40]
        alike = {other for variant in _deletions(key) for other in self._by_deletion.get(variant, ())}

        def remoteness(other: str) -> tuple[bool, float, str]:
            swapped = sorted(other.lower()) == sorted(key)
            return not swapped, -SequenceMatcher(None, key, other.lower()).ratio(), other

        return sorted(alike, key=remoteness)[:3] if len(key) > 2 else []

    @cached_property
    def _by_deletion(self) -> dict[str, list[str]]:
        """Names that are one edit apart become equal when each loses at most one character."""
        index: dict[str, list[str]] = {}
        for name in self.names[:100_000]:
            for variant in _deletions(name.lower()[:40]):
                index.setdefault(variant, []).append(name)
        return index

    @cached_property
    def _plain(self) -> dict[str, int]:
        """The exact ids and symbols, which nearly all names are; -2 where `match` has to decide."""
        plain = dict(zip(self.symbols, range(len(self)), strict=True))
        plain |= {symbol: -2 for gene, symbol in enumerate(self.symbols) if plain[symbol] != gene}
        plain |= dict.fromkeys(self._index(1, False), -2)
        plain.pop("", None)
        return plain | dict(zip(self.ids, range(len(self)), strict=True))

    @cached_property
    def _indexes(self) -> dict[tuple[int, bool], Index]:
        return {}

    def _index(self, kind: int, fold: bool) -> Index:
        if (kind, fold) not in self._indexes:
            index: Index = {}
            shared: dict[str, list[int]] = {}
            for gene, name in self._entries(kind):
                key = name.lower() if fold else name
                if index.setdefault(key, (gene,))[0] != gene:
                    shared.setdefault(key, [*index[key]]).append(gene)
            index |= {key: tuple(dict.fromkeys(genes)) for key, genes in shared.items()}
            index.pop("", None)
            self._indexes[kind, fold] = index
        return self._indexes[kind, fold]

    def _entries(self, kind: int) -> Iterable[tuple[int, str]]:
        if kind == 0:
            local = ((gene, name.partition(":")[2]) for gene, name in enumerate(self.ids) if ":" in name)
            own = set(self.ids)
            return [*enumerate(self.ids), *(entry for entry in local if entry[1] not in own)]
        lists, separator = ((self.mapped, "\t"), (self.symbols, "\t"), (self.synonyms, "|"))[kind - 1]
        return ((gene, name.strip()) for gene, names in enumerate(lists) for name in names.split(separator))


def looks_like_date(name: str) -> bool:
    return bool(_DATE.fullmatch(str(name).strip()))


def _deletions(name: str) -> Iterator[str]:
    yield name
    yield from (name[:cut] + name[cut + 1 :] for cut in range(len(name)))
