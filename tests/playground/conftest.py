"""The built site, in a sub-folder of a plain server. QUEENSLAB_SITE names one that is built."""

import os
import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from tests.browser import browser  # noqa: F401
from tests.conftest import ROOT, run_process
from tests.playground.visitor import Visitor

SUB_FOLDER = "/a/course"


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    if built := os.environ.get("QUEENSLAB_SITE"):
        return Path(built)
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "site"
    with FileLock(f"{folder}.lock"):  # one of the test's processes builds it for all
        if not folder.exists():
            done = run_process(sys.executable, "-m", "playground", folder, cwd=ROOT, timeout=600)
            assert done.status == 0, done.err
    return folder


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        is_ours = path.startswith(SUB_FOLDER)
        return super().translate_path(path.removeprefix(SUB_FOLDER) if is_ours else "/nowhere")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        server.handle_error = lambda *_: None  # a page may be closed during a download
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_FOLDER}/"
        server.shutdown()


@pytest.fixture
def visitor(browser, address):  # noqa: F811
    """Someone new. An error in the page, or a request outside its folder, fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(60_000)
        visitor = Visitor(context, address)
        yield visitor
    assert not visitor.errors
    assert [url for url in visitor.requests if not url.startswith((address, "blob:"))] == []


@pytest.fixture
def without_python(visitor):
    """For a test that runs nothing. Starting Python would only slow it down."""
    visitor.page.context.route("**/parts/*", lambda route: route.abort())
    return visitor
