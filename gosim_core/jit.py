"""The one way kernels are compiled."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba

_PACKAGE = Path(__file__).parent


@cache
def _shared_code() -> str:
    """A checksum of the compiled code that other files' kernels build on."""
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sorted(_PACKAGE.glob('kernels/*.py'))))):08x}"


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first call, without the GIL, and keep the machine code on disk.

    A kernel may call those of its own file and of `gosim_core.kernels`. numba notices edits only to its own
    file, so the name it is stored under carries a checksum of the others.
    """
    if b"gosim_core.kernels" in Path(function.__code__.co_filename).read_bytes():
        function.__qualname__ += _shared_code()
    try:
        return numba.njit(function, nogil=True, error_model="numpy", cache=True)
    except RuntimeError:  # neither the install nor the home folder is writable
        return numba.njit(function, nogil=True, error_model="numpy")


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    """A helper that is pasted into the kernels that call it. It counts no references, so cannot allocate."""
    return numba.njit(function, error_model="numpy", forceinline=True, _nrt=False, no_cpython_wrapper=True)
