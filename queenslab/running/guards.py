"""What surrounds a running solver: room to recurse, a last-resort alarm, and a progress line."""

import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import perf_counter

from .job import Job, Status, Stop

_GRACE = 0.5  # seconds that a solver gets to notice the deadline itself
_MAX_EXTRA_FRAMES = 50_000


@contextmanager
def room_to_recurse(variables: int) -> Iterator[None]:
    """Let a search go a few calls deep for each variable."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + min(4 * variables, _MAX_EXTRA_FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


@contextmanager
def alarm(seconds: float | None) -> Iterator[None]:
    """Stop code that never calls `job.tick`, such as a user's function in an endless loop.

    It needs the main thread, and a system with alarms that nobody else has set.
    """
    if (
        seconds is None
        or seconds > 1e8
        or not hasattr(signal, "setitimer")
        or threading.current_thread() is not threading.main_thread()
        or signal.getitimer(signal.ITIMER_REAL)[0]
    ):
        yield
        return

    def ring(*_: object) -> None:
        raise Stop(Status.TIMEOUT)

    before = signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds + _GRACE)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@contextmanager
def progress_line(label: str, job: Job, wanted: bool) -> Iterator[None]:
    """After the first second, keep one line of a terminal's standard error up to date."""
    if not (wanted and sys.stderr.isatty()):
        yield
        return
    done = threading.Event()

    def show() -> None:
        start, width = perf_counter(), 0
        first: tuple[float, float] | None = None  # a resumed count does not begin at 0%
        while not done.wait(0.5 if width else 1):
            elapsed, share = perf_counter() - start, job.progress
            parts = [_clock(elapsed), f"{job._count:,} found"]
            if job.nodes:
                parts.append(f"{job.nodes:,} nodes")
            if share is not None:
                first = first or (elapsed, share)
                parts.append(f"{share:.0%}")
                if share > first[1]:
                    rate = (share - first[1]) / (elapsed - first[0])
                    parts.append(f"about {_clock((1 - share) / rate)} left")
            line = f"{label}: {', '.join(parts)}"[: shutil.get_terminal_size().columns - 1]
            print("\r" + line.ljust(width), end="", file=sys.stderr, flush=True)
            width = len(line)
        if width:
            print("\r" + " " * width + "\r", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(min(seconds, 1e12))))
