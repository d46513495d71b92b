"""Says how far a sweep has got, on standard error."""

import sys
from contextlib import suppress
from time import perf_counter

_QUIET = 1.0  # seconds before a terminal shows anything
_BETWEEN_LINES = 10.0  # seconds; a log or a notebook cannot rewrite a line


class Progress:
    """The line is short, so that a slow run's own progress line covers it."""

    def __init__(self, step: str, total: int, wanted: bool) -> None:
        self._step, self._total = step, total
        self._wanted = wanted and sys.stderr is not None
        self._is_terminal = self._wanted and sys.stderr.isatty()
        self._due = perf_counter() + (_QUIET if self._is_terminal else _BETWEEN_LINES)
        self._started = self._width = 0

    def advance(self) -> None:
        self._started += 1
        if not self._wanted or perf_counter() < self._due:
            return
        line = f"{self._step} {self._started:,} of {self._total:,}"
        if self._is_terminal:
            self._width = len(line)
            self._write(line + "\r")  # a warning then overwrites it
        else:
            self._due = perf_counter() + _BETWEEN_LINES
            self._write(line + "\n")

    def close(self) -> None:
        if self._width:
            self._write(" " * self._width + "\r")

    def _write(self, text: str) -> None:
        with suppress(OSError):
            print(text, end="", file=sys.stderr, flush=True)
