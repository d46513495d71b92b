"""What a file holds, whatever its form, and what the caller knows that helps to read it."""

import reprlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..errors import InputError
from ..language.squares import Square

PIECE = "Q"  # the symbol of a piece whose kind the file does not say


class Mark(NamedTuple):
    """A symbol on a square. A name such as `b4` stays a name until the board's size is known."""

    square: Square | str
    symbol: str = PIECE
    line: int = 0


@dataclass
class Placement:
    """One board as it was written: either as marks, or as the column of each row's piece."""

    line: int = 0
    shape: tuple[int, ...] | None = None
    marks: list[Mark] = field(default_factory=list)
    columns: Sequence[int] = ()
    variables: dict[str, Any] = field(default_factory=dict)
    objective: int | None = None

    @property
    def squares(self) -> list[Square | str]:
        return [*enumerate(self.columns), *(mark.square for mark in self.marks)]


@dataclass
class Contents:
    source: str = ""
    model: str | None = None  # only the output of `solve` names one
    parameters: dict[str, Any] = field(default_factory=dict)
    n: int | None = None
    size_line: int = 0
    regions: list[list[str]] | None = None
    stars: int | None = None
    given: list[Mark] = field(default_factory=list)
    blocked: list[Mark] = field(default_factory=list)
    diagonals: list[tuple[int, int]] | None = None
    boards: list[Placement] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_picked: bool = False  # it is one of several puzzles in its file

    def choose(self, lines: Sequence[int], hints: "Hints") -> int:
        """The index of the puzzle to read, among several that start on these lines."""
        if hints.pick is None:
            problem = f"a second puzzle starts here; there are {len(lines):,} puzzles"
            raise LineError(lines[1], f"{problem}, and --set pick=K takes the Kth")
        if not 1 <= hints.pick <= len(lines):
            raise LineError(0, f"pick must be from 1 to {len(lines):,}, not {hints.pick}")
        self.is_picked = True
        return hints.pick - 1

    def state_size(self, n: int, line: int) -> None:
        if self.n not in (None, n):
            stated = f"line {self.size_line}" if self.size_line != line else "the file also"
            raise LineError(line, f"the size here is {n}, but {stated} says {self.n}")
        self.n, self.size_line = n, self.size_line or line


@dataclass(frozen=True)
class Hints:
    """What the caller knows. With `n=4`, for example, `0100` is a row and not a total."""

    expect: Literal["regions", "boards"] | None = None
    base: int | None = None  # 0 or 1: what numbers count from, whatever is usual in their form
    n: int | None = None
    rows: int | None = None
    answers: bool = False  # it holds answers, not a puzzle: `x = 3` is a variable's value
    parameters: Collection[str] = ()  # the names of the model's parameters
    regions: Sequence[Sequence[str]] | None = None  # those of the puzzle that is answered
    pick: int | None = None  # which of several puzzles to read, from 1
    ignore: Collection[str] = ()  # named values to pass over


class LineError(InputError):
    """What is wrong, and on which line; 0 if on none. `naming` adds the file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Put `board.txt, line 3:` before the message of any LineError."""
    try:
        yield
    except LineError as error:
        place = ", ".join(filter(None, [source, f"line {error.line}" if error.line else ""]))
        raise InputError(f"{place}: {error}" if place else str(error)) from None


def shown(value: object) -> str:
    """A piece of the file, short and harmless enough to print."""
    return reprlib.repr(list(value) if isinstance(value, list) else value)


def unquoted(value: Any) -> Any:
    """`"8"` as 8, and anything else as it is."""
    return int(value) if isinstance(value, str) and value.isdecimal() and len(value) < 99 else value


def number(value: object, what: str, line: int, least: int = 1) -> int:
    if type(value) is not int or value < least:
        raise LineError(line, f"{what} must be a whole number, {least} or more, not {shown(value)}")
    return value
