"""The line that says how a long search or sweep is going, on standard error."""

import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import timedelta
from time import perf_counter
from typing import NamedTuple

from ..hosting import at_each_tick, is_hosted
from ..language.model import Model
from ..results import Result
from .job import Job
from .runner import Run

_QUIET = 1.0  # seconds before a terminal shows anything
_REDRAW_EVERY = 0.5
_LOG_EVERY = 5.0


class ProgressLine:
    """A terminal has one line, which is rewritten. A log or a notebook gets one now and then."""

    def __init__(self, wanted: bool) -> None:
        self._stream = sys.stderr  # a program that runs in this process replaces that for a while
        self._wanted = wanted and self._stream is not None
        self.is_terminal = self._wanted and self._stream.isatty()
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
        self._write(text, "\r" if self.is_terminal else "\n")  # after "\r", a warning overwrites it

    def close(self) -> None:
        if self._width:
            self._write(" " * self._width, "\r")

    def _write(self, text: str, end: str) -> None:
        with suppress(OSError):
            print(text, end=end, file=self._stream, flush=True)


class Standing(NamedTuple):
    label: str
    stage: str  # what is known so far, such as "12 found"
    job: Job  # with the nodes, and the share done


def showing(
    model: Model, running: Sequence[Run], ended: Sequence[Result], wanted: bool
) -> AbstractContextManager[None]:
    """On a terminal, a line for the runs of one job. The two lists may change meanwhile."""

    def standing() -> Standing | None:
        if not (runs := list(running)):
            return None
        names = ", ".join(dict.fromkeys(run.name for run in runs))
        ahead = max(runs, key=lambda run: (run.job.progress is not None, run.count))
        return Standing(f"{model}, {names}", _stage(model, runs, ended), ahead.job)

    return progress_line(standing, wanted, in_logs=False)


def _stage(model: Model, runs: Sequence[Run], ended: Sequence[Result]) -> str:
    count = max(run.count for run in runs)
    if model.objective is None:
        return f"{count:,} found"
    sign = -1 if model.objective.maximize else 1  # a job has costs, which are minimised
    costs = [run.job.best for run in runs if run.job.best is not None]
    costs += [sign * result.objective for result in ended if result.objective is not None]
    bounds = [run.job.bound for run in runs if run.job.bound is not None]
    parts = [f"best {sign * min(costs):,}" if costs else "none found"]
    if count:
        parts.append(f"{count:,} found")
    elif bounds:
        parts.append(f"bound {sign * max(bounds):,}")
    return ", ".join(parts)


@contextmanager
def progress_line(
    standing: Callable[[], Standing | None], wanted: bool, *, in_logs: bool = True
) -> Iterator[None]:
    """Keep a ProgressLine up to date, while a search runs on this thread.

    A log is told only with `in_logs`, and only of work that knows its share done.
    """
    line = ProgressLine(wanted)
    if not (line.is_terminal or (wanted and in_logs)):
        yield
        return
    describe = _describer()

    def update() -> None:
        if (now := standing()) and (line.is_terminal or now.job.progress is not None):
            line.show(describe(now))

    timer = at_each_tick(lambda _: update()) if is_hosted() else _repeating(update, line.pause)
    with closing(line), timer:
        yield


@contextmanager
def _repeating(action: Callable[[], None], pause: float) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(pause):
            action()

    thread = threading.Thread(target=repeat, daemon=True)
    with suppress(RuntimeError):  # Python in a browser has no threads
        thread.start()
    try:
        yield
    finally:
        done.set()
        if thread.is_alive():
            thread.join()


def _describer() -> Callable[[Standing], str]:
    start = perf_counter()
    first: tuple[float, float] | None = None  # a resumed count does not begin at 0%

    def describe(standing: Standing) -> str:
        nonlocal first
        label, stage, job = standing
        elapsed, share = perf_counter() - start, job.progress
        parts = [_clock(elapsed), stage]
        if job.nodes:
            parts.append(f"{job.nodes:,} nodes")
        if share is not None:
            if first is None or share < first[1]:
                first = elapsed, share
            parts.append(f"{share:.0%}")
            if share > first[1]:
                rate = (share - first[1]) / (elapsed - first[0])
                parts.append(f"about {_clock((1 - share) / rate)} left")
        return f"{label}: {', '.join(parts)}"

    return describe


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(min(seconds, 1e12))))
