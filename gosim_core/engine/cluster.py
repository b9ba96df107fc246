"""Bands of a matrix on a Dask cluster. Dask does the scheduling, and redoes the work of a lost worker."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, TypeVar

from gosim_core.errors import GosimError

R = TypeVar("R")


def on_cluster(
    client: Any, work: Callable[..., R], job: Any, spans: Sequence[tuple[int, int]]
) -> Iterator[R]:
    """`work(job, *span)` for each span, in order. `client` is a Dask client or a scheduler's address."""
    try:
        import dask
        from distributed import Client
    except ImportError:
        raise GosimError("Running on a cluster needs Dask. Install gosim with its dask extra.") from None

    with ExitStack() as stack:
        if isinstance(client, str):
            try:
                client = stack.enter_context(Client(client, set_as_default=False, timeout=10))
            except (OSError, ValueError) as error:
                raise GosimError(f"No Dask scheduler answers at {client}: {error}") from None
        # As a task rather than scattered data, the job stays with the scheduler and outlives any worker.
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "2GB"}):
            shared = client.submit(_itself, job, pure=False)
        ahead = 2 * max(sum(client.nthreads().values()), 1)
        running: deque[Any] = deque()
        stack.callback(lambda: client.cancel([shared, *running]))
        for number, span in enumerate(spans):
            running.append(client.submit(work, shared, *span, pure=False, priority=-number))
            if len(running) > ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _itself(job: R) -> R:
    return job
