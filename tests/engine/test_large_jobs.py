import os
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import gosim_core as gosim
from gosim_core.engine import bands


@pytest.fixture
def genes(example, monkeypatch):
    monkeypatch.setattr(bands, "BAND_CELLS", 6000)
    return [*example.genes.names[::65], "nobody"]


def listed(matrix):
    table = pd.DataFrame(matrix).rename_axis(index="gene_a", columns="gene_b").stack().dropna()
    return table.rename("score").reset_index().query("gene_a != gene_b")


@pytest.mark.parametrize("measure", ["lin", "hvsm", "tversky:alpha=0.2"])
def test_bands_make_the_same_matrix(example, genes, tmp_path, measure):
    missing = gosim.save_matrix(example, genes, measure, tmp_path / "m.npy", aspect="BP")
    whole = gosim.matrix(example, genes, measure, aspect="BP")
    np.testing.assert_allclose(np.load(tmp_path / "m.npy"), whole, rtol=1e-6)
    assert (tmp_path / "m.rows.txt").read_text().split() == genes
    assert missing == whole.provenance["missing"]


@pytest.mark.parametrize(("k", "threshold"), [(1, None), (7, None), (7, 0.3), (10_000, None)])
def test_top_k_keeps_each_genes_best_and_the_first_of_equals(example, genes, tmp_path, k, threshold):
    gosim.save_matrix(
        example, genes, "jaccard", tmp_path / "t.parquet", aspect="CC", top_k=k, threshold=threshold
    )
    pairs = listed(gosim.matrix(example, genes, "jaccard", aspect="CC"))
    ordered = pairs[pairs["score"] >= np.float32(threshold or 0)].sort_values(
        "score", ascending=False, kind="stable"
    )
    expected = (
        ordered.groupby("gene_a")
        .head(k)
        .sort_values("gene_a", key=lambda names: names.map(genes.index), kind="stable")
    )
    assert pd.read_parquet(tmp_path / "t.parquet").to_numpy().tolist() == expected.to_numpy().tolist()


@pytest.mark.parametrize("measure", ["dice", "tversky:alpha=0"])
def test_a_threshold_lists_each_pair_once_unless_order_matters(example, genes, tmp_path, measure):
    gosim.save_matrix(example, genes, measure, tmp_path / "t.parquet", aspect="CC", threshold=0.5)
    expected = listed(gosim.matrix(example, genes, measure, aspect="CC")).query("score >= 0.5")
    if measure == "dice":
        expected = expected[expected["gene_a"].map(genes.index) < expected["gene_b"].map(genes.index)]
    assert len(expected) > 100
    assert pd.read_parquet(tmp_path / "t.parquet").to_numpy().tolist() == expected.to_numpy().tolist()


@pytest.mark.parametrize("name", ["m.npy", "m.tsv", "m.parquet"])
def test_an_interrupted_run_leaves_no_file(example, genes, tmp_path, name):
    def interrupt(fraction, label):
        if fraction > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), gosim.watch(interrupt):
        gosim.save_matrix(example, genes, "lin", tmp_path / name, aspect="BP")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory as Linux reports it")
@pytest.mark.parametrize("measure", ["lin", "hvsm"])
def test_a_whole_proteome_streams_in_bounded_memory(tmp_path, measure):
    script = (
        "from gosim_core.cli.main import main\ntry: main()\nfinally: print(open('/proc/self/status').read())"
    )
    command = [sys.executable, "-c", script, "matrix", "-m", measure, "-o", tmp_path / "m.npy"]
    status = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert int(status.split("VmHWM:")[1].split()[0]) < 1.5 * 2**20
    scores = np.load(tmp_path / "m.npy", mmap_mode="r")
    assert len(scores) > 17_000
    np.testing.assert_allclose(scores[-50:, :50], scores[:50, -50:].T, rtol=1e-5)
    (tmp_path / "m.npy").unlink()


def test_a_cluster_gives_the_same_result_when_a_worker_is_killed(example, genes, tmp_path):
    distributed = pytest.importorskip("distributed")
    gosim.save_matrix(example, genes, "lin", tmp_path / "here.npy", aspect="BP")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_midway(fraction, label):
            if fraction > 0.3 and victims:
                os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

        with gosim.watch(kill_midway):
            gosim.save_matrix(example, genes, "lin", tmp_path / "there.npy", aspect="BP", client=client)
        by_address = gosim.matrix(example, genes, "lin", aspect="BP", client=cluster.scheduler_address)
    assert not victims
    assert (tmp_path / "there.npy").read_bytes() == (tmp_path / "here.npy").read_bytes()
    np.testing.assert_array_equal(by_address, np.load(tmp_path / "here.npy"))
