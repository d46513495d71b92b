"""Runs a student's file in a process of its own, and ends it when its time is up.

The child answers through a file, one line of JSON for each size. A pipe would be held open by
any process that the student's code starts, and cannot be read with a time limit everywhere.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from .child import Attempt
from .entry import Call
from .exam import Task

_START_UP = 60  # seconds for Python itself to start, which are not the student's
_SPARE_BOARDS = 50_000  # enough for all 8! boards of a solver that checks no diagonal

# Only while queenslab is imported is its folder on the path: it may hold a `models` of its own.
_BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]); "
    f"from {__package__}.child import main; del sys.path[0]; main(sys.argv[2])"
)


def attempts(
    path: Path, tasks: Sequence[Task], time_limit: float
) -> Generator[Attempt, None, None]:
    """The file's answer to each task, up to the first on which it fails to give one."""
    file = str(path.absolute())
    with _child(file, [_call(task) for task in tasks]) as (process, answers):
        _receive(process, answers, _START_UP)
        attempt = _receive(process, answers, time_limit)
        if attempt.error:
            attempt = replace(attempt, loading=True)
        for _ in tasks:
            attempt = attempt if attempt.error else _receive(process, answers, time_limit)
            yield replace(attempt, error=attempt.error.replace(file, str(path)))
            if attempt.error:
                return


def _call(task: Task) -> Call:
    board = task.model.board
    squares = {"given": list(board.given), "block": list(board.blocked)}
    squares["blocked"] = list(board.blocked)
    return Call(
        n=task.n,
        shape=board.shape,
        offered=task.model.parameters | squares,
        chosen=(*task.chosen, *(key for key, value in squares.items() if value)),
        most=2 * len(task.solutions) + _SPARE_BOARDS,
    )


@contextmanager
def _child(file: str, calls: list[Call]) -> Iterator[tuple[subprocess.Popen[bytes], IO[bytes]]]:
    with TemporaryDirectory(prefix="queenslab-", ignore_cleanup_errors=True) as folder:
        mailbox, workspace = Path(folder, "mailbox"), Path(folder, "workspace")
        workspace.mkdir()
        mailbox.write_bytes(pickle.dumps((file, calls)))
        with mailbox.open("rb") as answers:
            answers.seek(0, os.SEEK_END)
            library = str(Path(__file__).parents[3])
            process = subprocess.Popen(
                [sys.executable, "-P", "-B", "-c", _BOOT, library, str(mailbox)],
                cwd=workspace,
                # NumPy would otherwise reserve memory for a thread on every core.
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            with process:
                try:
                    yield process, answers
                finally:
                    if sys.platform != "win32":
                        with suppress(OSError):
                            os.killpg(process.pid, signal.SIGKILL)
                    process.kill()


def _receive(process: subprocess.Popen[bytes], answers: IO[bytes], seconds: float) -> Attempt:
    deadline, line = time.monotonic() + seconds, b""
    while True:
        status = process.poll()  # before reading, or a last line could be missed
        line += answers.readline()
        if line.endswith(b"\n"):
            return Attempt(**json.loads(line))
        if status is not None:
            how = f"signal {-status}" if status < 0 else f"status {status}"
            return Attempt(error=f"its process ended with {how}", error_kind="died")
        if time.monotonic() > deadline:
            return Attempt(error=f"it gave no answer in {seconds:g} s", error_kind="timeout")
        time.sleep(0.002)
