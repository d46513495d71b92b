"""The line that says how a long search is going."""

import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from time import perf_counter

from .job import Job

_LOG_EVERY = 5  # seconds


@contextmanager
def progress_line(
    label: str, job: Job, wanted: bool, stage: Callable[[], str], *, in_logs: bool = True
) -> Iterator[None]:
    """After the first second, keep one line of a terminal's standard error up to date.

    `stage` says what is known so far, such as "12 found". With `in_logs`, work that knows its share
    done is also reported where there is no terminal, in a line every few seconds.
    """
    is_terminal = bool(sys.stderr) and sys.stderr.isatty()
    if not (wanted and (is_terminal or in_logs)):
        yield
        return
    done, lines = threading.Event(), _progress_lines(label, job, stage)

    def overwrite() -> None:
        width = 0
        while not done.wait(0.5 if width else 1):
            line = next(lines)[: shutil.get_terminal_size().columns - 1]
            print("\r" + line.ljust(width), end="", file=sys.stderr, flush=True)
            width = len(line)
        if width:
            print("\r" + " " * width + "\r", end="", file=sys.stderr, flush=True)

    def log() -> None:
        with suppress(OSError):
            while not done.wait(_LOG_EVERY):
                if job.progress is not None:
                    print(next(lines), file=sys.stderr, flush=True)

    next(lines)  # which starts its clock
    thread = threading.Thread(target=overwrite if is_terminal else log, daemon=True)
    with suppress(RuntimeError):  # Python in a browser has no threads
        thread.start()
    try:
        yield
    finally:
        done.set()
        if thread.is_alive():
            thread.join()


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
