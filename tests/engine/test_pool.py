import threading

import pytest

import gosim_core as gosim
from gosim_core.engine import pool


@pytest.fixture(autouse=True)
def three_threads():
    before = pool.thread_count()
    gosim.set_threads(3)
    yield
    gosim.set_threads(before)


def test_blocks_cover_the_work_in_order_and_progress_rises():
    seen = []
    with gosim.watch(lambda fraction, label: seen.append(fraction)):
        spans = pool.run_blocks(lambda start, stop: (start, stop), 1003, 10)
    assert spans == [(start, min(start + 10, 1003)) for start in range(0, 1003, 10)]
    assert seen == sorted(seen)
    assert seen[-1] == 1


def test_a_watcher_cancels_the_rest():
    done = []

    def watcher(fraction, label):
        if fraction > 0.1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), gosim.watch(watcher):
        pool.run_blocks(lambda start, stop: done.append(start), 1000, 1)
    assert 100 <= len(done) < 120


def test_an_error_in_any_block_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        pool.run_blocks(lambda start, stop: 1 / (start - 57), 100, 1)


def test_a_job_finishes_while_another_fills_the_pool():
    release, busy = threading.Event(), threading.Semaphore(0)

    def stuck(start, stop):
        busy.release()
        release.wait()

    other = threading.Thread(target=pool.run_blocks, args=(stuck, 50, 1))
    other.start()
    try:
        assert all(busy.acquire(timeout=30) for _ in range(3))
        assert pool.run_blocks(lambda start, stop: start, 20, 1) == list(range(20))
    finally:
        release.set()
        other.join()
