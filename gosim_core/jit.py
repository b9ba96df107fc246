"""The one way kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first call, without the GIL, and keep the machine code on disk.

    numba misses edits to a compiled helper in another file, so a kernel calls only its own file's kernels.
    """
    try:
        return numba.njit(function, nogil=True, error_model="numpy", cache=True)
    except RuntimeError:  # neither the install nor the home folder is writable
        return numba.njit(function, nogil=True, error_model="numpy")


def inline(function: F) -> F:
    """A helper that is pasted into the kernels that call it, which spares array reference counting."""
    return numba.njit(function, error_model="numpy", inline="always")
