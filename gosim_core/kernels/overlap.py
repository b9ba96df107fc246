"""Scores of items by the features they share: terms by their ancestors, or genes by their terms.

A vector's worth of items is spread into a dense table with one lane each. Every other item then meets them
all in one pass over its own features.
"""

from typing import Any, NamedTuple

import numpy as np

from gosim_core.jit import inline, kernel
from gosim_core.kernels.lanes import BYTES, load, maximum, store, unequal, zeros
from gosim_core.model.arrays import Rows

# How the two values of each shared feature make x: the largest sum, the sum of sums, or the sum of products.
BEST, SUM, DOT = range(3)


class Formula(NamedTuple):
    """score = (above * x + constant) / (offset + row total + column total + below * x)"""

    above: float = 1.0
    constant: float = 0.0
    below: float = 0.0
    offset: float = 0.0


class Overlap(NamedTuple):
    starts: np.ndarray
    features: np.ndarray
    values: np.ndarray  # none is negative
    tags: np.ndarray  # BEST passes over a feature that both items hold under the same positive tag
    mode: int
    row_totals: np.ndarray
    column_totals: np.ndarray
    formula: Formula
    lookup: np.ndarray  # if not empty, x is first replaced by lookup[x]
    feature_count: int
    longest: int

    @classmethod
    def of(
        cls,
        features: Rows,
        values: np.ndarray,
        mode: int,
        *,
        totals: np.ndarray | None = None,
        column_totals: np.ndarray | None = None,
        formula: Formula = Formula(),  # noqa: B008
        tags: Any = (),
        lookup: Any = (),
    ) -> "Overlap":
        """Without `totals` the score is x itself."""
        totals = np.full(len(features.sizes), 0.5) if totals is None else totals
        return cls(
            *features.unsigned(),
            np.asarray(values, float),
            np.asarray(tags, float),
            mode,
            np.asarray(totals, float),
            np.asarray(totals if column_totals is None else column_totals, float),
            Formula(*map(float, formula)),
            np.asarray(lookup, float),
            int(features.items.max(initial=0)) + 1,
            int(features.sizes.max(initial=0)),
        )

    def single(self) -> "Overlap":
        """In single precision, which has twice the lanes."""
        names = "values", "tags", "row_totals", "column_totals", "lookup"
        changes: dict[str, Any] = {name: getattr(self, name).astype(np.float32) for name in names}
        return self._replace(**changes)


class Strip(NamedTuple):
    """The items that are spread out now."""

    slots: np.ndarray  # per feature, where its vector starts; 0 is the vector of a feature that none holds
    values: np.ndarray
    tags: np.ndarray
    totals: np.ndarray
    spare: np.ndarray


@kernel
def new_strip(overlap: Overlap) -> Strip:
    kind, lanes = overlap.values.dtype, BYTES // overlap.values.itemsize
    size = (min(overlap.feature_count, lanes * overlap.longest) + 1) * lanes
    values, tags = (
        aligned(size, overlap.values),
        aligned(size if len(overlap.tags) else lanes, overlap.values),
    )
    values[:lanes] = 0 if overlap.mode == DOT else -np.inf
    tags[:lanes] = 0
    return Strip(
        np.zeros(overlap.feature_count, np.uint32), values, tags, np.empty(lanes, kind), np.empty(lanes, kind)
    )


@kernel
def aligned(size: int, like: np.ndarray) -> np.ndarray:
    """An empty array whose vectors never straddle a cache line."""
    room = np.empty(size + 64, like.dtype)
    skip = -np.int64(room.ctypes.data) % 64 // like.itemsize
    return room[skip : skip + size]


@inline
def spread(overlap: Overlap, strip: Strip, items: np.ndarray, start: int, stop: int) -> None:
    """Put `items[start:stop]` in the lanes of an empty strip. Unused lanes score 0."""
    lanes, tagged = len(strip.totals), len(overlap.tags) > 0
    used = 0
    store(strip.totals, 0, np.inf)
    for lane in range(stop - start):
        item = items[start + lane]
        strip.totals[lane] = overlap.column_totals[item]
        for entry in range(overlap.starts[item], overlap.starts[item + 1]):
            feature = overlap.features[entry]
            if not strip.slots[feature]:
                used += lanes
                strip.slots[feature] = used
                store(strip.values, used, load(strip.values, 0))
                if tagged:
                    store(strip.tags, used, 0)
            strip.values[strip.slots[feature] + lane] = overlap.values[entry]
            if tagged:
                strip.tags[strip.slots[feature] + lane] = overlap.tags[entry]


