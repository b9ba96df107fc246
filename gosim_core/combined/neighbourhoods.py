"""Two genes compared through all other genes: how each ranks the other, and whom both resemble.

Genes are vectors over the terms of all three aspects, and their likeness is the cosine. No label is used.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from gosim_core.combined.shared_terms import TermTables, Values
from gosim_core.engine.pool import run_blocks
from gosim_core.jit import kernel
from gosim_core.model.arrays import Rows

SIZES = (16, 64, 512)
COMMON_SHARE = 0.15  # terms that more of the genes have say little, and would take most of the time
_COMMON_AT_LEAST = 50
_GROUPS = 2 * SIZES[-1]
_TIE = 1e-6
_BLOCK_CELLS = 1 << 19


class Vectors(NamedTuple):
    starts: np.ndarray
    items: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "Vectors":
        return cls(matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32), matrix.data)


def gene_vectors(tables: Sequence[TermTables]) -> tuple[Vectors, Vectors]:
    """Unit vectors by gene and, transposed, by term. Inherited and direct terms weigh half each."""
    inherited = [_weighted(one.closure, np.sqrt(one.added * one.information), one.genes) for one in tables]
    direct = [_weighted(one.direct, one.rarity, one.genes) for one in tables]
    halves = [_unit(sparse.hstack(half, "csr")) for half in (inherited, direct)]
    by_term = _unit(sparse.hstack(halves, "csr")).astype(np.float32).T.tocsr()
    return Vectors.of(by_term.T.tocsr()), Vectors.of(by_term)


def _weighted(terms: Rows, weights: np.ndarray, genes: int) -> sparse.csr_array:
    telling = np.bincount(terms.items, minlength=len(weights)) <= max(COMMON_SHARE * genes, _COMMON_AT_LEAST)
    shape = len(terms.sizes), len(weights)
    matrix = sparse.csr_array(((weights * telling)[terms.items], terms.items, terms.starts), shape, copy=True)
    matrix.eliminate_zeros()
    return matrix


def _unit(matrix: sparse.csr_array) -> sparse.csr_array:
    rows = Rows(matrix.indptr, matrix.indices)
    matrix.data /= np.repeat(np.sqrt(rows.totals(matrix.data**2)), rows.sizes)
    return matrix


class Neighbourhoods:
    """The nearest genes of each of `genes`, which are distinct."""

    def __init__(self, by_gene: Vectors, by_term: Vectors, genes: np.ndarray) -> None:
        count = len(by_gene.starts) - 1
        background = max(count, SIZES[-1])  # a small genome is padded with genes that resemble none
        width = count + -count % _GROUPS
        self._vectors, self._terms, self._width = by_gene, len(by_term.starts) - 1, width
        self._row = np.zeros(count, np.int32)
        self._row[genes] = np.arange(len(genes))
        self._nearest = np.empty((len(genes), SIZES[-1]), np.uint32)
        self._likeness = np.empty((len(genes), SIZES[-1]), np.float32)  # falling
        self._mean, self._spread = np.empty((2, len(genes)))

        def find(start: int, stop: int) -> None:
            likeness, rows = _cosines(by_gene, by_term, genes[start:stop], width), slice(start, stop)
            self._mean[rows] = mean = likeness.sum(axis=1) / background
            squares = np.einsum("ij,ij->i", likeness, likeness) / background
            self._spread[rows] = np.sqrt(np.maximum(squares - mean**2, 0))
            # The best of each group of genes bounds the last place from below, which spares a full selection.
            best = likeness.reshape(stop - start, -1, _GROUPS).max(axis=1)
            nearest, values = _above(likeness, np.sort(best)[:, -SIZES[-1]].copy(), SIZES[-1])
            order = np.argsort(-values, axis=1)
            self._nearest[rows] = np.take_along_axis(nearest, order, axis=1)
            self._likeness[rows] = np.take_along_axis(values, order, axis=1)

        run_blocks(find, len(genes), max(_BLOCK_CELLS // width, 1))
        self._density = self._likeness[:, : SIZES[0]].mean(axis=1)

    def inputs(self, a: np.ndarray, b: np.ndarray) -> Iterator[tuple[str, Values]]:
        cosine = _dots(self._vectors, self._terms, a, b)
        first, second = rows = self._row[a], self._row[b]
        yield "cosine", np.sqrt(cosine)
        scaled = (np.arcsinh((cosine - self._mean[row]) / (self._spread[row] + 1e-3)) for row in rows)
        yield "cosine against own background", (next(scaled), next(scaled))
        closer = (np.log1p(_closer(self._likeness, row, cosine + _TIE)) for row in rows)
        yield "genes nearer than the partner", (next(closer), next(closer))
        yield "likeness of own nearest genes", (self._density[first], self._density[second])
        common = np.sqrt(_overlaps(self._nearest, self._likeness, self._width, first, second))
        for scale, size in enumerate(SIZES):
            yield f"shared among the nearest {size}", common[:, scale, scale]
        yield f"nearest {SIZES[0]} among the partner's {SIZES[-1]}", (common[:, 0, -1], common[:, -1, 0])


@kernel
def _cosines(by_gene: Vectors, by_term: Vectors, genes: np.ndarray, width: int) -> np.ndarray:
    """Each gene against all others."""
    likeness = np.zeros((len(genes), width), np.float32)
    for row, gene in enumerate(genes):
        out = likeness[row]
        for entry in range(by_gene.starts[gene], by_gene.starts[gene + 1]):
            term, value = by_gene.items[entry], by_gene.values[entry]
            for other in range(np.uint64(by_term.starts[term]), np.uint64(by_term.starts[term + 1])):
                out[by_term.items[other]] += value * by_term.values[other]
        out[gene] = 0
    return likeness


@kernel
def _above(likeness: np.ndarray, bounds: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's `size` highest values with their columns. At least that many reach the row's bound."""
    nearest, values = np.zeros((len(bounds), size), np.uint32), np.empty((len(bounds), size), np.float32)
    columns, found = np.empty(likeness.shape[1] + 1, np.uint32), np.empty(likeness.shape[1] + 1, np.float32)
    for row, floor in enumerate(bounds):
        count = 0
        for column in range(likeness.shape[1]):
            columns[count], found[count] = column, likeness[row, column]
            count += likeness[row, column] > floor
        if count >= size:
            floor = _highest(found[:count], size)
        values[row] = floor  # ties with the last place carry no weight, so they need no column
        kept = 0
        for entry in range(count):
            if found[entry] > floor + _TIE:
                nearest[row, kept], values[row, kept] = columns[entry], found[entry]
                kept += 1
    return nearest, values


