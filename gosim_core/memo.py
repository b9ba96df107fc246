"""Derived arrays kept in memory, within one byte limit for the whole process."""

import os
import sys
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, ClassVar, TypeVar

import numpy as np

T = TypeVar("T")


def weigh(value: object, seen: set[int] | None = None) -> int:
    """About how many bytes `value` holds, leaving out the objects whose ids are in `seen`."""
    seen = set() if seen is None else seen
    if id(value) in seen or callable(value):
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return value.nbytes
    if hasattr(value, "memory_usage"):  # pandas
        return int(np.sum(value.memory_usage(deep=True)))
    if hasattr(value, "to_plotly_json"):
        return weigh(value.to_plotly_json(), seen)
    if isinstance(value, list | tuple | dict):
        members = list(value.values() if isinstance(value, dict) else value)
        step = len(members) // 64 + 1  # long lists are uniform, so a sample will do
        return sys.getsizeof(value) + step * sum(weigh(member, seen) for member in members[::step])
    if type(value).__module__.startswith("gosim_core") and hasattr(value, "__dict__"):
        return weigh(vars(value), seen)
    return sys.getsizeof(value)


class Memo:
    """Values that belong to an owner: dropped with it, or when least recently used past the limit."""

    shared: ClassVar["Memo"]

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._values: OrderedDict[tuple[int, Hashable], tuple[Any, int, weakref.ref]] = OrderedDict()
        self._lock = threading.RLock()

    def get(self, owner: object, key: Hashable, make: Callable[[], T]) -> T:
        """The value kept for `owner` under `key`. It must not refer to its owner, or that never dies."""
        slot = (id(owner), key)
        with self._lock:
            if slot in self._values:
                self._values.move_to_end(slot)
                return self._values[slot][0]
        value = make()
        size = weigh(value, {id(member) for member in vars(owner).values()})
        with self._lock:
            entry = (value, size, weakref.ref(owner, lambda _: self._drop(slot)))
            value = self._values.setdefault(slot, entry)[0]
            while len(self._values) > 1 and sum(kept[1] for kept in list(self._values.values())) > self.limit:
                self._values.popitem(last=False)
        return value

    def _drop(self, slot: tuple[int, Hashable]) -> None:
        with self._lock:
            self._values.pop(slot, None)


Memo.shared = Memo(int(os.environ.get("GOSIM_MEMORY_MB", 1024)) << 20)
