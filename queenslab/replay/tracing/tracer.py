"""Runs in the program's process, and writes down each call and line as it happens.

The file holds one record after another, so that it can be read however the process ends:

    ("call", call, caller, function, the line of its def, its whole-number arguments)
    ("line", call, line, the variables that have changed since that call's last record)
    ("return", call, line, whether the value was true)       a generator's `yield` too
    ("cut", whether it seems to be stuck)                    the tracer ends the run
    ("failed", line)                                         an exception ends it
"""

import marshal
import os
import sys
import threading
from collections import Counter
from pathlib import Path
from traceback import walk_tb
from types import CodeType, FrameType, TracebackType
from typing import Any

from .variables import Plain, variables_in_reach

# A function that is called more often than this and never calls itself is a helper, such as
# `is_safe`. Most of a run is spent in those, so only their calls and returns are noted.
HELPER_AFTER = 20

STUCK_AFTER = 10_000  # events with no change to any variable that is noted
LENGTH_BYTES = 4  # before each record
_GRACE = 2  # seconds
_PART_OF_A_LINE = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"}
_BUILT_IN = {bool, int, list, tuple, str, set, type(None)}


class _Cut(BaseException):
    """Ends the program at the limit."""


class Tracer:
    """Traces the code of `program` that runs in its `with` block, into a file in `folder`."""

    def __init__(self, program: str, folder: Path, side: int, most: int) -> None:
        self.program, self.folder = program, folder
        self.side = side  # of the largest board worth noting
        self.left = most  # events, before the process is ended
        self.idle = 0  # events since a variable changed
        self.stack: list[_Call] = []
        self.calls: Counter[CodeType] = Counter()
        self.recursive: set[CodeType] = set()

    def __enter__(self) -> None:
        """The runner may try several ways into a program, and each run gets the next number."""
        self._notes = self.folder / str(len(list(self.folder.iterdir())))
        self._file, self._done = self._notes.open("wb"), threading.Event()
        threading.Thread(target=self._keep_flushed, daemon=True).start()
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=lambda: sys.settrace(None))
        sys.settrace(self._entered)

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> bool:
        sys.settrace(None)
        lines = [at for frame, at in walk_tb(traceback) if frame.f_code.co_filename == self.program]
        if lines and not isinstance(error, _Cut):
            self.write("failed", lines[-1])
        self._done.set()
        self._file.flush()
        return isinstance(error, _Cut)

    def report(self) -> str:
        return self._notes.name

    def _keep_flushed(self) -> None:
        """The program may hang where no line is traced and be killed there, or catch its cut."""
        while not self._done.wait(0.1):
            self._file.flush()
            if self.left < 0 and not self._done.wait(_GRACE):
                self._file.flush()
                os._exit(0)

    def write(self, *record: Any) -> None:
        data = marshal.dumps(record)
        self._file.write(len(data).to_bytes(LENGTH_BYTES) + data)

    def count(self) -> None:
        self.left, self.idle = self.left - 1, self.idle + 1
        if self.left < 0 or self.idle > STUCK_AFTER:
            self.write("cut", self.left >= 0)
            self.left = -1
            raise _Cut

    def _entered(self, frame: FrameType, event: str, argument: object) -> "_Call | None":
        code = frame.f_code
        if code.co_filename != self.program or code.co_name in _PART_OF_A_LINE:
            return None
        resumed = frame.f_trace  # a generator is entered again for each value
        call = resumed if isinstance(resumed, _Call) else _Call(self, frame)
        self.stack.append(call)
        return call


class _Call:
    """Hears the events of one frame."""

    frames: dict[CodeType, FrameType]

    def __init__(self, tracer: Tracer, frame: FrameType) -> None:
        code, caller = frame.f_code, tracer.stack[-1] if tracer.stack else None
        self.tracer, self.line, self.number = tracer, 0, tracer.left
        self.known: dict[str, Plain] = {}
        outer: dict[CodeType, FrameType] = dict(caller.frames) if caller else {}
        tracer.calls[code] += 1
        if outer.pop(code, None):
            tracer.recursive.add(code)
        self.frames = outer | {code: frame}  # the latest of each function, outermost first
        frame.f_trace_lines = code in tracer.recursive or tracer.calls[code] <= HELPER_AFTER

        values = frame.f_locals
        parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        numbers = {name: values[name] for name in parameters if type(values.get(name)) is int}
        tracer.count()
        tracer.write(
            "call", self.number, caller and caller.number, code.co_name, frame.f_lineno, numbers
        )

    def __call__(self, frame: FrameType, event: str, value: Any) -> "_Call":
        if event == "line":
            self._reached(frame.f_lineno)
        elif event == "return":
            self.tracer.stack.pop()
            is_true = type(value) not in _BUILT_IN or bool(value)
            self.tracer.write("return", self.number, frame.f_lineno, is_true)
        return self

    def _reached(self, line: int) -> None:
        self.tracer.count()
        now, known = variables_in_reach(self.frames.values(), self.tracer.side), self.known
        changes = {name: value for name, value in now.items() if known.get(name) != value}
        if changes:
            self.tracer.idle = 0
        # From Python 3.12, a comprehension reports its line again for each item.
        if line != self.line or any(type(value) is tuple for value in changes.values()):
            self.tracer.write("line", self.number, line, changes)
            self.known, self.line = now, line
