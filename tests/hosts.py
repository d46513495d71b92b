"""A host like a browser, for `hosting.hosted`: no processes, no threads, and a signal to tick."""

import signal
import subprocess
import threading

import pytest

from queenslab import hosting


@pytest.fixture
def host(monkeypatch):
    if not hasattr(signal, "setitimer"):
        pytest.skip("needs a timer's signal")

    def refuse(*_, **__):
        raise RuntimeError("this host cannot start that")

    before = signal.signal(signal.SIGALRM, lambda _, frame: hosting.tick(frame))
    with monkeypatch.context() as patch, hosting.hosted():
        patch.setattr(subprocess.Popen, "__init__", refuse)
        patch.setattr(threading.Thread, "start", refuse)
        signal.setitimer(signal.ITIMER_REAL, hosting.TICK, hosting.TICK)
        yield
        signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, before)
