"""Progress and cancelling, for every long job, without a callback in each signature."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
Watcher = Callable[[float, str], None]

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=lambda fraction, label: None)


@contextmanager
def watch(watcher: Watcher) -> Iterator[None]:
    """Call `watcher(fraction, label)`, on this thread, as work in the block advances.

    An exception raised by the watcher cancels the work.
    """
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def report(fraction: float, label: str = "") -> None:
    _watcher.get()(min(fraction, 1.0), label)


def part(start: float, stop: float, label: str = "") -> AbstractContextManager[None]:
    """Map the progress of the work in the block onto `start`..`stop` of the enclosing job."""
    outer = _watcher.get()
    outer(start, label)
    return watch(lambda fraction, inner: outer(start + fraction * (stop - start), label or inner))


def each(items: Sequence[T], work: Callable[[T], R], label: str = "") -> list[R]:
    """`work(item)` for every item, each counted as an equal part of the job."""
    results = []
    for done, item in enumerate(items):
        with part(done / len(items), (done + 1) / len(items), label):
            results.append(work(item))
    return results
