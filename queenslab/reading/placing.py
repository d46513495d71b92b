"""Puts what a file says onto a model's board."""

from collections.abc import Iterable, Iterator

from ..errors import InputError
from ..language.board import Board, locate
from ..language.model import Model
from ..language.pieces import BLOCKED_SIGN
from ..language.squares import Square
from .cells import CHESS_SIGNS
from .contents import LineError, Mark, Placement, shown

MAX_DIAGONAL_SQUARES = 200_000


def shape_of(placement: Placement) -> tuple[int, ...] | None:
    """The shape that the file draws or implies. A list of squares has none."""
    return placement.shape or ((len(placement.columns),) * 2 if placement.columns else None)


def require_fit(placement: Placement, model: Model) -> None:
    """Refuse a board that has another shape than the model's."""
    shape, line = shape_of(placement), placement.line
    if not model.has_board:
        if shape or placement.marks:
            raise LineError(line, f"this is a board, and {model.name} has none")
        return
    board = model.board
    if not shape:
        return
    # A list of columns says how many rows there are, but not how wide they are.
    if shape != board.shape and (placement.shape or board.shape != (shape[0], board.cols)):
        sizes = ["x".join(map(str, sides)) for sides in (shape, board.shape)]
        raise LineError(line, f"this board is {sizes[0]}, but that of {model} is {sizes[1]}")
    for col in (min(placement.columns), max(placement.columns)) if placement.columns else ():
        if not 0 <= col < board.cols:
            raise LineError(line, f"column {shown(col)} is off the board of {model}")


def pieces_on(placement: Placement, model: Model) -> dict[Square, str]:
    """The model's letter for the piece on each occupied square."""
    board = model.board
    pieces: dict[Square, str] = dict.fromkeys(enumerate(placement.columns), board.pieces[0])
    letters: dict[str, str] = {}  # by the symbol that the file uses
    for mark in placement.marks:
        if mark.symbol != BLOCKED_SIGN:
            if mark.symbol not in letters:
                letters[mark.symbol] = _letter(mark, model)
            pieces[_square(mark, board)] = letters[mark.symbol]
    return pieces


def squares_on(marks: Iterable[Mark], model: Model) -> list[Square]:
    return [_square(mark, model.board) for mark in marks]


def diagonal_squares(diagonals: Iterable[tuple[int, int]], n: int) -> Iterator[Square]:
    """`(v, 1)` is where row + col = v, and `(v, 0)` is where row - col = v - (n - 1)."""
    spans = [(v, rising, range(max(0, v - n + 1), min(n, v + 1))) for v, rising in diagonals]
    if sum(len(rows) for _, _, rows in spans) > MAX_DIAGONAL_SQUARES:
        limit = f"the limit of {MAX_DIAGONAL_SQUARES:,} squares"
        raise LineError(0, f"these diagonals cover more than {limit}")
    for v, rising, rows in spans:
        yield from ((row, v - row if rising else row - v + n - 1) for row in rows)


def _square(mark: Mark, board: Board) -> Square:
    if isinstance(mark.square, tuple):
        if mark.square not in board:
            size = "x".join(map(str, board.shape))
            where = f"square {shown(list(mark.square))}, counted from 0,"
            raise LineError(mark.line, f"{where} is off the {size} board; -n sets its size")
        return mark.square
    try:
        return locate(board, mark.square)
    except InputError as error:
        raise LineError(mark.line, f"{error}; -n sets its size") from None


def _letter(mark: Mark, model: Model) -> str:
    pieces, symbol = model.board.pieces, CHESS_SIGNS.get(mark.symbol, mark.symbol)
    by_number = {str(kind): letter for kind, letter in enumerate(pieces, 1)}
    for letter in (symbol, symbol.swapcase(), by_number.get(symbol)):
        if letter in set(pieces):
            return letter
    if len(pieces) == 1 and symbol in ("Q", "q", "*"):
        return pieces
    raise LineError(
        mark.line, f"{model.name} has no piece {shown(mark.symbol)}; name the MODEL that has"
    )
