"""Scores of sets of items, from the scores of the items: genes from their terms."""

from typing import Any, NamedTuple

import numpy as np

from gosim_core.jit import inline, kernel
from gosim_core.kernels.lanes import BYTES, largest, load, maximum, store, total, zeros
from gosim_core.kernels.overlap import Overlap, aligned, clear, compare, new_strip, spread
from gosim_core.kernels.tiles import transpose

# The largest score; the weighted sum of each item's best match, both ways; the weighted sum of all scores.
MAX, BEST_MATCH, WEIGHTED = range(3)


class Sets(NamedTuple):
    starts: np.ndarray
    items: np.ndarray
    weights: np.ndarray  # per entry
    divisors: np.ndarray  # per set, for its weighted sum


@kernel
def combine_pairs(overlap: Overlap, how: int, sets: Sets, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The scores of a list of pairs. Equal `a` should be adjacent."""
    strip = new_strip(overlap)
    lanes = len(strip.totals)
    starts, items = sets.starts, sets.items
    firsts = np.zeros(len(b) + 1, np.int64)
    for pair in range(len(b)):
        firsts[pair + 1] = firsts[pair] + starts[b[pair] + 1] - starts[b[pair]]
    of_b = np.zeros(firsts[-1])  # per item of each b, its best match in a
    weights = np.zeros(lanes)
    scores = np.zeros(len(a))
    run = 0
    while run < len(a):
        end = run + 1
        while end < len(a) and a[end] == a[run]:
            end += 1
        for start in range(starts[a[run]], starts[a[run] + 1], lanes):
            stop = min(start + lanes, starts[a[run] + 1])
            spread(overlap, strip, items, start, stop)
            for lane in range(stop - start):
                weights[lane] = sets.weights[start + lane]
            for pair in range(run, end):
                of_a = zeros(weights)
                shift = firsts[pair] - starts[b[pair]]
                for entry in range(starts[b[pair]], starts[b[pair] + 1]):
                    x = compare(overlap, strip, items[entry])
                    of_a = of_a + x * sets.weights[entry] if how == WEIGHTED else maximum(x, of_a)
                    if how == BEST_MATCH:
                        of_b[shift + entry] = max(of_b[shift + entry], largest(x))
                if how == MAX:
                    scores[pair] = max(scores[pair], largest(of_a))
                else:
                    scores[pair] += total(of_a * load(weights, 0))
            clear(overlap, strip, items, start, stop)
        run = end
    for pair in range(len(a)):
        if how == WEIGHTED:
            scores[pair] /= sets.divisors[a[pair]] * sets.divisors[b[pair]]
        elif how == BEST_MATCH:
            back = 0.0
            for entry in range(firsts[pair], firsts[pair + 1]):
                back += of_b[entry]
            scores[pair] = scores[pair] / sets.divisors[a[pair]] + back / sets.divisors[b[pair]]
    return scores


@inline
def _reduce(
    sets: Sets, start: int, stop: int, table: np.ndarray, at: int, best: bool, tile: np.ndarray
) -> None:
    """A row of `tile` for each set: the largest, or the weighted sum, of its items' vectors in `table`."""
    lanes = BYTES // table.itemsize
    for member in range(start, stop):
        x: Any = zeros(table)
        if best:
            for entry in range(sets.starts[member], sets.starts[member + 1]):
                x = maximum(load(table, at + sets.items[entry] * lanes), x)
        else:
            for entry in range(sets.starts[member], sets.starts[member + 1]):
                x = x + load(table, at + sets.items[entry] * lanes) * sets.weights[entry]
            x = x / sets.divisors[member]
        store(tile, (member - start) * lanes, x)


@kernel
def combine_block(
    overlap: Overlap,
    how: int,
    rows: Sets,
    row_items: np.ndarray,
    columns: Sets,
    column_items: np.ndarray,
    out: np.ndarray,
) -> None:
    """Every row set against every column set; for BEST_MATCH, only the column items' matches.

    The sets hold positions in `row_items` and `column_items`.
    """
    strip = new_strip(overlap)
    lanes, height, width = len(strip.totals), len(rows.divisors), len(columns.divisors)
    flat, stride, count = out.reshape(-1), out.shape[1], len(column_items)
    tile, table = aligned(lanes * lanes, flat), aligned(len(row_items) * lanes, flat)
    matches = aligned((height + lanes) * count, flat)  # [strip of rows][column item][row]
    for start in range(0, count, lanes):
        stop = min(start + lanes, count)
        spread(overlap, strip, column_items, start, stop)
        for position in range(len(row_items)):
            store(table, position * lanes, compare(overlap, strip, row_items[position]))
        clear(overlap, strip, column_items, start, stop)
        for top in range(0, height, lanes):
            _reduce(rows, top, min(top + lanes, height), table, 0, how != WEIGHTED, tile)
            transpose(tile, 0, lanes, matches, top * count + start * lanes, lanes, (lanes, stop - start))
    for top in range(0, height, lanes):
        for left in range(0, width, lanes):
            right = min(left + lanes, width)
            _reduce(columns, left, right, matches, top * count, how == MAX, tile)
            transpose(
                tile, 0, lanes, flat, top * stride + left, stride, (right - left, min(lanes, height - top))
            )
