"""Runs the minizinc program, and makes sure that it ends, and the Gecode that it starts."""

import queue
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from queenslab.solver_api import Unsupported

INSTALL = "`apt-get install minizinc`, or see https://www.minizinc.org"
Lines = queue.Queue[str | None]
_BACKLOG = 1_000  # lines; when they are not read, the program waits
_IS_WINDOWS = sys.platform == "win32"


class Program:
    """The minizinc that is on the path."""

    suitability = 0  # CP-SAT is there too, so this runs only when it is named

    def prepare(self) -> None:
        if not shutil.which("minizinc"):
            raise Unsupported(f"the minizinc program is not installed: {INSTALL}")

    def solving(self, text: str, seed: int, wants_all: bool) -> AbstractContextManager[Lines]:
        """The lines that it prints for the model in `text`, and then None."""
        options = ["--solver", "gecode", "--random-seed", str(seed)]
        options += ["--all-solutions"] if wants_all else []
        return running(["minizinc", *options, "--input-from-stdin"], text)


@contextmanager
def running(command: list[str], text: str) -> Iterator[Lines]:
    """Start the program with `text` as its input, and give its lines and then None."""
    lines = Lines(_BACKLOG)
    process = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,  # Ctrl-C is for us, not for it
    )
    talking = threading.Thread(target=_talk, args=(process, text, lines), daemon=True)
    with _ending_with_us(process):
        try:
            talking.start()
            yield lines
        finally:
            while talking.is_alive():  # a signal that comes just as it starts Gecode can be lost
                _terminate(process)
                with suppress(queue.Empty):
                    while True:
                        lines.get_nowait()
                talking.join(0.02)


def _terminate(process: subprocess.Popen[str]) -> None:
    """The program passes SIGTERM on to Gecode. Windows has no such signal, and kills outright."""
    if _IS_WINDOWS and process.poll() is None:
        with suppress(ImportError):
            _kill_with_descendants(process.pid)
    process.terminate()


def _kill_with_descendants(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):  # it has just ended
        parent = psutil.Process(pid)
        parent.suspend()  # so that it starts no child after they are listed
        for process in [*parent.children(recursive=True), parent]:
            with suppress(psutil.Error):
                process.kill()


def _talk(process: subprocess.Popen[str], text: str, lines: Lines) -> None:
    assert process.stdin and process.stdout
    with suppress(OSError), process.stdin:  # if it will not read, its output says why
        process.stdin.write(text)
    with process.stdout:
        for line in process.stdout:
            lines.put(line.rstrip())
    process.wait()
    lines.put(None)


@contextmanager
def _ending_with_us(process: subprocess.Popen[str]) -> Iterator[None]:
    """If we are killed, no `finally` runs, so a watchdog stops the search in our place."""
    if _IS_WINDOWS:  # it has no such shell
        yield
        return
    # `read` fails if our end of the pipe closes before we have written a line.
    script = f"read line || kill {process.pid} 2>/dev/null"
    watchdog = subprocess.Popen(script, shell=True, stdin=subprocess.PIPE, start_new_session=True)
    try:
        yield
    finally:
        watchdog.communicate(b"finished\n")
