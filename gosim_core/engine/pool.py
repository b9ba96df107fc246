"""The one thread pool, which every job in the process shares."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from numba import config

from gosim_core.errors import GosimError
from gosim_core.progress import part, report

R = TypeVar("R")

_threads = 1
_pool = ThreadPoolExecutor(1)


def set_threads(count: int) -> None:
    """Use at most `count` threads for a job. The default is GOSIM_THREADS, or else every core."""
    global _threads, _pool
    if count < 1:
        raise GosimError(f"The number of threads must be 1 or more, not {count}.")
    _threads, _pool = count, ThreadPoolExecutor(max(count - 1, 1), "gosim")


def thread_count() -> int:
    return _threads


def run_blocks(work: Callable[[int, int], R], size: int, step: int) -> list[R]:
    """`work(start, stop)` over `size` items in blocks of `step`, with progress; results come in order.

    A job queues only a few blocks ahead, so jobs take turns in the pool. The calling thread does those that
    the pool has not begun, so no job waits behind another.
    """
    spans = [(start, min(start + step, size)) for start in range(0, size, step)]
    alone = _threads == 1 or len(spans) == 1
    queued: list[Future[R]] = []
    results: dict[int, R] = {}
    try:
        for index, span in enumerate(spans):
            if not alone:
                queued += [_pool.submit(work, *ahead) for ahead in spans[len(queued) : index + 2 * _threads]]
            if alone or queued[index].cancel():
                with part(span[0] / size, span[1] / size):
                    results[index] = work(*span)
        ordered = [
            results[index] if index in results else queued[index].result() for index in range(len(spans))
        ]
    finally:
        wait([future for future in queued if not future.cancel()])
    report(1)
    return ordered


set_threads(int(os.environ.get("GOSIM_THREADS") or config.NUMBA_DEFAULT_NUM_THREADS))
if hasattr(os, "register_at_fork"):  # a forked child has none of the pool's threads
    os.register_at_fork(after_in_child=lambda: set_threads(_threads))
