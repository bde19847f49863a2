"""The report in headless Chromium."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from railhouse.report.pages import PAGES

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def browsing(home, width=1280):
    """Gives a function that opens a page and waits for its charts. Any error, dialog or outside request fails."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    problems = []
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page(
            viewport={"width": width, "height": 900}
        )
        tab.on("console", lambda message: problems.append(message.text))
        tab.on("pageerror", lambda error: problems.append(error))
        tab.on("dialog", lambda dialog: problems.append(dialog.message) or dialog.dismiss())
        own = (home.workspace.report.as_uri(), "data:", "blob:")
        tab.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))

        def visit(name):
            tab.goto((home.workspace.report / f"{name}.html").as_uri())
            tab.wait_for_selector("body[data-drawn]")
            return tab

        yield visit
    assert problems == [], problems


def every_page(home, width=1280):
    with browsing(home, width) as visit:
        for page in PAGES:
            yield page, visit(page.name)