@inline
def clear(overlap: Overlap, strip: Strip, items: np.ndarray, start: int, stop: int) -> None:
    for position in range(start, stop):
        for entry in range(overlap.starts[items[position]], overlap.starts[items[position] + 1]):
            strip.slots[overlap.features[entry]] = 0


@inline
def compare(overlap: Overlap, strip: Strip, item: int) -> Any:
    """The item's score against each lane of the strip."""
    first, last = overlap.starts[item], overlap.starts[item + 1]
    features, values, slots = overlap.features, overlap.values, strip.slots
    x = zeros(values)
    if overlap.mode == DOT:
        for entry in range(first, last):
            x = x + load(strip.values, slots[features[entry]]) * values[entry]
    elif overlap.mode == SUM:
        for entry in range(first, last):
            x = x + maximum(load(strip.values, slots[features[entry]]) + values[entry], 0)
    elif len(overlap.tags):
        for entry in range(first, last):
            slot, tag = slots[features[entry]], overlap.tags[entry]
            both = maximum(load(strip.values, slot) + values[entry], 0)
            x = maximum(both * unequal(load(strip.tags, slot), tag if tag else -1), x)
    else:
        for entry in range(first, last):
            x = maximum(load(strip.values, slots[features[entry]]) + values[entry], x)
    if len(overlap.lookup):
        store(strip.spare, 0, x)
        for lane in range(len(strip.spare)):
            strip.spare[lane] = overlap.lookup[np.uint32(strip.spare[lane])]
        x = load(strip.spare, 0)
    return _finish(overlap.formula, x, load(strip.totals, 0) + overlap.row_totals[item])


@inline
def _finish(formula: Formula, x: Any, totals: Any) -> Any:
    return (x * formula.above + formula.constant) / (x * formula.below + totals + formula.offset)


@kernel
def fill_table(overlap: Overlap, rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    """Score every row item against every column item, into the first columns of `out`."""
    strip = new_strip(overlap)
    lanes, stride = len(strip.totals), out.shape[1]
    for start in range(0, len(columns), lanes):
        stop = min(start + lanes, len(columns))
        spread(overlap, strip, columns, start, stop)
        for row in range(len(rows)):
            scores = compare(overlap, strip, rows[row])
            if stop - start == lanes:
                store(out, row * stride + start, scores)
            else:
                store(strip.spare, 0, scores)
                for column in range(start, stop):
                    out[row, column] = strip.spare[column - start]
        clear(overlap, strip, columns, start, stop)


@kernel
def score_listed(overlap: Overlap, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The scores of a list of pairs in mode DOT or, without tags, BEST. Equal `a` should be adjacent."""
    features, values, starts = overlap.features, overlap.values, overlap.starts
    absent = 0.0 if overlap.mode == DOT else -np.inf
    held = np.full(overlap.feature_count, absent)
    scores = np.empty(len(a))
    for pair in range(len(a)):
        if pair == 0 or a[pair] != a[pair - 1]:
            for entry in range(starts[a[pair]], starts[a[pair] + 1]):
                held[features[entry]] = values[entry]
        x = 0.0
        for entry in range(starts[b[pair]], starts[b[pair] + 1]):
            mine, theirs = held[features[entry]], values[entry]
            x = x + mine * theirs if overlap.mode == DOT else max(x, mine + theirs)
        scores[pair] = _finish(
            overlap.formula, x, overlap.row_totals[a[pair]] + overlap.column_totals[b[pair]]
        )
        if pair + 1 < len(a) and a[pair + 1] != a[pair]:
            for entry in range(starts[a[pair]], starts[a[pair] + 1]):
                held[features[entry]] = absent
    return scores
