"""HVSM's vectors and cosines.

Most pairs have no common child, and their cosine is a plain product. These kernels correct it for the rest.
One gene, the pivot, is laid out densely and meets many partners. Their common children depend only on which
of a partner's terms share a child with the pivot's, so partners are grouped by those terms, and each group's
downward hits are counted once.
"""

from typing import NamedTuple

import numpy as np

from gosim_core.jit import inline, kernel
from gosim_core.measures.hvsm.hits import BITS, COUNT, DIRECT, Hits
from gosim_core.model.arrays import Rows

# A rule has a column for each of the eight kinds of hit in the order they are applied, and these rows.
FIRST, FURTHER, SATURATING = range(3)
_SATURATION = np.tanh(np.arange(32)) * 2 / np.pi


class Vectors(NamedTuple):
    """Every gene's vector without common children."""

    rule: np.ndarray
    values: np.ndarray  # per entry of Hits.reached
    squares: np.ndarray  # per gene, the sum of squares
    certainty: np.ndarray  # the factor for each total of direct terms


class Pivot(NamedTuple):
    upward: np.ndarray  # per term
    downward: np.ndarray
    values: np.ndarray
    inherited: np.ndarray  # the value that downward hits alone give
    keys: np.ndarray  # set for the terms that share a child with the pivot's
    unmatched: np.ndarray  # per row of Hits.parents, the pivot's parents of that term less the partner's
    touched: np.ndarray  # the terms with downward hits
    relatives: np.ndarray  # the terms with keys


@inline
def _value(rule: np.ndarray, upward: int, downward: int) -> float:
    if upward >= DIRECT:
        return 1.0
    value = 0.0
    for kind in range(8):
        count = (downward if kind & 2 else upward) >> ((kind >> 2) * 2 + (kind & 1)) * BITS & COUNT
        if count and value > 0:
            value += count * rule[FURTHER, kind]
        elif count and rule[FIRST, kind] > 0:
            value = rule[FIRST, kind] + (count - 1) * rule[FURTHER, kind]
            value += rule[SATURATING, kind] * _SATURATION[min(count - 1, len(_SATURATION) - 1)]
    return min(value, 1.0)


@kernel
def value_table(rules: np.ndarray, upward: np.ndarray, downward: np.ndarray) -> np.ndarray:
    """The value of each pattern of hits (rows) under each rule (columns)."""
    table = np.empty((len(upward), len(rules)))
    for cell in range(len(rules)):
        rule = rules[cell]
        for pattern in range(len(upward)):
            table[pattern, cell] = _value(rule, upward[pattern], downward[pattern])
    return table


@kernel
def _new_pivot(hits: Hits) -> Pivot:
    count = len(hits.keys)
    whole, real = np.zeros((2, count), np.int64), np.zeros((2, count))
    lists = np.empty((2, count + 1), np.uint32)
    keys, unmatched = np.zeros(count, np.uint64), np.zeros(2 * count, np.int32)
    return Pivot(whole[0], whole[1], real[0], real[1], keys, unmatched, lists[0], lists[1])


@inline
def _lay_out(hits: Hits, pivot: Pivot, gene: int, on: int) -> int:
    """Make `gene` the pivot (on = 1) or take it away (0). Returns its number of relatives."""
    for entry in range(hits.reached.starts[gene], hits.reached.starts[gene + 1]):
        pivot.upward[hits.reached.items[entry]] = hits.upward[entry] * on
    count = 0
    for entry in range(hits.genes.starts[gene], hits.genes.starts[gene + 1]):
        for relation in range(2):
            row = 2 * hits.genes.items[entry] + relation
            for edge in range(hits.children.starts[row], hits.children.starts[row + 1]):
                child = 2 * hits.children.items[edge] + relation
                pivot.unmatched[child] += 2 * on - 1
                for link in range(hits.parents.starts[child], hits.parents.starts[child + 1]):
                    relative = hits.parents.items[link]
                    pivot.relatives[count] = relative
                    count += pivot.keys[relative] == 0 and on == 1
                    pivot.keys[relative] = hits.keys[relative] if on else 0
    return count


