import itertools
import threading
import weakref

import numpy as np
import pandas as pd
import pytest

from gosim_core.errors import GosimError, InputError
from gosim_core.io.source import Upload
from gosim_core.measures.registry import parse_spec
from gosim_core.progress import report
from gosim_core.server import limits
from gosim_core.server.datasets import Offered, offered_in
from gosim_core.server.digest import digest
from gosim_core.server.job import Cancelled, Job
from gosim_core.server.result_cache import ResultCache


def endless(started):
    while True:
        report(0.5, "half way")
        started.set()


def test_a_job_reports_progress_and_can_be_cancelled():
    started = threading.Event()
    job = Job(lambda: endless(started), patience=600)
    assert started.wait(60)
    assert (job.fraction, job.step, job.wait(0)) == (0.5, "half way", False)
    job.cancel()
    with pytest.raises(Cancelled):
        job.result()


def test_a_job_stops_when_nobody_waits_for_it():
    with pytest.raises(Cancelled):
        Job(lambda: endless(threading.Event()), patience=0.05).result()


def test_a_job_passes_on_its_error():
    with pytest.raises(GosimError, match="Unknown measure"):
        Job(lambda: parse_spec("nothing")).result()


class Owner:
    pass


def test_equal_requests_share_a_result_that_goes_with_its_last_visitor():
    cache, first, second = ResultCache(1 << 20), Owner(), Owner()
    result = weakref.ref(cache.get(first, "key", lambda: np.zeros(3)))
    assert cache.get(second, "key", pytest.fail) is result()
    assert cache.get(second, "other", lambda: [1]) == [1]
    assert (cache.key_of(result()), cache.key_of(np.zeros(3))) == ("key", None)
    del first
    assert result() is not None
    del second
    assert result() is None


def test_results_past_the_byte_limit_are_dropped_oldest_first():
    cache, visitor = ResultCache(2500), Owner()
    results = [weakref.ref(cache.get(visitor, key, lambda: np.zeros(1000, np.uint8))) for key in "abc"]
    assert [result() is not None for result in results] == [False, True, True]


def test_one_changed_cell_changes_the_digest():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"gene": random.integers(9999, size=200_000).astype(str), "score": random.random(200_000)}
    )
    assert digest(frame) == digest(frame.copy())
    for column, value in (("gene", "other"), ("score", 2.0)):
        changed = frame.copy()
        changed.loc[random.integers(len(frame)), column] = value
        assert digest(changed) != digest(frame)
        assert digest(changed[column].to_numpy()) != digest(frame[column].to_numpy())


def test_different_arguments_have_different_digests(example):
    values = [
        *(1, 1.0, True, "1", b"1", None, [1], (1,), [[1]], {"1": 1}, ["a", "b"], ["ab"], [["a"], "b"]),
        *(np.zeros(4), np.zeros((2, 2)), np.zeros(4, np.int64)),
        *(pd.DataFrame({"a": [1]}), pd.DataFrame({"b": [1]}), pd.DataFrame({"a": [1]}, ["x"])),
        *(Upload("a", b"1"), Upload("a", b"2"), Upload("b", b"1")),
        *(parse_spec("hvsm"), parse_spec("hvsm:w_parent=0.4"), parse_spec("vsm")),
        *(example, example.filtered(exclude_evidence="IEA"), endless, report, len),
    ]
    for first, second in itertools.combinations(values, 2):
        assert digest(first) != digest(second), (first, second)


def test_a_value_that_cannot_be_read_is_no_key():
    with pytest.raises(TypeError, match="cache key"):
        digest([object()])


def test_limits_name_the_size_and_can_be_set(monkeypatch):
    assert limits.excess(pairs=10_000_000, cells=20_000**2) is None
    assert "10,000,001" in limits.excess(pairs=10_000_001)
    assert "1,525 MB" in limits.excess(result_bytes=4 * 20_000**2)
    monkeypatch.setenv("GOSIM_MAX_CELLS", "100")
    assert "limit is 100." in limits.excess(cells=101)
    monkeypatch.setenv("GOSIM_MAX_CELLS", "many")
    with pytest.raises(GosimError, match="GOSIM_MAX_CELLS"):
        limits.excess()


def test_a_folder_offers_its_files_and_sub_folders(tmp_path):
    names = [
        "go.obo",
        "mouse.gaf.gz",
        "README.md",
        ".hidden",
        "old/go.obo.gz",
        "old/a.gaf",
        "two/a.gaf",
        "two/b.gaf",
    ]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert offered_in(tmp_path) == {
        "mouse.gaf.gz": Offered(tmp_path / "go.obo", (tmp_path / "mouse.gaf.gz",)),
        "old": Offered(tmp_path / "old/go.obo.gz", (tmp_path / "old/a.gaf",)),
        "two": Offered(tmp_path / "go.obo", (tmp_path / "two/a.gaf", tmp_path / "two/b.gaf")),
    }
    (tmp_path / "slim.obo").touch()
    with pytest.raises(InputError, match="several ontologies"):
        offered_in(tmp_path)
    with pytest.raises(InputError, match="no such folder"):
        offered_in(tmp_path / "absent")
