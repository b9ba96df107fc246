"""A small job on the dashboard while another visitor scores a whole proteome."""

import itertools
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np

import gosim_core as gosim
from benchmarks.dashboard.process import serving
from benchmarks.dashboard.visitor import Visitor
from benchmarks.harness import Row
from gosim_core.measures.registry import MEASURES
from gosim_core.model.dataset import Dataset

PAIRS = 1000
REPEATS = 15


def random_pairs(data: Dataset, count: int, seed: int) -> bytes:
    names = data.genes.names
    drawn = np.random.default_rng(seed).integers(len(names), size=(count, 2))
    return "".join(f"{names[a]}\t{names[b]}\n" for a, b in drawn).encode()


def uploading(url: str) -> Visitor:
    """A visitor on the Score page, about to upload pairs."""
    visitor = Visitor(url, "score")
    visitor.choose("score.pairs.from", "Upload")
    visitor.run()
    return visitor


def start_whole_proteome(url: str, measure: str) -> Visitor:
    """A visitor whose job has begun to show its progress."""
    visitor = Visitor(url, "score")
    visitor.select("score.view", "Whole proteome")
    visitor.run()
    visitor.select("score.proteome_measure", MEASURES[measure].title)
    visitor.run()
    visitor.click("score.start")
    visitor.run(until="progress")
    return visitor


def run() -> Iterator[Row]:
    data, seeds = gosim.load(), itertools.count()

    def small_job() -> float:
        pairs = random_pairs(data, PAIRS, next(seeds))
        start = time.perf_counter()
        visitor.upload("score.pairs.file", "pairs.tsv", pairs)
        visitor.run()
        return time.perf_counter() - start

    with serving() as server, ThreadPoolExecutor(1) as background:
        with closing(Visitor(server.url)) as first:
            first.wait_until_prepared()
        with closing(uploading(server.url)) as visitor:
            idle = statistics.median(small_job() for _ in range(REPEATS))
            for measure in ("hvsm", "lin", "spgk"):
                with closing(start_whole_proteome(server.url, measure)) as other:
                    large_job = background.submit(other.read)
                    times = [small_job()]
                    while not large_job.done() and len(times) < REPEATS:
                        times.append(small_job())
                    large_job.result()
                work = f"Upload and score {PAIRS:,} pairs beside a whole-proteome {measure} job"
                yield Row(work, statistics.median(times), "on an idle server", idle, 1 / 3)