@inline
def _hit(pivot: Pivot, term: int, packed: int, count: int) -> int:
    pivot.touched[np.uint32(count)] = term
    count += pivot.downward[term] == 0
    pivot.downward[term] += packed
    return count


@inline
def _descend(hits: Hits, pivot: Pivot, partner: int) -> int:
    """Count the hits on the pair's common children and grandchildren. Returns how many terms they touch."""
    starts, children = hits.children
    count = 0
    for change in (-1, 1):  # the second round restores `unmatched`
        for entry in range(hits.genes.starts[partner], hits.genes.starts[partner + 1]):
            if not pivot.keys[hits.genes.items[entry]]:
                continue
            for relation in range(2):
                row, unit = 2 * hits.genes.items[entry] + relation, 1 << 2 * relation * BITS
                for edge in range(starts[row], starts[row + 1]):
                    child = 2 * children[edge] + relation
                    if change < 0 and pivot.unmatched[child] > 0:
                        count = _hit(pivot, children[edge], unit, count)
                        for lower in range(starts[child], starts[child + 1]):
                            count = _hit(pivot, children[lower], unit << BITS, count)
                    pivot.unmatched[child] += change
    return count


@inline
def _correct_group(
    hits: Hits,
    vectors: Vectors,
    pivot: Pivot,
    gene: int,
    partners: np.ndarray,
    first: int,
    following: np.ndarray,
    out: np.ndarray,
) -> None:
    """Correct the cosines of a chain of partners that have the same common children with the pivot."""
    rule = vectors.rule
    count = _descend(hits, pivot, partners[first])
    own_squares, shared_dot, shared_squares = vectors.squares[gene], 0.0, 0.0
    pattern, inherited = 0, 0.0
    for position in range(count):
        term = pivot.touched[position]
        if pivot.downward[term] != pattern:
            pattern = pivot.downward[term]
            inherited = _value(rule, 0, pattern)
        value = _value(rule, pivot.upward[term], pattern) if pivot.upward[term] else inherited
        own_squares += value * value - pivot.values[term] ** 2
        shared_dot += value * inherited
        shared_squares += inherited * inherited
        pivot.inherited[term] = inherited
    member = first
    while member >= 0:
        partner = partners[member]
        dot = shared_dot + out[member] * np.sqrt(vectors.squares[gene] * vectors.squares[partner])
        squares = shared_squares + vectors.squares[partner]
        for entry in range(hits.reached.starts[partner], hits.reached.starts[partner + 1]):
            term = hits.reached.items[entry]
            if pivot.downward[term]:
                inherited = pivot.inherited[term]
                value = _value(rule, hits.upward[entry], pivot.downward[term])
                own = (
                    _value(rule, pivot.upward[term], pivot.downward[term])
                    if pivot.upward[term]
                    else inherited
                )
                dot += own * (value - inherited) - pivot.values[term] * vectors.values[entry]
                squares += value * value - inherited * inherited - vectors.values[entry] ** 2
        out[member] = dot / np.sqrt(own_squares * squares)
        member = following[member]
    for position in range(count):
        pivot.downward[pivot.touched[position]] = 0


@kernel
def _correct_partners(
    hits: Hits,
    vectors: Vectors,
    pivot: Pivot,
    gene: int,
    partners: np.ndarray,
    chosen: np.ndarray,
    keys: np.ndarray,
    out: np.ndarray,
) -> None:
    """Correct the chosen partners, grouped by their keys, which are then reset."""
    for entry in range(hits.reached.starts[gene], hits.reached.starts[gene + 1]):
        pivot.values[hits.reached.items[entry]] = vectors.values[entry]
    size = 2
    while size < 2 * len(chosen):
        size *= 2
    heads, following = np.full(size, -1, np.int32), np.empty(len(partners), np.int32)
    groups = np.empty(len(chosen), np.int32)
    count = 0
    for member in chosen:
        slot = np.int64(keys[member] >> np.uint64(20)) & (size - 1)
        while heads[slot] >= 0 and keys[heads[slot]] != keys[member]:
            slot = (slot + 1) & (size - 1)
        groups[count] = slot
        count += heads[slot] < 0
        following[member], heads[slot] = heads[slot], member
    for group in range(count):
        _correct_group(hits, vectors, pivot, gene, partners, heads[groups[group]], following, out)
    for member in chosen:
        keys[member] = 0
    for entry in range(hits.reached.starts[gene], hits.reached.starts[gene + 1]):
        pivot.values[hits.reached.items[entry]] = 0


