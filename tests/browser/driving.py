"""Starts a dashboard, and works it in Chromium as a visitor would."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("GOSIM_BROWSER") or shutil.which("chromium") or shutil.which("chromium-browser")
GOSIM = (sys.executable, "-c", "from gosim_core.cli.main import main; main()")
TIMEOUT_MS = 240_000  # the first use of a measure compiles it

_SETTLED = """() => {
    const app = document.querySelector('[data-testid=stApp]');
    const idle = app?.dataset.testScriptState === 'notRunning' && document.querySelector('h1')
        && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]');
    window.idleSince = idle ? window.idleSince ?? performance.now() : undefined;
    return idle && performance.now() - window.idleSince > 600;
}"""


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    log_file: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.log_file.read_text()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def listening(command, port, env=None, **options):
    """Run `command` in an empty folder, from when it listens on `port` to the end of the block."""
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "log"), "w") as log:
        options = {"cwd": folder, "env": os.environ | (env or {}), "stdout": log, "stderr": log} | options
        server = Server(port, subprocess.Popen(command, **options), Path(log.name))
        try:
            deadline = time.monotonic() + TIMEOUT_MS / 1000
            while not _answers(port):
                assert server.process.poll() is None and time.monotonic() < deadline, server.log
                time.sleep(0.05)
            yield server
        finally:
            server.process.terminate()
            try:
                server.process.wait(10)
            except subprocess.TimeoutExpired:
                server.process.kill()


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def serving(*arguments, command=GOSIM, **options):
    port = free_port()
    return listening([*command, "app", "--no-browser", "--port", str(port), *arguments], port, **options)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


def new_visitor(browser, *, dark=False, height=800):
    context = browser.new_context(
        viewport={"width": 1366, "height": height}, color_scheme="dark" if dark else "light"
    )
    context.set_default_timeout(TIMEOUT_MS)
    return context.new_page()


def settle(page):
    """Wait until the page has been at rest for a moment."""
    page.evaluate("window.idleSince = undefined")
    page.wait_for_function(_SETTLED, polling=50)


def go_to(page, title):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    settle(page)


def upload(page, path, nth=0):
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator("[data-testid=stMain] input[type=file]").nth(nth).set_input_files(path)
    settle(page)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return Path(started.value.path()).read_bytes()


def click_point(page, chart=0, point=0, trace=-1):
    """Click a point of a chart's scatter trace, such as the one that covers a heatmap's cells."""
    traces = page.get_by_test_id("stPlotlyChart").nth(chart).locator(".scatterlayer .trace")
    mark = traces.nth(trace).locator(".point").nth(point)
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.locator(".hovertext").first.wait_for(state="attached")
    page.mouse.down()
    page.mouse.up()
    settle(page)


def problems(page):
    return page.locator("[data-testid=stException], [data-testid=stAlertContentError]").all_inner_texts()
