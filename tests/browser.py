"""A real Chromium for the tests of pages. QUEENSLAB_CHROMIUM names one that is not on the PATH."""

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
