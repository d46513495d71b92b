"""The line that says how a long search or sweep is going, on standard error."""

import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from time import perf_counter

from .job import Job

_QUIET = 1.0  # seconds before a terminal shows anything
_REDRAW_EVERY = 0.5
_LOG_EVERY = 5.0


class ProgressLine:
    """A terminal has one line, which is rewritten. A log or a notebook gets one now and then."""

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted and sys.stderr is not None
        self.is_terminal = self._wanted and sys.stderr.isatty()
        self.pause = _REDRAW_EVERY if self.is_terminal else _LOG_EVERY
        self._due = perf_counter() + (_QUIET if self.is_terminal else _LOG_EVERY)
        self._width = 0

    def show(self, text: str) -> None:
        if not self._wanted or perf_counter() < self._due:
            return
        self._due = perf_counter() + self.pause
        if self.is_terminal:
            text = text[: shutil.get_terminal_size().columns - 1].ljust(self._width)
            self._width = len(text)
        _write(text, "\r" if self.is_terminal else "\n")  # after "\r", a warning overwrites it

    def close(self) -> None:
        if self._width:
            _write(" " * self._width, "\r")


@contextmanager
def progress_line(
    label: str, job: Job, wanted: bool, stage: Callable[[], str], *, in_logs: bool = True
) -> Iterator[None]:
    """Keep a ProgressLine up to date from another thread, while a search runs on this one.

    `stage` says what is known so far, such as "12 found". A log is told only with `in_logs`, and
    only of work that knows its share done.
    """
    line = ProgressLine(wanted)
    if not (line.is_terminal or (wanted and in_logs)):
        yield
        return
    done, texts = threading.Event(), _progress_lines(label, job, stage)

    def update() -> None:
        while not done.wait(line.pause):
            if line.is_terminal or job.progress is not None:
                line.show(next(texts))
        line.close()

    next(texts)  # which starts its clock
    thread = threading.Thread(target=update, daemon=True)
    with suppress(RuntimeError):  # Python in a browser has no threads
        thread.start()
    try:
        yield
    finally:
        done.set()
        if thread.is_alive():
            thread.join()


def _write(text: str, end: str) -> None:
    with suppress(OSError):
        print(text, end=end, file=sys.stderr, flush=True)


def _progress_lines(label: str, job: Job, stage: Callable[[], str]) -> Iterator[str]:
    start = perf_counter()
    first: tuple[float, float] | None = None  # a resumed count does not begin at 0%
    while True:
        elapsed, share = perf_counter() - start, job.progress
        parts = [_clock(elapsed), stage()]
        if job.nodes:
            parts.append(f"{job.nodes:,} nodes")
        if share is not None:
            first = first or (elapsed, share)
            parts.append(f"{share:.0%}")
            if share > first[1]:
                rate = (share - first[1]) / (elapsed - first[0])
                parts.append(f"about {_clock((1 - share) / rate)} left")
        yield f"{label}: {', '.join(parts)}"


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(min(seconds, 1e12))))
