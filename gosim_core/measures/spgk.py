"""The shortest-path graph kernel."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gosim_core.errors import GosimError
from gosim_core.jit import inline, kernel
from gosim_core.kernels.lanes import BYTES, any_less, load, minimum, store
from gosim_core.kernels.overlap import aligned
from gosim_core.measures.parameters import Number
from gosim_core.measures.scorer import Scorer, parts_table
from gosim_core.measures.spec import Measure
from gosim_core.model.arrays import Rows, offsets
from gosim_core.model.corpus import Corpus

_FAR = 254  # distances are bytes, and one more must fit
_UNIT = 1 << 36  # gains are added as whole numbers of 1/_UNIT, which is exact in any order


class Graphs(NamedTuple):
    """Each gene's terms and their ancestors, parents first, and the edges among them by position."""

    starts: np.ndarray
    terms: np.ndarray
    edge_starts: np.ndarray
    children: np.ndarray
    parents: np.ndarray
    norms: np.ndarray
    gains: np.ndarray  # by the difference of two distances, plus _FAR
    term_count: int
    largest: int


class SpgkScorer(Scorer):
    pair_step = 2048
    band = 64

    def __init__(self, corpus: Corpus, c: float) -> None:
        graph = corpus.graph
        if 2 * graph.depth.max(initial=0) > _FAR:
            raise GosimError(f"spgk takes ontologies up to {_FAR // 2} levels deep.")
        nodes = Rows.of_sparse(corpus.closure.sparse(len(graph)).tocsc().tocsr())  # sorts each row
        edge_starts = offsets(nodes.totals(graph.parents.sizes[nodes.items]).astype(np.int64))
        gains = np.maximum(c - np.abs(np.arange(-_FAR, _FAR + 1)), 0)
        children, parents = _edges(nodes, graph.parents, edge_starts[-1])
        self.graphs = Graphs(
            *nodes.unsigned(),
            edge_starts.astype(np.uint32),
            children,
            parents,
            np.sqrt(c * _UNIT * nodes.sizes * (nodes.sizes - 1) / 2),
            np.round(gains * _UNIT).astype(np.int64),
            len(graph),
            int(nodes.sizes.max(initial=0)),
        )

    def pairs(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return _pairs(self.graphs, a, b, np.empty(0))

    def block(self, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
        _block(self.graphs, rows, columns, out)

    def parts(self, a: int, b: int) -> pd.DataFrame:
        shares = np.zeros(self.graphs.term_count)
        _pairs(self.graphs, np.array([a], np.int32), np.array([b], np.int32), shares)
        shared = np.flatnonzero(shares)
        return parts_table(shares[shared], shared, shared, shared)


@kernel
def _edges(nodes: Rows, parents: Rows, count: int) -> tuple[np.ndarray, np.ndarray]:
    lower, upper = np.empty(count, np.uint16), np.empty(count, np.uint16)
    position = np.zeros(len(parents.starts), np.uint16)
    edge = 0
    for gene in range(len(nodes.starts) - 1):
        for entry in range(nodes.starts[gene], nodes.starts[gene + 1]):
            term = nodes.items[entry]
            position[term] = entry - nodes.starts[gene]
            for link in range(parents.starts[term], parents.starts[term + 1]):
                lower[edge], upper[edge] = position[term], position[parents.items[link]]
                edge += 1
    return lower, upper


@inline
def _size(graphs: Graphs, gene: int) -> Any:
    return np.int64(graphs.starts[gene + 1]) - np.int64(graphs.starts[gene])


@inline
def _padded(count: int) -> int:
    return (count + BYTES - 1) // BYTES * BYTES


@inline
def _relax(table: np.ndarray, to: int, source: int) -> bool:
    known, offered = load(table, to), load(table, source) + 1
    store(table, to, minimum(known, offered))
    return any_less(offered, known)


@inline
def _distances(
    graphs: Graphs, gene: int, sources: np.ndarray, count: int, table: np.ndarray, at: int
) -> None:
    """Write a padded row for each of the gene's terms: its distance from each of `count` sources."""
    stride = _padded(count)
    for cell in range(at, at + _size(graphs, gene) * stride, BYTES):
        store(table, cell, _FAR)
    for source in range(count):
        table[at + sources[source] * stride + source] = 0
    first, last = np.int64(graphs.edge_starts[gene]), np.int64(graphs.edge_starts[gene + 1])
    for lanes in range(at, at + stride, BYTES):
        # A sweep settles all paths in its direction, so a later one that changes nothing is the end.
        sweeps, changed = 0, True
        while changed or sweeps < 2:
            changed = False
            if sweeps & 1:
                for edge in range(first, last):
                    changed |= _relax(
                        table, lanes + graphs.children[edge] * stride, lanes + graphs.parents[edge] * stride
                    )
            else:
                for edge in range(last - 1, first - 1, -1):
                    changed |= _relax(
                        table, lanes + graphs.parents[edge] * stride, lanes + graphs.children[edge] * stride
                    )
            sweeps += 1


@inline
def _mark(graphs: Graphs, gene: int, places: np.ndarray, on: bool) -> None:
    for entry in range(graphs.starts[gene], graphs.starts[gene + 1]):
        places[graphs.terms[entry]] = (entry - graphs.starts[gene] + 1) * on


@inline
def _shared(graphs: Graphs, gene: int, places: np.ndarray, in_marked: np.ndarray, in_gene: np.ndarray) -> int:
    """List the positions of the terms that the gene shares with the marked one, and count them."""
    count = 0
    for entry in range(graphs.starts[gene], graphs.starts[gene + 1]):
        place = places[graphs.terms[entry]]
        in_marked[np.uint32(count)], in_gene[np.uint32(count)] = place - 1, entry - graphs.starts[gene]
        count += place > 0
    return count


@inline
def _gain(
    graphs: Graphs, table: np.ndarray, row_a: int, in_a: np.ndarray, row_b: int, in_b: np.ndarray, count: int
) -> int:
    """What one shared term gains with the first `count` shared terms."""
    gain = 0
    for other in range(count):
        near, far = table[np.uint64(row_a + in_a[other])], table[np.uint64(row_b + in_b[other])]
        gain += graphs.gains[np.uint64(np.int64(near) - np.int64(far) + _FAR)]
    return gain


@kernel
def _pairs(graphs: Graphs, a: np.ndarray, b: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Scores. If `shares` is not empty, each shared term's part is added to it."""
    largest = 0
    for pair in range(len(a)):
        largest = max(largest, _size(graphs, a[pair]), _size(graphs, b[pair]))
    room = largest * _padded(largest)
    table = aligned(2 * room, np.empty(0, np.uint8))
    places = np.zeros(graphs.term_count, np.uint16)
    every = np.arange(largest + 1).astype(np.uint16)
    in_a, in_b = every.copy(), every.copy()
    scores = np.zeros(len(a))
    for pair in range(len(a)):
        size = _size(graphs, a[pair])
        if pair == 0 or a[pair] != a[pair - 1]:
            _mark(graphs, a[pair], places, True)
            _distances(graphs, a[pair], every, size, table, 0)
        count = _shared(graphs, b[pair], places, in_a, in_b)
        _distances(graphs, b[pair], in_b, count, table, room)
        norm = graphs.norms[a[pair]] * graphs.norms[b[pair]]
        for term in range(count):
            row_a, row_b = in_a[term] * _padded(size), room + in_b[term] * _padded(count)
            scores[pair] += _gain(graphs, table, row_a, in_a, row_b, every, count if len(shares) else term)
            if len(shares):
                own = graphs.terms[graphs.starts[a[pair]] + in_a[term]]
                shares[own], scores[pair] = (scores[pair] - graphs.gains[_FAR]) / norm / 2, 0
        scores[pair] /= norm
        if pair + 1 < len(a) and a[pair + 1] != a[pair]:
            _mark(graphs, a[pair], places, False)
    return scores


@kernel
def _block(graphs: Graphs, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    tables = np.zeros(len(rows) + 1, np.int64)
    for row in range(len(rows)):
        tables[row + 1] = tables[row] + _size(graphs, rows[row]) * _padded(_size(graphs, rows[row]))
    table = aligned(tables[-1] + graphs.largest * _padded(graphs.largest), np.empty(0, np.uint8))
    places = np.zeros(graphs.term_count, np.uint16)
    every = np.arange(graphs.largest + 1).astype(np.uint16)
    in_a, in_b = every.copy(), every.copy()
    for row in range(len(rows)):
        _distances(graphs, rows[row], every, _size(graphs, rows[row]), table, tables[row])
    for column in range(len(columns)):
        size = _size(graphs, columns[column])
        _mark(graphs, columns[column], places, True)
        _distances(graphs, columns[column], every, size, table, tables[-1])
        for row in range(len(rows)):
            stride = _padded(_size(graphs, rows[row]))
            score = 0.0
            for term in range(1, _shared(graphs, rows[row], places, in_a, in_b)):
                row_a, row_b = tables[-1] + in_a[term] * _padded(size), tables[row] + in_b[term] * stride
                score += _gain(graphs, table, row_a, in_a, row_b, in_b, term)
            out[row, column] = score / (graphs.norms[rows[row]] * graphs.norms[columns[column]])
        _mark(graphs, columns[column], places, False)


MEASURES = [
    Measure(
        name="spgk",
        title="Shortest-path graph kernel",
        description="Takes each gene's terms and their ancestors as a graph, and rewards every pair of "
        "terms that lies about equally far apart in both graphs. It needs no information content.",
        citation="Alvarez, Qi and Yan (2011), Journal of Biomedical Semantics 2:3",
        formula=r"\frac{K(g, h)}{\sqrt{K(g, g)\,K(h, h)}},\quad "
        r"K(g, h) = \sum_{\{u, v\}} \max(0,\ c - |d_g(u, v) - d_h(u, v)|)",
        range="0 to 1",
        scorer=SpgkScorer,
        parameters=(
            Number("c", "Two distances that differ by this many edges or more earn nothing.", 2.0, 1, 20),
        ),
    )
]
