"""What page/worker.js calls. `page` is the object that it has for us."""

import json
import signal
import sys
import sysconfig
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

from queenslab import hosting
from queenslab.running.finding import find_solver

from . import commands
from .adapting import GECODE
from .gecode import InBrowser


class _LateNumPy:
    """Unpacks NumPy when it is first imported, and leaves the finding to Python's own finders."""

    def __init__(self, page: Any) -> None:
        self._page, self._folder = page, sysconfig.get_path("purelib")

    def find_spec(self, name: str, *_: object) -> None:
        if name == "numpy" and not Path(self._folder, name).exists():
            self._page.need(name)
            self._page.unpack("numpy.zip", self._folder)
            invalidate_caches()


def start(page: Any) -> None:
    sys.meta_path.insert(0, _LateNumPy(page))
    minizinc: Any = find_solver(GECODE)[1]
    minizinc.use(InBrowser(page))
    signal.signal(signal.SIGALRM, lambda _, frame: hosting.tick(frame))
    page.signal_every(hosting.TICK, signal.SIGALRM.value)
    with hosting.hosted():
        commands.warm_up(page)


def run(request: str, page: Any) -> str:
    """Both the request and the report are JSON."""
    asked = json.loads(request)
    with hosting.hosted():
        return json.dumps(commands.run(asked["command"], dict(asked["files"]), page))
