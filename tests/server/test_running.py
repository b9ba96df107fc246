"""A real server, and visitors who speak its protocol."""

import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from benchmarks.dashboard.process import GOSIM, PATIENCE, serving
from benchmarks.dashboard.visitor import Visitor
from benchmarks.server import random_pairs, start_whole_proteome, uploading

RESULTS_MB = 32
WITH_AN_ENDLESS_JOB = """
import time, gosim_core
from gosim_core.cli.main import main
from gosim_core.progress import report

def endless(*arguments, **options):
    try:
        while True:
            report(0.5)
            time.sleep(0.01)
    finally:
        print("stopped", flush=True)

gosim_core.best_partners = endless
main()
"""


@pytest.fixture(scope="module")
def server(private_cache):
    with serving(env={"GOSIM_RESULTS_MB": str(RESULTS_MB)}) as server:
        with closing(Visitor(server.url)) as visitor:
            visitor.wait_until_prepared()
        yield server


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_memory_levels_off_over_200_uploads(server, example):
    process, resident = psutil.Process(server.process.pid), []
    with closing(uploading(server.url)) as visitor:
        for seed in range(200):
            padding = b"\n# " + b"x" * 500_000  # so that a leak of the files themselves would show
            visitor.upload("score.pairs.file", "pairs.tsv", random_pairs(example, 2000, seed) + padding)
            visitor.run()
            assert visitor.shown("dataframe")
            resident.append(process.memory_info().rss >> 20)
    print("resident MB:", resident[::20], resident[-1])
    # Keeping the second hundred's files would add 50 MB, and their results 130 MB.
    assert min(resident[-20:]) - min(resident[80:100]) < 25


def test_ctrl_c_ends_it_quietly():
    with serving() as server, closing(Visitor(server.url)):
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.log


def test_a_job_stops_when_its_visitor_has_gone():
    with serving(command=(sys.executable, "-c", WITH_AN_ENDLESS_JOB)) as server:
        with closing(start_whole_proteome(server.url, "hvsm")):
            assert "stopped" not in server.log
        deadline = time.monotonic() + PATIENCE
        while "stopped" not in server.log:
            assert time.monotonic() < deadline
            time.sleep(0.1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--datasets", "absent"], "no such folder"), (["--login", "*"], "secrets.toml")],
)
def test_settings_that_cannot_work_give_one_message(options, cause, tmp_path):
    done = subprocess.run(
        [*GOSIM, "app", *options], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
