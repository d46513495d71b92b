"""The ways in which a variable's value may stand for pieces on a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

Square = tuple[int, int]
Value = tuple[Any, ...]

_MOST_MARKS = 4


@dataclass(frozen=True)
class Columns:
    """`[1, 3, 0, 2]`, or `[1, 3, -1, -1]` where -1 is `empty`."""

    first_row: int
    first_col: int
    empty: object = None

    def squares(self, value: Value) -> list[Square] | None:
        filled = [(row, col) for row, col in enumerate(value) if col not in (None, self.empty)]
        if any(type(col) is not int for _, col in filled):
            return None
        top, left = self.first_row, self.first_col
        return [(row - top, col - left) for row, col in filled if row >= top]


@dataclass(frozen=True)
class Pairs:
    """`{(0, 1), (1, 3)}`, or `{0: 1, 1: 3}`."""

    first_row: int
    first_col: int

    def squares(self, value: Value) -> list[Square] | None:
        if any(item is not None and not _is_pair(item) for item in value):
            return None
        pairs = [item for item in value if item and type(item[0]) is type(item[1]) is int]
        return [(row - self.first_row, col - self.first_col) for row, col in pairs]


@dataclass(frozen=True)
class Drawing:
    """`[[0, 1], [0, 0]]` or `[".Q", ".."]`. With no `mark`, all but `empty` is a piece."""

    first: int  # the number of the first row and column
    empty: object
    mark: object = None
    starts_blank: bool = False

    def squares(self, value: Value) -> list[Square] | None:
        if not all(isinstance(row, tuple | str) for row in value):
            return None
        return [
            (row - self.first, col - self.first)
            for row, cells in enumerate(value)
            for col, cell in enumerate(_cells(cells))
            if (cell != self.empty if self.mark is None else cell == self.mark)
        ]


Reading = Columns | Pairs | Drawing


def readings(values: Sequence[Value], width: int) -> Iterator[Reading]:
    """The readings worth trying for a variable that takes these values, the usual ones first."""
    starts_empty = not values[0]
    values = [value for value in values if value]
    items = [item for value in values[:50] for item in value if item is not None]
    if not items:
        return
    if all(type(item) is int for item in items):
        for first_row, first_col in product((0,) if starts_empty else (0, 1), (0, 1)):
            yield Columns(first_row, first_col)
            if len(values[0]) > 1 and len(set(values[0])) == 1:  # it starts as `[-1] * n`
                yield Columns(first_row, first_col, empty=values[0][0])
    if all(map(_is_pair, items)):
        yield from (Pairs(*firsts) for firsts in product((0, 1), repeat=2))
    if all(isinstance(item, tuple | str) and len(item) >= width for item in items):
        cells = [cell for item in items for cell in _cells(item)]
        empty = _cells(items[0])[-1]
        # Marks other than the piece's are believed only on a board that starts out blank.
        rows = [_cells(row) for row in values[0] if row]
        is_blank = len(rows) in (width, width + 1) and all(c == empty for r in rows for c in r)
        marks = list(dict.fromkeys(cell for cell in cells if cell != empty)) if is_blank else []
        for first, mark in product((0, 1), [*marks[:_MOST_MARKS], None]):
            yield Drawing(first, empty, mark, is_blank)


def _is_pair(item: object) -> bool:
    return isinstance(item, tuple) and len(item) == 2


def _cells(row: Value | str) -> Sequence[Any]:
    """A row of text may have a space after each square, as in ". Q . ."."""
    if isinstance(row, str) and len(row) > 2 and row[1::2].isspace() and " " not in row[::2]:
        return row[::2]
    return row


@dataclass(frozen=True)
class Window:
    """Many programs never erase a piece: those past the row being filled just do not count.

    A window keeps the squares before (or after) the row (or column) that a variable names.
    """

    variable: str
    axis: int
    offset: int
    is_before: bool

    def keep(self, squares: list[Square], number: int, side: int) -> list[Square] | None:
        """The squares in the window when the variable is `number`. None if a row has no piece."""
        edge = number + self.offset
        lines = range(edge) if self.is_before else range(edge + 1, side)
        kept = [square for square in squares if square[self.axis] in lines]
        return kept if len({square[self.axis] for square in kept}) == len(lines) else None


def windows(reading: Reading, variables: Sequence[str]) -> Iterator[Window]:
    axes = (0,) if isinstance(reading, Columns) else (0, 1)
    return (Window(*parts) for parts in product(variables, axes, (0, -1), (True, False)))


@dataclass(frozen=True)
class Candidate:
    """A variable, and a way to read it."""

    variable: str
    reading: Reading
    window: Window | None = None
    is_turned: bool = False  # the list holds each column's row

    @property
    def is_evident(self) -> bool:
        """A blank grid the size of the board, on which all that appears is a piece."""
        reading = self.reading
        is_grid = isinstance(reading, Drawing) and reading.starts_blank and reading.mark is None
        return is_grid and not self.window

    def squares(self, value: Value) -> list[Square] | None:
        """All of them, in the window or not."""
        squares = self.reading.squares(value)
        return [(row, col) for col, row in squares] if squares and self.is_turned else squares
