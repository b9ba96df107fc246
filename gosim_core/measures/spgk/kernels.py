"""Shortest paths within genes' graphs, and their comparison.

A gene's table has a row for each of its terms, of distances from some of them, padded to whole vectors.
Tables are made as they are needed: that takes microseconds, and keeping them all would take gigabytes.
"""

from typing import Any

import numpy as np

from gosim_core.jit import inline, kernel
from gosim_core.kernels.lanes import BYTES, any_less, byte_total, load, maximum, minimum, store
from gosim_core.kernels.overlap import aligned
from gosim_core.measures.spgk.graphs import Graphs

# The distance from a term that a gene lacks, in a row gene's table and in a column gene's: they never match.
_ABSENT, _ALSO_ABSENT = 254, 227
_TILE = 32  # column genes whose tables stay in the cache together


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
    graphs: Graphs,
    gene: int,
    sources: np.ndarray,
    columns: np.ndarray,
    stride: int,
    absent: int,
    table: np.ndarray,
) -> None:
    """Fill the gene's table, with the distances from each of `sources` in its column."""
    for cell in range(0, _size(graphs, gene) * stride, BYTES):
        store(table, cell, absent)
    for source in range(min(len(sources), len(columns))):
        table[sources[source] * stride + columns[source]] = 0
    first, last = graphs.edge_starts[gene], graphs.edge_starts[gene + 1]
    children, parents = graphs.children[first:last], graphs.parents[first:last]
    for lanes in range(0, stride, BYTES):
        # A sweep settles all paths in its direction, so a later one that changes nothing is the end.
        sweeps, changed = 0, True
        while changed or sweeps < 2:
            changed = False
            if sweeps & 1:
                for edge in range(len(children)):
                    changed |= _relax(table, lanes + children[edge] * stride, lanes + parents[edge] * stride)
            else:
                for edge in range(len(children) - 1, -1, -1):
                    changed |= _relax(table, lanes + parents[edge] * stride, lanes + children[edge] * stride)
            sweeps += 1


@inline
def _mark(graphs: Graphs, gene: int, places: np.ndarray, on: int) -> None:
    for entry in range(graphs.starts[gene], graphs.starts[gene + 1]):
        places[graphs.terms[entry]] = (entry - graphs.starts[gene] + 1) * on


@inline
def _gain(c: Any, near: int, far: int) -> Any:
    return max(c - abs(np.int64(near) - np.int64(far)), 0)


