"""The playground's waits, against the same command in a terminal.

python -m benchmarks.playground site/
"""

import os
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter

from playwright.sync_api import Browser, Page, sync_playwright
from tabulate import tabulate

ROUNDS = 5
SLOW_LINE = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 20e6 / 8,
    "uploadThroughput": -1,
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def compare(page: Page) -> None:
    page.click("[data-action=compare]")
    page.wait_for_function("() => document.querySelector('#result[aria-busy=false] .good')")


def waits(browser: Browser, address: str, is_slow: bool) -> dict[str, float]:
    """Of a new visitor, who presses Compare as soon as she can."""
    found = {}
    with browser.new_context() as context:
        page = context.new_page()
        if is_slow:
            session = context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", SLOW_LINE)
        for visit in ("first visit", "second visit"):
            page.goto("about:blank")
            start = perf_counter()
            page.goto(address)
            page.wait_for_function("() => document.querySelector('.cm-editor')")
            found[f"{visit}, to the editors"] = perf_counter() - start
            compare(page)
            found[f"{visit}, to the verdict"] = perf_counter() - start
        for name in ("Compare again at once", "Compare again, when it is ready"):
            start = perf_counter()
            compare(page)
            found[name] = perf_counter() - start
            page.wait_for_selector("#status-text:text-is('Ready')")
        return found | {"the same command in a terminal": in_a_terminal(page)}


def in_a_terminal(page: Page) -> float:
    with TemporaryDirectory() as folder:
        for file in page.evaluate("JSON.parse(localStorage.queenslab).files"):
            Path(folder, file["name"]).write_text(file["text"], encoding="utf-8")
        command, start = shlex.split(page.input_value("#command")), perf_counter()
        subprocess.run(
            [sys.executable, "-m", *command], cwd=folder, check=True, capture_output=True
        )
        return perf_counter() - start


def main(site: str) -> None:
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    chromium = shutil.which(os.environ.get("QUEENSLAB_CHROMIUM", "chromium"))
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site)) as server,
        sync_playwright() as playwright,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        for is_slow in [False, True] * ROUNDS:
            with playwright.chromium.launch(executable_path=chromium) as browser:
                found = waits(browser, f"http://127.0.0.1:{server.server_port}/", is_slow)
            for name, seconds in found.items():
                times[name][is_slow].append(seconds)
        server.shutdown()
    rows = [[name, *map(median, both)] for name, both in times.items()]
    print(tabulate(rows, ["seconds", "local server", "20 Mbit/s"], "github", floatfmt=".1f"))


if __name__ == "__main__":
    main(sys.argv[1])
