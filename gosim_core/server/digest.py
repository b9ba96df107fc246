"""Cache keys that depend on every byte of a call's arguments. Streamlit's own only sample large ones."""

import dataclasses
import functools
import hashlib
import inspect
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from pathlib import Path

import numpy as np
import pandas as pd

from gosim_core.io.source import Upload
from gosim_core.measures.spec import Spec
from gosim_core.model.dataset import Dataset

_PLAIN = (str, int, float, bool, type(None))


def digest(value: object, known: Callable[[object], str | None] = lambda value: None) -> str:
    """Equal for equal values. `known` may give an object's digest, to spare reading it."""
    hasher = hashlib.sha256()
    for piece in _pieces(value, known):
        content = piece if isinstance(piece, bytes) else repr(piece).encode(errors="backslashreplace")
        hasher.update(len(content).to_bytes(8))
        hasher.update(content)
    return hasher.hexdigest()


def _pieces(value: object, known: Callable[[object], str | None]) -> Iterator[object]:
    yield type(value).__qualname__
    if isinstance(value, (*_PLAIN, bytes, range, Enum, Spec, np.generic)):
        yield value
    elif isinstance(value, Dataset):
        yield value.digest
    elif isinstance(value, Upload):
        yield from (value.name, value.sha256)
    elif name := known(value):
        yield name
    elif isinstance(value, np.ndarray) and value.dtype != object:
        yield from (value.dtype, value.shape, value.tobytes())
    elif isinstance(value, pd.Series | pd.Index):
        yield from (value.name, value.dtype, pd.util.hash_pandas_object(value).to_numpy().tobytes())
    elif isinstance(value, list | tuple) and all(type(member) in _PLAIN for member in value):
        yield value
    else:
        members = _members(value)
        yield len(members)
        for member in members:
            yield from _pieces(member, known)


def _members(value: object) -> list[object]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, set | frozenset):
        return [*sorted(value, key=repr)]
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, np.ndarray):
        return [value.shape, value.ravel().tolist()]
    if isinstance(value, pd.DataFrame):
        return [value.attrs, value.columns, value.index, pd.util.hash_pandas_object(value).to_numpy()]
    if isinstance(value, Path):
        return [str(value), *((value.stat().st_size, value.stat().st_mtime_ns) if value.exists() else ())]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if inspect.ismethod(value):
        return [value.__func__, value.__self__]
    if inspect.isfunction(value):
        return [value.__code__.co_filename, value.__code__.co_firstlineno, value.__qualname__]
    if inspect.isclass(value) or inspect.isbuiltin(value):
        return [value.__module__, value.__qualname__]
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    raise TypeError(f"A {type(value).__name__} cannot be part of a cache key.")
