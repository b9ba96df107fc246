"""Visitors' results, within one byte limit for the whole server."""

import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from gosim_core.memo import Memo

T = TypeVar("T")


class ResultCache:
    """A key is a digest of all of a call's inputs, so only a visitor who has those can reach its result."""

    def __init__(self, limit: int) -> None:
        self._owned = Memo(limit)
        self._alive: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()
        self._keys: dict[int, str] = {}

    def get(self, visitor: object, key: str, make: Callable[[], T]) -> T:
        """The result is kept until its visitors have gone, or newer ones need the room."""
        return self._owned.get(visitor, key, lambda: self._shared(key, make))

    def key_of(self, result: object) -> str | None:
        """The key that made `result`, which spares reading it when it is passed on to another call."""
        return self._keys.get(id(result))

    def _shared(self, key: str, make: Callable[[], T]) -> T:
        result = self._alive.get(key)
        if result is None:
            result = make()
            with suppress(TypeError):  # lists and numbers cannot be referred to weakly
                self._alive[key] = result
                if id(result) not in self._keys:
                    self._keys[id(result)] = key
                    weakref.finalize(result, self._keys.pop, id(result), None)
        return result
