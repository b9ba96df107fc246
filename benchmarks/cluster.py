"""What Dask costs: two one-core workers on this machine, beside two threads in one process."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from distributed import Client, LocalCluster

import gosim_core as gosim
from benchmarks.harness import Row, best_of, human_files
from gosim_core.engine.pool import thread_count


def run() -> Iterator[Row]:
    data, threads = gosim.load(*human_files()), thread_count()
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client, TemporaryDirectory() as folder:
        client.run(gosim.set_threads, 1)
        gosim.set_threads(2)
        for genes, measure in (
            (data.genes.names[:100], "lin"),
            (None, "lin"),
            (None, "hvsm"),
            (None, "spgk"),
        ):
            job = partial(
                gosim.save_matrix, data, genes, measure, Path(folder, "best.parquet"), aspect="BP", top_k=20
            )
            work = f"Top 20 of {'100' if genes else 'all'} genes, `{measure}`, on Dask"
            yield Row(work, best_of(partial(job, client=client), 2), "one process", best_of(job, 2))
    gosim.set_threads(threads)
