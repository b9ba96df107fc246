"""Which terms a gene's annotations reach, and how often. None of it depends on the weights.

The four counts of a term's upward hits, or of its downward hits, are packed into one integer, in the order
is_a at one step, is_a at two, part_of at one, part_of at two.
"""

from typing import NamedTuple

import numpy as np

from gosim_core.model.arrays import Rows
from gosim_core.model.corpus import Corpus
from gosim_core.model.ontology import IS_A, PART_OF

BITS = 15
COUNT = (1 << BITS) - 1
DIRECT = 1 << 4 * BITS


class Hits(NamedTuple):
    genes: Rows  # direct terms
    reached: Rows  # direct terms, their parents and their grandparents
    upward: np.ndarray  # per entry of `reached`
    children: Rows  # row 2t holds the is_a children of t, and row 2t + 1 its part_of children
    parents: Rows  # likewise
    keys: np.ndarray  # a random number per term, whose sum identifies a set of terms


def count_hits(corpus: Corpus) -> Hits:
    graph = corpus.graph
    direct = corpus.terms.sparse(len(graph))
    packed = direct * DIRECT
    for relation in (IS_A, PART_OF):
        up = graph.edges(relation).sparse(len(graph))
        one_step = direct @ up
        packed = (
            packed
            + one_step * (1 << 2 * relation * BITS)
            + (one_step @ up) * (1 << (2 * relation + 1) * BITS)
        )

    def interleaved(downward: bool) -> Rows:
        edges = [graph.edges(relation, downward=downward) for relation in (IS_A, PART_OF)]
        rows = np.concatenate([2 * part.owners + relation for relation, part in enumerate(edges)])
        items = np.concatenate([part.items for part in edges])
        return Rows.of_sorted(rows, items[np.argsort(rows, kind="stable")], 2 * len(graph)).unsigned()

    keys = np.random.default_rng(0).integers(1, 1 << 64, len(graph), np.uint64)
    reached = Rows.of_sparse(packed).unsigned()
    return Hits(corpus.terms.unsigned(), reached, packed.data, interleaved(True), interleaved(False), keys)


def origin(upward: int, downward: int) -> str:
    """In words, the hits on one term."""
    if upward & DIRECT:
        return "direct"
    kinds = ((upward, "parent", "grandparent"), (downward, "common child", "common grandchild"))
    counts = [
        (f"{relation} {name}", packed >> (2 * position + step) * BITS & COUNT)
        for position, relation in enumerate(("is_a", "part_of"))
        for packed, *names in kinds
        for step, name in enumerate(names)
    ]
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counts if count)
