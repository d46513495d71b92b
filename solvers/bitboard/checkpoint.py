"""How far a count has got, and the file that keeps it."""

import hashlib
import json
import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from queenslab.solver_api import InputError

from .board import Board

FORMAT, VERSION = "queenslab checkpoint", 1
SAVE_EVERY = 2  # seconds
MAX_BYTES = 1_000_000


class Tally(NamedTuple):
    """Finished jobs and their solutions. It never changes, so Ctrl-C cannot part the two."""

    finished: tuple[range, ...] = ()
    solutions: int = 0

    @property
    def jobs(self) -> int:
        return sum(map(len, self.finished))

    def plus(self, jobs: range, solutions: int) -> "Tally":
        spans: list[range] = []
        for span in sorted([*self.finished, jobs], key=lambda span: span.start):
            if spans and spans[-1].stop == span.start:
                span = range(spans.pop().start, span.stop)
            spans.append(span)
        return Tally(tuple(spans), self.solutions + solutions)

    def unfinished(self, jobs: int, at_a_time: int) -> Iterator[range]:
        """What is left of `range(jobs)`, in batches."""
        start = 0
        for span in [*self.finished, range(jobs, jobs)]:
            for first in range(start, span.start, at_a_time):
                yield range(first, min(first + at_a_time, span.start))
            start = span.stop


class Checkpoint:
    """The file for one board's count. With no path, nothing is kept."""

    def __init__(self, path: Path | None, board: Board) -> None:
        self._path, self._board, self._saved_at = path, board, monotonic()

    def resume(self) -> Tally:
        """What the file holds, if it is there. It is saved at once, to find out that it can be."""
        try:
            tally = self._read(self._path) if self._path else Tally()
        except FileNotFoundError:
            tally = Tally()
        except OSError as error:
            raise InputError(f"cannot use checkpoint {self._path}: {error.strerror}") from None
        self.save(tally)
        return tally

    def save_if_due(self, tally: Tally) -> None:
        if monotonic() - self._saved_at >= SAVE_EVERY:
            self.save(tally)

    def save(self, tally: Tally) -> None:
        self._saved_at = monotonic()
        if not self._path:
            return
        document = {
            "format": FORMAT,
            "version": VERSION,
            "n": self._board.n,
            "masks": self._board.masks,
            "finished": [[span.start, span.stop] for span in tally.finished],
            "solutions": str(tally.solutions),  # as text: many JSON readers round past 2**53
        }
        try:
            _replace(self._path, json.dumps(document | {"sha256": _checksum(document)}) + "\n")
        except OSError as error:
            raise InputError(f"cannot write checkpoint {self._path}: {error.strerror}") from None

    def _read(self, path: Path) -> Tally:
        def refusal(problem: str) -> InputError:
            return InputError(f"{path} {problem}; it is left as it was, so name another checkpoint")

        if path.stat().st_size > MAX_BYTES or not path.is_file():
            raise refusal("is not a checkpoint")
        try:
            with path.open("r+b") as file:  # a read-only file must not be replaced later
                document = json.load(file)
        except (ValueError, RecursionError):
            raise refusal("is damaged, or is not a checkpoint") from None
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise refusal("is not a checkpoint")
        if document.get("version") != VERSION:
            raise refusal(f"is not a checkpoint of version {VERSION}")
        if document.pop("sha256", None) != _checksum(document):
            raise refusal("is damaged: its checksum is wrong")
        if document["n"] != self._board.n:
            raise refusal(f"is the checkpoint of another problem, with n={document['n']}")
        if tuple(document["masks"]) != self._board.masks:
            raise refusal("is the checkpoint of another problem, with other squares open")
        finished = tuple(range(start, stop) for start, stop in document["finished"])
        return Tally(finished, int(document["solutions"]))


def _checksum(document: dict[str, Any]) -> str:
    text = json.dumps(document, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def _replace(path: Path, text: str) -> None:
    """Whenever the process or the machine dies, the file is either the old one or the new one."""
    path = Path(os.path.realpath(path))
    draft = path.parent / f".checkpoint-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
