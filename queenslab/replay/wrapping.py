"""Does a rule run round the edge of the board? The page then draws its line that way too."""

from ..checking.culprits import Culprits
from ..errors import InputError
from ..language.board import Board, assignment


def wrapped_diagonals(board: Board, rule: str, culprits: Culprits) -> list[int]:
    """The diagonals that `rule` wraps: 1 for the falling ones, and -1 for the rising ones."""
    if len(board.shape) != 2 or min(board.shape) < 2 or board.cols < 3:
        return []

    def clears_the_diagonal(col: int, across: int) -> bool:
        piece = dict([assignment(board, (0, col))])
        squares = ((row, (col + across * row) % board.cols) for row in range(1, board.rows))
        found = (culprits.against(*assignment(board, square), piece, rule) for square in squares)
        try:
            return all(conflict and conflict[1] for conflict in found)
        except InputError:  # a predicate fails on squares that the search may never try
            return False

    corners = (0, board.cols - 1)
    return [
        across for across in (1, -1) if all(clears_the_diagonal(col, across) for col in corners)
    ]
