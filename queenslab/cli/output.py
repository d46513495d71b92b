"""Where results and messages go, and the exit statuses."""

import argparse
import os
import secrets
import shutil
import sys
from contextlib import redirect_stdout, suppress
from enum import IntEnum
from pathlib import Path
from typing import BinaryIO, Self

from ..errors import InputError
from ..running.job import Status
from ..running.results import Result
from ..views.text import wants_colour


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    OPEN = 3
    INTERRUPTED = 130


def say(message: str) -> None:
    """One line on standard error."""
    with suppress(OSError):
        print(" ".join(message.splitlines()), file=sys.stderr, flush=True)


def exit_status(result: Result) -> Exit:
    """The status for a command that ran one solver, which says why if it is not DONE."""
    if result.status is Status.UNSUPPORTED:
        raise InputError(f"{result.solver} cannot run {result.model}: {result.reason}")
    if result.status is Status.ERROR:
        say(f"error: {result.solver} failed: {result.reason}")
        return Exit.FAILED
    if result.status is Status.TIMEOUT:
        so_far = f"{result.count:,} found so far"
        if result.objective is not None:
            so_far = f"the best objective so far is {result.objective}"
        say(f"timeout: {result.solver} {result.reason}; {so_far}, and nothing is proved")
        return Exit.OPEN
    return Exit.DONE


class Output:
    """Standard output, or a file that is replaced only once the command has succeeded.

    Open it before searching, so that a path that cannot be written wastes no search. While it
    is open, stray printing by a user's model goes to standard error.
    """

    def __init__(self, path: str | None, arguments: argparse.Namespace) -> None:
        self._stdout = sys.stdout
        self._path = None if path in (None, "-") else Path(str(path))
        self._file: BinaryIO | None = None
        self._draft: Path | None = None
        self._failed = self._written = self.is_closed = False
        self._redirect = redirect_stdout(sys.stderr)
        self.is_terminal = self._path is None and self._stdout.isatty()
        self.colour = self._path is None and wants_colour(self._stdout)
        if self._path:
            _refuse_inputs(self._path, arguments)

    def __enter__(self) -> Self:
        if self._path:
            try:
                self._file = self._open(self._path)
            except OSError as error:
                raise InputError(f"cannot write {self._path}: {error.strerror}") from None
        self._redirect.__enter__()
        return self

    def _open(self, path: Path) -> BinaryIO:
        if path.exists():
            if not path.is_file():  # a device or a pipe cannot be replaced; a folder fails here
                return path.open("wb")
            path.open("ab").close()
        self._draft = path.resolve().with_name(f".queenslab-{secrets.token_hex(6)}.tmp")
        return self._draft.open("xb")

    def write(self, content: str | bytes) -> None:
        """Files and pipes get UTF-8 with `\\n`, the same bytes on every system."""
        self._written = self._written or bool(content)
        stream = self._file or (None if self.is_terminal else getattr(self._stdout, "buffer", None))
        try:
            if stream:
                stream.write(
                    content.encode(errors="replace") if isinstance(content, str) else content
                )
            else:
                self._stdout.write(content if isinstance(content, str) else content.decode())
        except BrokenPipeError:  # the reader has had enough, which must not hide the exit status
            self.is_closed = True

    def flush(self) -> None:
        with suppress(BrokenPipeError):
            self._stdout.flush()

    def fail(self) -> None:
        """Leave an existing file as it was. What was written goes to standard output instead."""
        self._failed = True

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._redirect.__exit__(None, None, None)
        try:
            if self._file:
                self._file.close()
            if self._draft and self._path and kind is None:
                self._settle(self._draft, self._path.resolve())
        finally:
            if self._draft:
                self._draft.unlink(missing_ok=True)

    def _settle(self, draft: Path, path: Path) -> None:
        if self._failed and path.exists():
            say(f"{self._path} is left as it was")
            self._file = None
            self.write(draft.read_bytes())
        elif self._written or not self._failed:
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)


def _refuse_inputs(path: Path, arguments: argparse.Namespace) -> None:
    inputs = []
    for option in ("model", "solver", "file", "files", "puzzle", "against", "checkpoint"):
        value = getattr(arguments, option, None) or []
        for text in [value] if isinstance(value, str) else value:
            inputs += [text, *text.replace("+", ",").split(",")]
    is_checkpoint = getattr(arguments, "checkpoint", None)
    for name in inputs:
        if os.path.realpath(name) == os.path.realpath(path) and (is_checkpoint or path.is_file()):
            raise InputError(f"cannot write {path}: it is also an input of this command")
