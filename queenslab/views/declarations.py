"""A model's variables as they were made: a board or an array is one declaration."""

from collections.abc import Iterator
from typing import NamedTuple

from ..language.board import variable_count
from ..language.expressions import Var
from ..language.grids import grids_of
from ..language.model import Model


class Declaration(NamedTuple):
    name: str
    shape: tuple[int, ...]  # empty for a single variable
    first: Var  # the others follow it, and have the same values
    note: str = ""


def declarations(model: Model) -> Iterator[Declaration]:
    index = 0
    if model.has_board:
        yield _board(model)
        index = variable_count(model.board)
    grids = {grid.indices.start: grid for grid in grids_of(model) if grid.indices}
    while index < len(model.variables):
        variable = model.variables[index]
        if grid := grids.get(index):
            yield Declaration(grid.name, grid.shape, variable)
        else:
            yield Declaration(variable.name, (), variable)
        index += len(grid.indices) if grid else 1


def _board(model: Model) -> Declaration:
    board, first = model.board, model.variables[0]
    if board.one_per_row:
        return Declaration("q", (board.rows,), first, "the column of the piece in each row")
    kinds = "".join(f", {kind} for {letter}" for kind, letter in enumerate(board.pieces, 1))
    return Declaration("x", board.shape, first, f"0 for an empty square{kinds}")
