"""The child process: calls a student's solver at each size, and writes down what came back."""

import io
import json
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from ...errors import InputError, describe
from .entry import Call, entry_point

MAX_MEMORY = 2**30
_MAX_BOARD_TEXT = 10_000
_MAX_ERROR_TEXT = 500


@dataclass(frozen=True)
class Attempt:
    """What one call came to: `items` if it gave a collection, and otherwise `value`."""

    items: list[Any] | None = None
    value: Any = None
    shared: str = ""  # which of its lists are one and the same: "boards", "rows" or "lines"
    printed: bool = False
    error: str = ""
    error_kind: str = ""
    loading: bool = False  # the error came before any call


class _Sink(io.RawIOBase):
    used = False

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.used = True
        return len(data)


def main(mailbox: str) -> None:
    file, calls = pickle.loads(Path(mailbox).read_bytes())
    sys.argv, own_pid, sink = [file], os.getpid(), _Sink()
    sys.stdout = printer = io.TextIOWrapper(io.BufferedWriter(sink), "utf-8", "replace")
    _limit_memory()
    _follow_parent()

    with Path(mailbox).open("a", encoding="ascii") as answers:

        def send(attempt: Attempt) -> None:
            if os.getpid() != own_pid:  # the student's code forked
                os._exit(0)
            print(json.dumps(vars(attempt)), file=answers, flush=True)

        def has_printed() -> bool:
            with suppress(ValueError):  # the student's code closed it
                printer.flush()
            used, sink.used = sink.used, False
            return used

        send(Attempt())
        try:
            solver = entry_point(file)
            has_printed()
            send(Attempt())
            for call in calls:
                send(replace(_recorded(solver(call), call), printed=has_printed()))
            return
        except BaseException as error:
            text = str(error) if isinstance(error, InputError) else describe(error, file)
            failure = Attempt(error=text[:_MAX_ERROR_TEXT], error_kind=type(error).__name__)
        send(failure)


def _recorded(answer: Any, call: Call) -> Attempt:
    if isinstance(answer, str | Mapping):
        answer = [answer]
    if not isinstance(answer, Iterable) or getattr(answer, "ndim", None) == 0:
        return Attempt(value=_plain(answer))
    # Gathered first and read afterwards, as by any caller who writes list(solve(n)).
    items = list(islice(answer, call.most + 1))
    if len(items) > call.most:
        return Attempt(error=f"it gave over {call.most:,} boards", error_kind="endless")
    return Attempt(items=[_plain(item) for item in items], shared=_shared(items))


def _plain(item: Any) -> Any:
    """The item in JSON's types. What has no such form becomes its type's name, in a dict."""

    def convert(part: Any) -> Any:
        if hasattr(part, "tolist"):  # NumPy's arrays and numbers
            return part.tolist()
        if isinstance(part, Iterable):
            return list(islice(part, _MAX_BOARD_TEXT))
        raise TypeError

    with suppress(TypeError, ValueError, RecursionError):
        if len(text := json.dumps(item, default=convert)) <= _MAX_BOARD_TEXT:
            return json.loads(text)
    return {"type": type(item).__name__}


def _shared(items: list[Any]) -> str:
    def all_one(parts: list[Any]) -> bool:
        mutable = len(parts) > 1 and hasattr(parts[0], "__setitem__")
        return mutable and all(part is parts[0] for part in parts)

    if all_one(items):
        return "boards"
    if items and all(isinstance(item, list | tuple) and item for item in items):
        if all_one(list(items[0])):
            return "lines"
        if all_one([item[0] for item in items]):
            return "rows"
    return ""


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_DATA, MAX_MEMORY), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # a lower limit is already set
                resource.setrlimit(kind, (most, most))


def _follow_parent() -> None:
    """Empty standard input, and end when the parent's end of it closes: it may have been killed."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(lifeline, 1)
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
