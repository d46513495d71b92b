"""The board: a layer over a model's first variables that says where the pieces stand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from ..errors import InputError
from .operands import as_integer
from .squares import Square, column_name, parse_square


@dataclass(frozen=True)
class Board:
    """The shape of a board and what may stand on it.

    If `one_per_row`, variable `r` is the column of row `r`'s piece. Otherwise there is one
    variable per square, in reading order: 0 if it is empty, `k` if it holds `pieces[k - 1]`.
    """

    shape: tuple[int, ...]
    pieces: str
    one_per_row: bool
    regions: tuple[tuple[str, ...], ...] | None = None
    given: tuple[Square, ...] = ()
    blocked: tuple[Square, ...] = ()

    @property
    def rows(self) -> int:
        return self.shape[-2]

    @property
    def cols(self) -> int:
        return self.shape[-1]

    def __iter__(self) -> Iterator[Square]:
        return product(*map(range, self.shape))

    def __contains__(self, square: Square) -> bool:
        return len(square) == len(self.shape) and all(
            0 <= at < side for at, side in zip(square, self.shape, strict=True)
        )

    def name(self, square: Square) -> str:
        """The square as people write it, such as `b4`."""
        *layer, row, col = square
        name = f"{column_name(col)}{self.rows - row}"
        return f"{name} in layer {layer[0] + 1}" if layer else name

    def lines(self, *steps: Square) -> Iterator[list[Square]]:
        """Every edge-to-edge line along one of `steps`; by default, along a queen's moves."""
        origin = (0,) * len(self.shape)
        # A step and its opposite give the same lines, and just one of the two is > origin.
        queen_moves = [step for step in product((-1, 0, 1), repeat=len(origin)) if step > origin]
        for step in steps or queen_moves:
            if len(step) != len(origin) or not any(step):
                raise InputError(f"a step needs {len(origin)} numbers, not all 0; got {step}")
            for square in self:
                if _moved(square, step, -1) not in self:  # so a line starts here
                    line = [square]
                    while (square := _moved(square, step, 1)) in self:
                        line.append(square)
                    yield line


def _moved(square: Square, step: Square, times: int) -> Square:
    return tuple(at + times * by for at, by in zip(square, step, strict=True))


def variable_count(board: Board) -> int:
    """How many of a model's variables belong to its board."""
    return board.rows if board.one_per_row else prod(board.shape)


def locate(board: Board, square: Any) -> Square:
    """A square given by name or as `(row, col)`, checked to be on the board."""
    if isinstance(square, str):
        found = parse_square(square, board.rows)
    elif isinstance(square, Sequence) and len(square) == 2:
        found = tuple(map(as_integer, square))
    else:
        raise InputError(f"{square!r} is not a square; write 'b4' or (row, col)")
    if found not in board:
        raise InputError(f"square {square} is off the {board.rows}x{board.cols} board")
    return found


def assignment(board: Board, square: Square, piece: int = 1) -> tuple[int, int]:
    """The variable and the value that put a piece on `square`."""
    if board.one_per_row:
        return square[0], square[1]
    index = 0
    for at, side in zip(square, board.shape, strict=True):
        index = index * side + at
    return index, piece


def square_of(board: Board, variable: int, value: int) -> Square:
    """The square that `variable == value` speaks of."""
    if board.one_per_row:
        return variable, value
    square = []
    for side in reversed(board.shape):
        variable, at = divmod(variable, side)
        square.append(at)
    return tuple(reversed(square))


def pieces_of(board: Board, values: Sequence[int]) -> dict[Square, str]:
    """The letter of the piece on each occupied square, in reading order."""
    if board.one_per_row:
        return dict.fromkeys(enumerate(values[: board.rows]), board.pieces)
    return {square: board.pieces[v - 1] for square, v in zip(board, values, strict=False) if v}


def values_of(board: Board, pieces: Mapping[Square, str]) -> tuple[int, ...] | None:
    """The reverse of `pieces_of`; None if a one-per-row board lacks one piece in each row."""
    if not board.one_per_row:
        return tuple(board.pieces.index(pieces[s]) + 1 if s in pieces else 0 for s in board)
    columns = {square[0]: square[1] for square in pieces}
    if not len(columns) == len(pieces) == board.rows:
        return None
    return tuple(columns[row] for row in range(board.rows))
