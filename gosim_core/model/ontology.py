"""The Gene Ontology as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gosim_core.errors import GosimError, InputError, unknown_choice
from gosim_core.model.source import Source

ASPECTS = ("BP", "CC", "MF")
NAMESPACES = ("biological_process", "cellular_component", "molecular_function")
ROOT_IDS = ("GO:0008150", "GO:0005575", "GO:0003674")
RELATIONS = ("is_a", "part_of", "regulates", "positively_regulates", "negatively_regulates")
DEFAULT_RELATIONS = RELATIONS[:2]
IS_A, PART_OF = 0, 1

# How an id stands to the ontology.
CURRENT, ALIAS, REPLACED, OBSOLETE, UNKNOWN = range(5)


def aspects_of(aspect: str | Iterable[str] | None) -> tuple[str, ...]:
    """The aspects that an `aspect` argument names: all three when it is None."""
    given = [aspect] if isinstance(aspect, str) else [] if aspect is None else list(aspect)
    names = [name.strip() for several in given or ASPECTS for name in str(several).split(",")]
    for name in names:
        if name.upper() not in ASPECTS:
            raise unknown_choice("aspect", name, ASPECTS)
    return tuple(dict.fromkeys(name.upper() for name in names))


def one_aspect(aspect: str | Iterable[str] | None) -> str:
    aspects = aspects_of(aspect)
    if len(aspects) > 1:
        raise GosimError(f"This works on one aspect at a time. Choices: {', '.join(ASPECTS)}.")
    return aspects[0]


@dataclass(frozen=True, eq=False, repr=False)
class Ontology:
    """Current terms, numbered by position, and the edges of RELATIONS within each aspect.

    Each aspect that has terms has one root, which every other term reaches over `is_a` and `part_of`.
    """

    source: Source
    ids: list[str]
    names: list[str]
    aspect: np.ndarray  # per term, an index into ASPECTS
    roots: np.ndarray  # per aspect, a term, or -1 if the aspect is absent
    edge_child: np.ndarray
    edge_parent: np.ndarray
    edge_relation: np.ndarray  # an index into RELATIONS
    former_ids: list[str]  # alt_ids and obsolete ids
    former_term: np.ndarray  # the term each stands for now, or -1
    former_status: np.ndarray  # ALIAS, REPLACED or OBSOLETE
    notes: tuple[str, ...] = ()  # what the reader changed or dropped

    @cached_property
    def _positions(self) -> dict[str, int]:
        every_id = self.ids + self.former_ids
        return dict(zip(reversed(every_id), range(len(every_id) - 1, -1, -1), strict=True))

    def resolve(self, ids: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each id's current term (-1 if it has none) and its status."""
        find = self._positions.get
        positions = np.array(
            [find(term) or find(term.strip().upper(), find(term, -1)) for term in ids], np.int64
        )
        terms = np.concatenate([np.arange(len(self.ids)), self.former_term, [-1]])
        statuses = np.concatenate([np.full(len(self.ids), CURRENT), self.former_status, [UNKNOWN]])
        return terms[positions].astype(np.int32), statuses[positions].astype(np.int8)

    def followed(self, relations: Iterable[str]) -> np.ndarray:
        """Which edges are of the given relations."""
        return np.isin(self.edge_relation, [RELATIONS.index(name) for name in relations])

    def depths(self, relations: Iterable[str]) -> np.ndarray:
        """Each term's longest path from a root. A cycle is an error that names its terms."""
        followed = self.followed(relations)
        child, parent = self.edge_child[followed], self.edge_parent[followed]
        depth = np.zeros(len(self.ids), np.int32)
        while len(child):
            waiting = np.zeros(len(self.ids), bool)
            waiting[child] = True
            depth += waiting
            pending = waiting[parent]
            if pending.all():
                raise InputError(self.source.name, f"the ontology has a cycle: {self._cycle(child, parent)}.")
            child, parent = child[pending], parent[pending]
        return depth

    def _cycle(self, child: np.ndarray, parent: np.ndarray) -> str:
        step = dict(zip(child.tolist(), parent.tolist(), strict=True))
        path: dict[int, int] = {}
        term = int(child[0])
        while term not in path:
            path[term] = len(path)
            term = step[term]
        return " -> ".join(self.ids[member] for member in [*list(path)[path[term] :], term])
