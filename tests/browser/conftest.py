import os
import sys
from contextlib import contextmanager

import pytest

from benchmarks.dashboard.process import serving
from tests.browser import driving

# gosim, with any attempt to reach another machine stopped and logged.
WATCHED = """
import sys

def forbid_outbound(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = arguments[0] if "get" in event else arguments[1][0]
        if target not in ("127.0.0.1", "localhost", "::1"):
            print("OUTBOUND", event, target, file=sys.stderr, flush=True)
            raise OSError("outbound")

sys.addaudithook(forbid_outbound)
from gosim_core.cli.main import main
main()
"""


@pytest.fixture(scope="session")
def missing_program():
    return pytest.fail if os.environ.get("GOSIM_REQUIRE_PROGRAMS") else pytest.skip


@pytest.fixture(scope="session")
def serve(private_cache):
    """Starts `gosim app` with the given options, and checks afterwards that it sent nothing out."""

    @contextmanager
    def serve(*arguments, **options):
        with serving(*arguments, command=(sys.executable, "-c", WATCHED), **options) as server:
            yield server
            assert "OUTBOUND" not in server.log

    return serve


@pytest.fixture(scope="session")
def browser(missing_program):
    if not driving.CHROMIUM:
        missing_program("Chromium was not found: install it, or set GOSIM_BROWSER to its path")
    with driving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, serve):
    with serve() as server:
        yield server


@pytest.fixture
def visitor(browser):
    """Opens an address as a new visitor, with cookies of their own."""

    def visitor(url, **options):
        page = driving.new_visitor(browser, **options)
        page.goto(url)
        return page

    yield visitor
    for context in browser.contexts:
        context.close()


@pytest.fixture
def visit(visitor, server):
    def visit(name="", **options):
        page = visitor(f"{server.url}/{name.replace('start', '')}", **options)
        driving.settle(page)
        return page

    return visit