@kernel
def correct_pairs(hits: Hits, vectors: Vectors, a: np.ndarray, b: np.ndarray, cosines: np.ndarray) -> None:
    pivot = _new_pivot(hits)
    keys, chosen = np.zeros(len(a), np.uint64), np.empty(len(a), np.int32)
    run = 0
    while run < len(a):
        _lay_out(hits, pivot, a[run], 1)
        end, count = run, 0
        while end < len(a) and a[end] == a[run]:
            for entry in range(hits.genes.starts[b[end]], hits.genes.starts[b[end] + 1]):
                keys[end] += pivot.keys[hits.genes.items[entry]]
            chosen[count] = end
            count += keys[end] != 0
            end += 1
        if count:
            _correct_partners(hits, vectors, pivot, a[run], b, chosen[:count], keys, cosines)
        _lay_out(hits, pivot, a[run], 0)
        run = end


@kernel
def finish_block(
    hits: Hits, vectors: Vectors, rows: np.ndarray, columns: np.ndarray, holders: Rows, out: np.ndarray
) -> None:
    """Correct a block of cosines and apply the certainty factor. `holders` lists each term's columns."""
    pivot = _new_pivot(hits)
    keys, chosen = np.zeros(len(columns), np.uint64), np.empty(len(columns), np.int32)
    cosines, sizes = np.empty(len(columns)), np.empty(len(columns), np.uint32)
    for column in range(len(columns)):
        sizes[column] = hits.genes.starts[columns[column] + 1] - hits.genes.starts[columns[column]]
    for row in range(len(rows)):
        gene, cells = rows[row], out[row]
        for position in range(_lay_out(hits, pivot, gene, 1)):
            relative = pivot.relatives[position]
            for entry in range(holders.starts[relative], holders.starts[relative + 1]):
                keys[holders.items[entry]] += hits.keys[relative]
        count = 0
        for column in range(len(columns)):
            cosines[column], chosen[np.uint32(count)] = cells[column], column
            count += keys[column] != 0
        _correct_partners(hits, vectors, pivot, gene, columns, chosen[:count], keys, cosines)
        certainty = vectors.certainty[hits.genes.starts[gene + 1] - hits.genes.starts[gene] :]
        for column in range(len(columns)):
            cells[column] = cosines[column] * certainty[sizes[column]]
        _lay_out(hits, pivot, gene, 0)


@kernel
def list_hits(hits: Hits, a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For every term in either vector of each pair: the term, each gene's upward hits, the downward hits.

    Returns where each pair's entries start, and the entries as four columns.
    """
    pivot = _new_pivot(hits)
    starts, entries = np.zeros(len(a) + 1, np.int64), np.empty((128 * len(a), 4), np.int64)
    of_b, listed = np.zeros(len(hits.keys), np.int64), np.full(len(hits.keys), -1, np.int32)
    reach, terms = hits.reached
    size = 0
    for pair in range(len(a)):
        _lay_out(hits, pivot, a[pair], 1)
        count = _descend(hits, pivot, b[pair])
        own, other = terms[reach[a[pair]] : reach[a[pair] + 1]], terms[reach[b[pair]] : reach[b[pair] + 1]]
        while size + count + len(own) + len(other) > len(entries):
            entries = np.concatenate((entries, entries))
        for entry in range(reach[b[pair]], reach[b[pair] + 1]):
            of_b[terms[entry]] = hits.upward[entry]
        for source in (own, other, pivot.touched[:count]):
            for term in source:
                if listed[term] != pair:
                    entries[size, 0], entries[size, 1] = term, pivot.upward[term]
                    entries[size, 2], entries[size, 3] = of_b[term], pivot.downward[term]
                    listed[term], of_b[term], pivot.downward[term] = pair, 0, 0
                    size += 1
        starts[pair + 1] = size
        _lay_out(hits, pivot, a[pair], 0)
    return starts, entries[:size]
