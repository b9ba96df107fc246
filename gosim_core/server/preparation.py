"""Gets the libraries, the example and the compiled kernels ready while the first page is already showing."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

import gosim_core as gosim
from gosim_core.server.job import Job

if TYPE_CHECKING:
    from gosim_core.model.dataset import Dataset

_LIBRARIES = (
    "pandas",
    "pyarrow.compute",
    "scipy.sparse",
    "numba",
    "gosim_core.measures.registry",
    "gosim_core.engine.calls.score",
)
_HEAD_START = 3.0  # seconds that the first page may have the interpreter to itself
_PAUSE = 1.5  # seconds after a visitor's job: there is one compiler, and what they ask for goes first
_example_lock = threading.Lock()
_load_once = cache(lambda: gosim.load())


def example() -> "Dataset":
    with _example_lock:
        return _load_once()


class Preparation:
    def __init__(self) -> None:
        self.doing = ""  # empty when nothing is being prepared
        self.loading = False  # the libraries and the example, which every page but the first needs
        self._wanted = threading.Event()
        self._loaded = threading.Event()

    def start(self) -> threading.Thread:
        self.doing, self.loading = "loading the numerical libraries", True
        thread = threading.Thread(target=self._run, name="gosim preparation", daemon=True)
        thread.start()
        return thread

    def hurry(self) -> None:
        """A page has been drawn, or needs the libraries."""
        self._wanted.set()

    def wait_until_loaded(self) -> None:
        """Two threads that import one library at once can each find it half made."""
        if self.loading:
            self.hurry()
            self._loaded.wait()

    def _run(self) -> None:
        self._wanted.wait(_HEAD_START)
        try:
            try:
                for library in _LIBRARIES:
                    import_module(library)
                self.doing = "reading the example's ontology and annotations"
                example()
            finally:
                self.loading = False
                self._loaded.set()
            for self.doing, step in _steps():
                while time.monotonic() < Job.last_awaited + _PAUSE:
                    time.sleep(0.1)
                step()
        except Exception:  # the page that needs this step will meet the same error and report it
            logging.getLogger(__name__).exception("Stopped preparing while %s", self.doing)
        finally:
            self.doing = ""


def _steps() -> Iterator[tuple[str, Callable[[], object]]]:
    """Tiny jobs in the smallest aspect, in the order in which visitors are likely to need their kernels."""
    from gosim_core.measures.registry import MEASURES

    data, genes = example(), ["TP53", "MDM2", "BRCA1", "BARD1"]
    pairs = [
        (genes[0], genes[1], 1),
        (genes[2], genes[3], 1),
        (genes[0], genes[2], 0),
        (genes[1], genes[3], 0),
    ]
    for name, measure in list(MEASURES.items()):
        yield f"compiling {measure.title}", partial(gosim.score, data, [genes[:2]], name, aspect="CC")
        if name == "hvsm":
            yield "loading the plotting library", lambda: gosim.score(data, [genes[:2]], aspect="CC").plot()
            yield "compiling the grid search", partial(gosim.grid_search, data, pairs, name, aspect="CC")
    for name, measure in list(MEASURES.items()):
        yield (
            f"compiling {measure.title} for gene lists",
            partial(gosim.matrix, data, genes * 4, name, aspect="CC"),
        )


PREPARATION = Preparation()
