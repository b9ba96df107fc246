"""Works the dashboard in Chromium as a visitor would."""

import io
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from playwright.sync_api import sync_playwright

from benchmarks.dashboard.process import PATIENCE

CHROMIUM = os.environ.get("GOSIM_BROWSER") or shutil.which("chromium") or shutil.which("chromium-browser")

_SETTLED = """() => {
    const app = document.querySelector('[data-testid=stApp]');
    const idle = app?.dataset.testScriptState === 'notRunning' && document.querySelector('h1, .stAlert')
        && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]');
    window.idleSince = idle ? window.idleSince ?? performance.now() : undefined;
    return idle && performance.now() - window.idleSince > 600;
}"""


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
    context.set_default_timeout(PATIENCE * 1000)
    return context.new_page()


def settle(page):
    """Wait until the page has been at rest for a moment."""
    page.evaluate("window.idleSince = undefined")
    page.wait_for_function(_SETTLED, polling=50)


def go_to(page, title):
    page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()
    settle(page)


def choose(page, option, nth=0):
    """Pick an option of a segmented control."""
    page.get_by_test_id("stButtonGroup").get_by_text(option, exact=True).nth(nth).click()
    settle(page)


def upload(page, path, nth=0, label=None):
    uploaders = page.get_by_test_id("stMain").get_by_test_id("stFileUploader").filter(has_text=label)
    with page.expect_response(lambda response: response.request.method == "PUT"):
        uploaders.locator("input[type=file]").nth(nth).set_input_files(path)
    settle(page)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return Path(started.value.path()).read_bytes()


def download_table(page):
    page.get_by_role("button", name="Download table").first.click()
    content = download(page, page.get_by_test_id("stPopoverBody").get_by_role("button", name="TSV"))
    page.keyboard.press("Escape")
    return pd.read_csv(io.BytesIO(content), sep="\t")


def click_point(page, chart=0, point=0, trace=-1):
    """Click a point of a chart's scatter trace, such as the one that covers a heatmap's cells."""
    traces = page.get_by_test_id("stPlotlyChart").nth(chart).locator(".scatterlayer .trace")
    mark = traces.nth(trace).locator(".point").nth(point)
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.locator(".hovertext").first.wait_for(state="attached")
    page.mouse.down()
    page.mouse.up()
    settle(page)


def problems(page):
    return page.locator("[data-testid=stException], [data-testid=stAlertContentError]").all_inner_texts()
