"""Runs the minizinc program, and makes sure that it ends. It passes SIGTERM on to Gecode."""

import queue
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

Lines = queue.Queue[str | None]
_BACKLOG = 1_000  # lines; when they are not read, the program waits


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
                process.terminate()
                with suppress(queue.Empty):
                    while True:
                        lines.get_nowait()
                talking.join(0.02)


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
    """A signal that ends us runs no `finally`, and would leave Gecode searching for ever."""

    def pass_on(number: int, _: object) -> None:
        process.terminate()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    can_catch = threading.current_thread() is threading.main_thread()
    fatal = [number for number in known if can_catch and signal.getsignal(number) is signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, pass_on)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
