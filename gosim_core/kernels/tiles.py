"""Transposing, in tiles small enough to stay in the cache."""

import numpy as np

from gosim_core.jit import inline, kernel
from gosim_core.kernels.lanes import transpose_eight

_TILE = 64


@inline
def transpose(
    source: np.ndarray,
    at: int,
    stride: int,
    target: np.ndarray,
    to: int,
    target_stride: int,
    shape: tuple[int, int],
) -> None:
    """Copy a rectangle of `shape` between flat arrays, rows to columns."""
    height, width = shape
    for column in range(0, width - 7, 8):
        for row in range(0, height - 7, 8):
            here, there = at + row * stride + column, to + column * target_stride + row
            transpose_eight(source, here, stride, target, there, target_stride)
    if (height | width) & 7:
        for row in range(height):
            for column in range(width & ~7 if row < height & ~7 else 0, width):
                target[to + column * target_stride + row] = source[at + row * stride + column]


@kernel
def mirror(square: np.ndarray, start: int, stop: int, add: bool) -> None:
    """Make rows `start`..`stop` agree with their columns: copy the lower triangle, or add the two."""
    size, flat = len(square), square.reshape(-1)
    tile = np.empty(_TILE * _TILE, square.dtype)
    for left in range(0, stop, _TILE):
        for top in range(start, stop, _TILE):
            height, width = min(_TILE, stop - top), min(_TILE, stop - left)
            lower, upper = top * size + left, left * size + top
            if left + width > top:  # the tile meets the diagonal
                for row in range(top, top + height):
                    for column in range(left, min(left + width, row + 1)):
                        if add:
                            square[row, column] += square[column, row]
                        square[column, row] = square[row, column]
                continue
            if add:
                transpose(flat, upper, size, tile, 0, _TILE, (width, height))
                for row in range(height):
                    cells, other = flat[lower + row * size :], tile[row * _TILE :]
                    for column in range(width):
                        cells[column] += other[column]
            transpose(flat, lower, size, flat, upper, size, (height, width))


@kernel
def add_transposed(source: np.ndarray, target: np.ndarray, left: int) -> None:
    """Add `source`, transposed, to the columns of `target` from `left` on."""
    for first in range(0, len(source), _TILE):
        for row in range(len(target)):
            for column in range(first, min(first + _TILE, len(source))):
                target[row, left + column] += source[column, row]
