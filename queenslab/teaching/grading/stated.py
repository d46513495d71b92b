"""The way into a student's model: it is built and solved in the child process."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...catalog.recipes import Recipe
from ...errors import InputError
from ...language.board import variable_count
from ...language.grids import nested
from ...language.model import Model, has_flat_board
from ...language.variables import shown
from ...programs.calls import Attempt, Call, Ready
from ...running.job import Status
from ...running.results import Solution
from ...running.solving import solve
from ...words import listed

_NAMED = 6  # variables, in one message


class Wanted(NamedTuple):
    """The right model's variables. A student's solution is reported in terms of those."""

    variables: dict[str, bool]  # each one's name, and whether its values are names
    is_flat: bool  # they are a flat board's
    one_per_row: bool

    @classmethod
    def by(cls, model: Model) -> "Wanted":
        is_flat = has_flat_board(model)
        variables = model.variables[: variable_count(model.board) if is_flat else None]
        names = {variable.name: bool(variable.names) for variable in variables}
        return cls(names, is_flat, is_flat and model.board.one_per_row)


@dataclass(frozen=True)
class StatedModel:
    wanted: Mapping[int, Wanted]  # at each size
    time_limit: float  # for the search; what it has found by then may be enough to fail it
    is_script = False

    def load(self, file: str) -> Callable[[Call], Ready]:
        sys.path.append(str(Path(file).parent))
        recipe = Recipe(Path(file))
        return lambda call: Ready(partial(self._solutions, recipe, call), ["n"])

    def _solutions(self, recipe: Recipe, call: Call) -> Attempt:
        size = {"n": call.n} if call.n and recipe.takes("n") else {}
        model, wanted = recipe.build(call.keywords(recipe.parameters) | size), self.wanted[call.n]
        has_same_board = wanted.is_flat and model.has_board and model.board.shape == call.shape
        write = as_board if has_same_board else _by_name(model, wanted, call.shape)
        for squares, add in (("given", model.give), ("block", model.block)):
            if call.offered[squares]:  # a model meets them as it does in every other command
                add(*call.offered[squares])

        result = solve(model, limit=1 if call.first else call.most, time_limit=self.time_limit)
        has_its_one = call.first and result.status is Status.LIMIT
        is_whole = has_its_one or result.status is Status.COMPLETE
        is_part = result.solutions and (model.objective is None or result.optimum_proved)
        if result.status is Status.TIMEOUT and not is_part:
            return out_of_time(self.time_limit)
        if not (is_whole or is_part):
            raise InputError(f"{result.solver} cannot solve the model: {result.reason}")
        items = [write(solution) for solution in result.solutions]
        return Attempt(items, is_cut_short=not is_whole, seconds=result.seconds)


def out_of_time(seconds: float) -> Attempt:
    return Attempt(error=f"it was not solved in {seconds:g} s", error_kind="timeout")


def as_board(solution: Solution) -> list[Any]:
    """As a program would return it: `[1, 3, 0, 2]`, or `["Q.", ".K"]`."""
    board, squares = solution.model.board, solution.squares
    if board.one_per_row:
        return list(solution.columns)
    rows, cols = range(board.rows), range(board.cols)
    return ["".join(squares.get((row, col), ".") for col in cols) for row in rows]


def _by_name(model: Model, wanted: Wanted, shape: Sequence[int]) -> Callable[[Solution], Any]:
    """A function that lists the wanted variables' values. The student's others are left out."""
    own = {variable.name: variable for variable in model.variables}
    if absent := [name for name in wanted.variables if name not in own]:
        board = f"no board of {shape[0]}x{shape[1]}, and " if wanted.is_flat else ""
        others = [name for name in own if name not in wanted.variables]
        raise InputError(
            f"variables are matched by name, and the model has {board}none called {_some(absent)}"
            + (f"; it has {_some(others)}" if others else "")
        )
    variables = [(own[name], is_named) for name, is_named in wanted.variables.items()]

    def write(solution: Solution) -> Any:
        values = [
            shown(v, solution.values[v.index]) if is_named else solution.values[v.index]
            for v, is_named in variables
        ]
        return nested(values, tuple(shape)) if wanted.is_flat and not wanted.one_per_row else values

    return write


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _NAMED:,} more"] if len(names) > _NAMED else []
    return listed([*map(repr, names[:_NAMED]), *more])
