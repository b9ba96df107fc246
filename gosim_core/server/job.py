"""A call that runs on its own thread for as long as somebody waits for it."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import ClassVar, Generic, TypeVar

from gosim_core.progress import watch

T = TypeVar("T")

PATIENCE = 3.0  # seconds without a waiter; a page that reruns is back well within them


class Cancelled(BaseException):
    """Raised inside the work. Not an Exception, so that no library's handler swallows it."""


class Job(Generic[T]):
    last_awaited: ClassVar[float] = -math.inf  # when anybody last waited for any job

    def __init__(self, work: Callable[[], T], patience: float = PATIENCE) -> None:
        self.fraction = 0.0
        self.step = ""
        self.started = self._wanted = time.monotonic()
        self._patience = patience
        self._cancelled = False
        self._outcome: Future[T] = Future()
        threading.Thread(target=self._run, args=(work,), name="gosim job", daemon=True).start()

    def wait(self, seconds: float) -> bool:
        """Whether the job has ended within `seconds`. Each call keeps it alive."""
        self._wanted = Job.last_awaited = time.monotonic() + seconds
        return bool(wait([self._outcome], seconds).done)

    def result(self) -> T:
        """What the work returned; raises what it raised."""
        return self._outcome.result()

    def cancel(self) -> None:
        """Stop at the work's next report of progress."""
        self._cancelled = True

    def _advance(self, fraction: float, step: str) -> None:
        if self._cancelled or time.monotonic() - self._wanted > self._patience:
            raise Cancelled
        self.fraction, self.step = fraction, step

    def _run(self, work: Callable[[], T]) -> None:
        try:
            with watch(self._advance):
                self._outcome.set_result(work())
        except Cancelled:
            self._outcome.set_exception(Cancelled())  # without the traceback, which holds the work's arrays
        except BaseException as error:
            self._outcome.set_exception(error)