@kernel
def _highest(values: np.ndarray, rank: int) -> np.float32:
    """The `rank`-th highest of positive values, found bit by bit: they order as their bit patterns do."""
    patterns, answer = values.view(np.int32), np.zeros(1, np.int32)
    for bit in range(30, -1, -1):
        trial, reaching = np.int32(answer[0] | 1 << bit), 0
        for entry in range(len(patterns)):
            reaching += patterns[entry] >= trial
        if reaching >= rank:
            answer[0] = trial
    return answer.view(np.float32)[0]


@kernel
def _dots(vectors: Vectors, terms: int, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    dots, held = np.zeros(len(a)), np.zeros(terms)
    for pair in range(len(a)):
        own = range(vectors.starts[a[pair]], vectors.starts[a[pair] + 1])
        for entry in own:
            held[vectors.items[entry]] = vectors.values[entry]
        for entry in range(vectors.starts[b[pair]], vectors.starts[b[pair] + 1]):
            dots[pair] += held[vectors.items[entry]] * vectors.values[entry]
        for entry in own:
            held[vectors.items[entry]] = 0
    return dots


@kernel
def _closer(likeness: np.ndarray, rows: np.ndarray, levels: np.ndarray) -> np.ndarray:
    counts = np.empty(len(rows))
    for pair, row in enumerate(rows):
        low, high = 0, likeness.shape[1]
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if likeness[row, middle] > levels[pair] else (low, middle)
        counts[pair] = low
    return counts


@kernel
def _overlaps(
    nearest: np.ndarray, likeness: np.ndarray, width: int, first: np.ndarray, second: np.ndarray
) -> np.ndarray:
    """The cosine between two genes' neighbourhoods, for each size of the one and of the other.

    A neighbour weighs what its likeness exceeds that of the last one by, so the order of ties is immaterial.
    """
    scales = len(SIZES)
    overlaps = np.zeros((len(first), scales, scales))
    floors, norms = np.empty((2, scales)), np.empty((2, scales))
    held = np.zeros(width, np.float32)
    for pair in range(len(first)):
        one, other = first[pair], second[pair]
        changed = pair == 0 or one != first[pair - 1]
        if changed:
            for rank in range(SIZES[-1] if pair else 0):
                held[nearest[first[pair - 1], rank]] = 0
            for rank in range(SIZES[-1]):
                held[nearest[one, rank]] = max(held[nearest[one, rank]], likeness[one, rank])
        for side in range(0 if changed else 1, 2):
            row = other if side else one
            for scale, size in enumerate(SIZES):
                floor, squares = likeness[row, size - 1] + _TIE, 1e-30
                for rank in range(size):
                    squares += max(likeness[row, rank] - floor, 0) ** 2
                floors[side, scale], norms[side, scale] = floor, np.sqrt(squares)
        for rank in range(SIZES[-1]):
            mine, theirs = held[nearest[other, rank]], likeness[other, rank]
            if mine:
                for i in range(scales):
                    for j in range(scales):
                        overlaps[pair, i, j] += max(mine - floors[0, i], 0) * max(theirs - floors[1, j], 0)
        for i in range(scales):
            for j in range(scales):
                overlaps[pair, i, j] /= norms[0, i] * norms[1, j]
    return overlaps
