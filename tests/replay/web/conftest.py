"""A real Chromium for the replay's tests. QUEENSLAB_CHROMIUM names one that is not on the PATH."""

import os
import shutil

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # with none to be had, imitating one costs more than the tests do
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="package")
def browser():
    give_up = pytest.fail if "CI" in os.environ else pytest.skip
    names = [os.environ.get("QUEENSLAB_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not program:
        give_up("no browser: install chromium, or set QUEENSLAB_CHROMIUM to its path")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("playwright is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def watched_page(browser):
    """One tab for all the tests, as opening one takes longer than most of them."""
    page, problems = browser.new_page(), []
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or problems.append(r.url))
    return page, problems


@pytest.fixture
def show(watched_page, tmp_path):
    """Open a page. Any error in it, or request for another file, fails the test."""
    page, problems = watched_page
    problems.clear()
    page.emulate_media(color_scheme="light")

    def open_page(html, width=1280, height=720):
        path = tmp_path / "replay.html"
        path.write_text(html, encoding="utf-8")
        page.set_viewport_size({"width": width, "height": height})
        page.goto(path.as_uri())
        return page

    yield open_page
    assert not problems
