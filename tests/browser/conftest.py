import os

import pytest

from tests.browser import driving


@pytest.fixture(scope="session")
def browser():
    if not driving.CHROMIUM:
        give_up = pytest.fail if os.environ.get("GOSIM_REQUIRE_PROGRAMS") else pytest.skip
        give_up("Chromium was not found: install it, or set GOSIM_BROWSER to its path")
    with driving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, private_cache):
    with driving.serving() as server:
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
