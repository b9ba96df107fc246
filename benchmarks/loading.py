"""Loading the full human files, beside GO3. Each load is timed inside a new process."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Row, human_files

_TIMED = """
import sys, time
{imports}
files = sys.argv[1:]
{before}
start = time.perf_counter()
{work}
print(time.perf_counter() - start)
"""
_LOAD = "from gosim_core.loading import load"
_READERS = "from gosim_core.io import annotations, obo; from pathlib import Path"
_READ_GAF = "annotations.read_annotations([Path(files[1])])"


def _seconds(
    imports: str, work: str, *files: Path, before: str = "", cache: str = "", repeats: int = 3
) -> float:
    """The shortest time. Without a `cache` folder, each run starts with an empty one."""
    command = [
        sys.executable,
        "-c",
        _TIMED.format(imports=imports, before=before, work=work),
        *map(str, files),
    ]
    times = []
    for _ in range(repeats):
        with TemporaryDirectory() as empty:
            environment = {**os.environ, "GOSIM_CACHE_DIR": cache or empty}
            times.append(float(subprocess.check_output(command, env=environment)))
    return min(times)


def _write_ten_species(gaf: Path, target: Path) -> None:
    """The same rows under ten sets of gene ids, so that none is a mere repeat."""
    content = gaf.read_bytes()
    with target.open("wb") as stream:
        for copy in range(10):
            stream.write(content.replace(b"UniProtKB\t", b"UniProtKB\t%d" % copy if copy else b"UniProtKB\t"))


def run() -> Iterator[Row]:
    obo, gaf = human_files()
    terms = "go3.load_go_terms(files[0])"
    go3_load = _seconds("import go3", f"{terms}; go3.build_term_counter(go3.load_gaf(files[1]))", obo, gaf)
    go3_gaf = _seconds("import go3", "go3.load_gaf(files[1])", obo, gaf, before=terms)
    yield Row(
        "First load, human OBO and GAF", _seconds(_LOAD, "load(*files)", obo, gaf), "GO3", go3_load, 1 / 1.5
    )
    with TemporaryDirectory() as folder:
        warm = _seconds(_LOAD, "load(*files)", obo, gaf, cache=folder, repeats=4)
        yield Row("Second load, from the cache", warm, "GO3", go3_load, 10)
        once = _seconds(_READERS, _READ_GAF, obo, gaf)
        yield Row("Reading the human GAF", once, "GO3", go3_gaf, 2)
        large = Path(folder, "large.gaf")
        _write_ten_species(gaf, large)
        # Medians of alternate runs: the best of a few short runs catches quiet spells that no long run can.
        rounds = [
            [_seconds(_READERS, _READ_GAF, obo, file, repeats=1) for file in (gaf, large)] for _ in range(5)
        ]
        once, tenfold = map(statistics.median, zip(*rounds, strict=True))
        yield Row("Reading a GAF ten times as large", tenfold, "the human GAF", once, 1 / 12)