@kernel
def score_pairs(graphs: Graphs, c: float, a: np.ndarray, b: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Scores. If `shares` is not empty, it receives each shared term's part of the last."""
    largest = 0
    for pair in range(len(a)):
        largest = max(largest, _size(graphs, a[pair]), _size(graphs, b[pair]))
    table_a = aligned(largest * _padded(largest), np.empty(0, np.uint8))
    table_b = aligned(len(table_a), table_a)
    places, every = np.zeros(graphs.term_count, np.uint16), np.arange(largest + 1).astype(np.uint16)
    in_a, in_b = every.copy(), every.copy()
    scores = np.zeros(len(a))
    for pair in range(len(a)):
        size, first = _size(graphs, a[pair]), graphs.starts[b[pair]]
        if pair == 0 or a[pair] != a[pair - 1]:
            _mark(graphs, a[pair], places, 1)
            _distances(graphs, a[pair], every, every[:size], _padded(size), _ABSENT, table_a)
        count = 0
        for entry in range(first, graphs.starts[b[pair] + 1]):
            place = places[graphs.terms[entry]]
            in_a[np.uint32(count)], in_b[np.uint32(count)] = place - 1, entry - first
            count += place > 0
        _distances(graphs, b[pair], in_b, every[:count], _padded(count), _ABSENT, table_b)
        norm = c * graphs.norms[a[pair]] * graphs.norms[b[pair]]
        total = 0.0
        for term in range(count):
            row_a, row_b = np.uint64(in_a[term] * _padded(size)), np.uint64(in_b[term] * _padded(count))
            for other in range(np.uint64(term)):
                gain = _gain(c, table_a[row_a + in_a[other]], table_b[row_b + other])
                total += gain
                if len(shares):
                    shares[graphs.terms[first + in_b[term]]] += gain / norm / 2
                    shares[graphs.terms[first + in_b[other]]] += gain / norm / 2
        scores[pair] = total / norm
        if pair + 1 < len(a) and a[pair + 1] != a[pair]:
            _mark(graphs, a[pair], places, 0)
    return scores


@kernel
def _tables(graphs: Graphs, genes: np.ndarray, absent: int) -> tuple[np.ndarray, np.ndarray]:
    """The genes' tables end to end, in the order of `graphs.columns`, and where each starts."""
    starts = np.zeros(len(genes) + 1, np.int64)
    largest = 0
    for number, gene in enumerate(genes):
        starts[number + 1] = starts[number] + _size(graphs, gene) * _padded(graphs.widths[gene])
        largest = max(largest, _size(graphs, gene))
    tables, every = aligned(starts[-1], np.empty(0, np.uint8)), np.arange(largest).astype(np.uint16)
    for number, gene in enumerate(genes):
        columns = graphs.columns[graphs.starts[gene] : graphs.starts[gene + 1]]
        _distances(
            graphs, gene, every, columns, _padded(graphs.widths[gene]), absent, tables[starts[number] :]
        )
    return tables, starts


@kernel
def add_block(
    graphs: Graphs, c: int, scale: float, rows: np.ndarray, columns: np.ndarray, out: np.ndarray
) -> None:
    """Add `scale` times the kernel, over the genes' norms, for a whole `c`.

    Nearly all shared terms are among the commonest. Those have the same column in every table, so one vector
    compares a shared term's distances from all of them. Only pairs of two rare terms go one by one.
    """
    row_tables, row_starts = _tables(graphs, rows, _ABSENT)
    heads = np.zeros(graphs.term_count, np.uint32)
    widest = graphs.widths[rows].max()
    rare = np.empty((_TILE, widest, 2), np.uint16)  # per gene of the tile, shared rare terms' two columns
    twice, rare_counts = np.zeros(_TILE, np.int64), np.zeros(_TILE, np.uint32)
    for left in range(0, len(columns), _TILE):
        tile = columns[left : left + _TILE]
        tables, starts = _tables(graphs, tile, _ALSO_ABSENT)
        # A chain for each term through the genes that have it: the next link, gene, row and column.
        links = np.empty((starts[-1] // BYTES + 1, 4), np.uint32)
        link = 0
        for number, gene in enumerate(tile):
            for entry in range(graphs.starts[gene], graphs.starts[gene + 1]):
                link += 1
                links[link, 0], links[link, 1] = heads[graphs.terms[entry]], number
                links[link, 2] = starts[number] + (entry - graphs.starts[gene]) * _padded(graphs.widths[gene])
                links[link, 3], heads[graphs.terms[entry]] = graphs.columns[entry], link
        for row, gene in enumerate(rows):
            here = np.uint64(row_starts[row])
            for entry in range(graphs.starts[gene], graphs.starts[gene + 1]):
                mine, held = load(row_tables, here), heads[graphs.terms[entry]]
                while held:
                    number, there = links[held, 1], np.uint64(links[held, 2])
                    theirs = load(tables, there)
                    gain = BYTES * c - byte_total(minimum(maximum(mine, theirs) - minimum(mine, theirs), c))
                    if graphs.columns[entry] < BYTES:  # met from both ends, and with itself
                        twice[number] += gain - c
                    else:
                        count = rare_counts[number]
                        for other in range(count):
                            near, far = here + rare[number, other, 0], there + rare[number, other, 1]
                            gain += _gain(c, row_tables[near], tables[far])
                        rare[number, count, 0], rare[number, count, 1] = graphs.columns[entry], links[held, 3]
                        rare_counts[number] += 1
                        twice[number] += 2 * gain
                    held = links[held, 0]
                here += np.uint64(_padded(graphs.widths[gene]))
            for number in range(len(tile)):
                norm = 2 * graphs.norms[gene] * graphs.norms[tile[number]]
                out[row, left + number] += scale * twice[number] / norm
                twice[number], rare_counts[number] = 0, 0
        for gene in tile:
            for entry in range(graphs.starts[gene], graphs.starts[gene + 1]):
                heads[graphs.terms[entry]] = 0
