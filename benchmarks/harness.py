"""What every benchmark shares: timing, the result row and the real data."""

import gzip
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gosim_core.io.example import EXAMPLE_ANNOTATIONS, EXAMPLE_ONTOLOGY

REFERENCE_DIR = os.environ.get("GOSIM_REFERENCE_DIR")
_scratch = TemporaryDirectory(prefix="gosim-bench-")


class NoReference(Exception):
    pass


@dataclass(frozen=True)
class Row:
    work: str
    ours: float  # seconds
    baseline_name: str
    baseline: float  # seconds
    target: float | None = None  # the least ratio aimed at

    @property
    def ratio(self) -> float:
        return self.baseline / self.ours


def best_of(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of several runs, in seconds. The first run is also the warm-up."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def reference() -> Path:
    if not REFERENCE_DIR:
        raise NoReference("This needs GOSIM_REFERENCE_DIR; docs/speed.md lists the files.")
    return Path(REFERENCE_DIR)


@cache
def human_files() -> tuple[Path, Path]:
    """The full human files, or else the example's, decompressed as GO3 needs them."""
    obo, gaf = (Path(_scratch.name, name) for name in ("go.obo", "goa_human.gaf"))
    for path, example in ((obo, EXAMPLE_ONTOLOGY), (gaf, EXAMPLE_ANNOTATIONS)):
        source = reference() / f"data/human-2019/{path.name}.gz" if REFERENCE_DIR else example
        path.write_bytes(gzip.decompress(source.read_bytes()))
    return obo, gaf


def go3_counter(obo: Path, gaf: Path) -> Any:
    """Load the files into GO3, which holds one dataset at a time, and return its term counter."""
    import go3

    go3.load_go_terms(str(obo))
    return go3.build_term_counter(go3.load_gaf(str(gaf)))
