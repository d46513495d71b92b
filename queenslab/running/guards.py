"""What surrounds a running solver: room to recurse, last-resort alarms, and a progress line."""

import math
import shutil
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import timedelta
from time import perf_counter
from types import FrameType

from ..catalog.sharing import SharedLimit
from .interrupting import TICK, interrupting, is_stopping
from .job import Job, Stop

_GRACE = 0.5  # seconds that code gets, past the time limit, to end by itself
_LOG_EVERY = 5  # seconds
_MAX_EXTRA_FRAMES = 50_000
_RECURSION_LIMIT = SharedLimit(sys.getrecursionlimit, sys.setrecursionlimit)
_EVALUATORS = ("queenslab.language.", "queenslab.checking.")  # what calls a model's functions


def room_to_recurse(variables: int) -> AbstractContextManager[None]:
    """Let a search go a few calls deep for each variable."""
    return _RECURSION_LIMIT.raised_by(min(4 * variables, _MAX_EXTRA_FRAMES))


def alarm(seconds: float | None) -> AbstractContextManager[None]:
    """Raise Overdue in a search that is past its time and never calls `job.tick`.

    An exception can be swallowed, so it keeps ringing, except while the solver is tidying up.
    """
    thread = threading.get_ident()

    def is_due(frame: FrameType) -> bool:
        return not is_stopping(thread) or _models_function(traceback.walk_stack(frame)) is not None

    return interrupting((seconds or math.inf) + _GRACE, is_due)


def leash(seconds: float | None) -> AbstractContextManager[None]:
    """Raise Overdue in a model's own functions, if they keep running after `seconds`.

    This is for the work before and after a search, where the rest must not be cut short:
    importing an engine, compiling, or checking a million rows.
    """
    overtime = 0.0

    def is_due(frame: FrameType) -> bool:
        nonlocal overtime
        if _models_function(traceback.walk_stack(frame)) is None:
            return False
        overtime += TICK
        return overtime > _GRACE

    return interrupting(seconds or math.inf, is_due)


def why_stopped(stop: Stop, seconds: float | None) -> str:
    """The reason for a timeout, with the model's function that was running, if one was."""
    reason = "stopped at the time limit" + (f" of {seconds:g} s" if seconds else "")
    if frame := _models_function(traceback.walk_tb(stop.__traceback__)):
        code = frame.f_code
        reason += f", inside {code.co_name} ({code.co_filename}:{code.co_firstlineno})"
    return reason


def _models_function(stack: Iterable[tuple[FrameType, int]]) -> FrameType | None:
    """A frame of the user's code that an evaluator called: a predicate or a twin, say."""
    for frame, _ in stack:
        package = _module(frame).partition(".")[0]
        is_users = package != "queenslab" and package not in sys.stdlib_module_names
        if is_users and frame.f_back and _module(frame.f_back).startswith(_EVALUATORS):
            return frame
    return None


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


@contextmanager
def progress_line(
    label: str, job: Job, wanted: bool, stage: Callable[[], str] | None = None
) -> Iterator[None]:
    """After the first second, keep one line of a terminal's standard error up to date.

    `stage` says what is known so far, in place of the number of solutions. With it, work that
    knows its share done is also reported where there is no terminal, in a line every few seconds.
    """
    is_terminal = bool(sys.stderr) and sys.stderr.isatty()
    if not (wanted and (is_terminal or stage)):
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


def _progress_lines(label: str, job: Job, stage: Callable[[], str] | None) -> Iterator[str]:
    start = perf_counter()
    first: tuple[float, float] | None = None  # a resumed count does not begin at 0%
    while True:
        elapsed, share = perf_counter() - start, job.progress
        parts = [_clock(elapsed), stage() if stage else f"{job._count:,} found"]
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
