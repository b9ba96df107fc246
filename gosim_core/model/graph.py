"""One aspect of the ontology, numbered so that parents come before their children."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gosim_core.jit import kernel
from gosim_core.model.arrays import Rows
from gosim_core.model.ontology import ASPECTS, Ontology

ROOT = 0


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    aspect: str
    ids: np.ndarray
    names: np.ndarray
    numbers: np.ndarray  # for each term of the whole ontology, its number here or -1
    depth: np.ndarray  # the longest path from the root
    parents: Rows
    relation: np.ndarray  # per entry of `parents`, an index into RELATIONS
    ancestors: Rows  # each term first, then all above it

    def __len__(self) -> int:
        return len(self.ids)

    def closure(self, sets: Rows) -> Rows:
        """Each set's terms with all their ancestors, in no particular order."""
        return Rows(*_closure(sets, self.ancestors))

    def path_costs(self, edge_costs: np.ndarray) -> np.ndarray:
        """For each entry of `ancestors`, the cost of the cheapest path up to it."""
        return _path_costs(self.ancestors, self.parents, edge_costs.astype(float))

    def edges(self, relation: int, *, downward: bool = False) -> Rows:
        """Each term's parents, or its children, over one relation."""
        chosen = self.relation == relation
        child, parent = self.parents.owners[chosen], self.parents.items[chosen]
        if not downward:
            return Rows.of_sorted(child, parent, len(self))
        order = np.argsort(parent, kind="stable")
        return Rows.of_sorted(parent[order], child[order], len(self))


def build_graph(ontology: Ontology, aspect: str, relations: Iterable[str]) -> Graph:
    depth = ontology.depths(relations)
    terms = np.flatnonzero(ontology.aspect == ASPECTS.index(aspect))
    ids = np.array(ontology.ids, object)[terms]
    # Ties go by id, so that no result depends on the order of the file.
    order = np.lexsort((ids.astype(str), terms != ontology.roots[ASPECTS.index(aspect)], depth[terms]))
    terms = terms[order]
    numbers = np.full(len(ontology.ids), -1, np.int32)
    numbers[terms] = np.arange(len(terms))

    followed = ontology.followed(relations) & (numbers[ontology.edge_child] >= 0)
    child, parent = numbers[ontology.edge_child[followed]], numbers[ontology.edge_parent[followed]]
    relation = ontology.edge_relation[followed].astype(np.int8)
    # Without part_of a term can lose its only way up; it is still a kind of its aspect.
    orphans = np.setdiff1d(np.arange(1, len(terms)), child)
    child = np.append(child, orphans)
    parent, relation = (np.pad(values, (0, len(orphans))) for values in (parent, relation))
    edge_order = np.lexsort((relation, parent, child))
    parents = Rows.of_sorted(child[edge_order], parent[edge_order], len(terms))
    *ancestors, depths = _ancestors(parents)
    names = np.array(ontology.names, object)[terms]
    return Graph(aspect, ids[order], names, numbers, depths, parents, relation[edge_order], Rows(*ancestors))


@kernel
def _ancestors(parents: Rows) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    count = len(parents.starts) - 1
    starts = np.zeros(count + 1, np.int64)
    items = np.empty(32 * count, np.int32)
    depth = np.zeros(count, np.int32)
    seen = np.full(count, -1, np.int32)
    for term in range(count):
        size = starts[term]
        if size + count > len(items):
            items = np.concatenate((items, items))
        items[size] = term
        size += 1
        for parent in parents.items[parents.starts[term] : parents.starts[term + 1]]:
            depth[term] = max(depth[term], depth[parent] + 1)
            for entry in range(starts[parent], starts[parent + 1]):
                if seen[items[entry]] != term:
                    seen[items[entry]] = term
                    items[size] = items[entry]
                    size += 1
        starts[term + 1] = size
    return starts, items[: starts[count]].copy(), depth


@kernel
def _closure(sets: Rows, ancestors: Rows) -> tuple[np.ndarray, np.ndarray]:
    most = 0
    for term in sets.items:
        most += ancestors.starts[term + 1] - ancestors.starts[term]
    starts = np.zeros(len(sets.starts), np.int64)
    items = np.empty(most + 1, np.int32)
    seen = np.full(len(ancestors.starts), -1, np.int32)
    size = 0
    for row in range(len(starts) - 1):
        for term in sets.items[sets.starts[row] : sets.starts[row + 1]]:
            for entry in range(ancestors.starts[term], ancestors.starts[term + 1]):
                above = ancestors.items[entry]
                items[size] = above
                size += seen[above] != row
                seen[above] = row
        starts[row + 1] = size
    return starts, items[:size].copy()


@kernel
def _path_costs(ancestors: Rows, parents: Rows, edge_costs: np.ndarray) -> np.ndarray:
    costs = np.zeros(len(ancestors.items))
    cheapest = np.full(len(ancestors.starts), np.inf)
    for term in range(len(ancestors.starts) - 1):
        for edge in range(parents.starts[term], parents.starts[term + 1]):
            parent = parents.items[edge]
            for entry in range(ancestors.starts[parent], ancestors.starts[parent + 1]):
                above = ancestors.items[entry]
                cheapest[above] = min(cheapest[above], costs[entry] + edge_costs[edge])
        for entry in range(ancestors.starts[term] + 1, ancestors.starts[term + 1]):
            costs[entry] = cheapest[ancestors.items[entry]]
            cheapest[ancestors.items[entry]] = np.inf
    return costs
