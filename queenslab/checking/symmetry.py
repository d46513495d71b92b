"""Rotations and reflections of a flat board, for `--unique`."""

from collections.abc import Iterator, Sequence
from itertools import product

from ..errors import InputError
from ..language.board import pieces_of, values_of, variable_count
from ..language.model import Model, has_flat_board
from ..language.squares import Square
from .checker import is_solution, objective_of


def require_flat_board(model: Model) -> None:
    if not has_flat_board(model):
        raise InputError(f"--unique needs a flat board, and {model.name} has none")


def images(model: Model, values: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """`values` turned and mirrored every way that fits the board, itself included."""
    board = model.board
    pieces, rest = pieces_of(board, values), tuple(values[variable_count(board) :])
    transposes = (False, True) if board.rows == board.cols else (False,)
    for transpose, flip_rows, flip_cols in product(transposes, (False, True), (False, True)):
        moved: dict[Square, str] = {}
        for (row, col), piece in pieces.items():
            r = board.rows - 1 - row if flip_rows else row
            c = board.cols - 1 - col if flip_cols else col
            moved[(c, r) if transpose else (r, c)] = piece
        if (image := values_of(board, moved)) is not None:
            yield image + rest


def canonical(model: Model, values: Sequence[int]) -> tuple[int, ...]:
    """The same for a solution and all its images, and different for any other."""
    return min(images(model, values))


def is_least_of_its_class(model: Model, values: Sequence[int]) -> bool:
    """True for exactly one solution of each class, so counting classes needs no memory.

    An image need not be a solution (a given square breaks the symmetry), so each is checked.
    """
    own = tuple(values)
    return not any(image < own and is_as_good(model, image, own) for image in images(model, own))


def is_as_good(model: Model, image: Sequence[int], solution: Sequence[int]) -> bool:
    return is_solution(model, image) and objective_of(model, image) == objective_of(model, solution)
