"""The way into a student's model: it is built and solved in the child process."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..catalog.recipes import Recipe
from ..errors import InputError
from ..language.board import variable_count
from ..language.grids import grids_of
from ..language.model import Model, has_flat_board
from ..language.variables import shown
from ..programs.calls import Attempt, Call, Ready
from ..results import Solution, Status
from ..running.job import Job, Stop, goal_for
from ..running.solving import answer
from ..words import listed
from .task import Task

_ENOUGH_WRONG = 1_000  # a forgotten rule may let in millions
_NAMED = 6  # variables, in one message


class Wanted(NamedTuple):
    """The right model's variables. A student's solution is reported in terms of those."""

    variables: dict[str, bool]  # each one's name, and whether its values are names
    arrays: dict[str, str]  # for each cell's name, that of its array
    is_flat: bool  # they are a flat board's
    one_per_row: bool
    solutions: int  # how many the right model has

    @classmethod
    def by(cls, task: Task) -> "Wanted":
        model, solutions = task.model, 1 if task.first else len(task.solutions)
        is_flat = has_flat_board(model)
        variables = model.variables[: variable_count(model.board) if is_flat else None]
        names = {variable.name: bool(variable.names) for variable in variables}
        return cls(names, _arrays(model), is_flat, is_flat and model.board.one_per_row, solutions)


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
        model, wanted = built(recipe, call), self.wanted[call.n]
        has_same_board = wanted.is_flat and model.has_board and model.board.shape == call.shape
        write = as_board if has_same_board else _by_name(model, wanted, call.shape)
        for squares, add in (("given", model.give), ("block", model.block)):
            if call.offered[squares]:  # a model meets them as it does in every other command
                add(*call.offered[squares])
        found: dict[tuple[Any, ...], None] = {}  # those that differ only in helpers are one

        def keep(solution: Solution) -> None:
            found[write(solution)] = None
            if len(found) >= wanted.solutions + _ENOUGH_WRONG:
                raise Stop(Status.LIMIT)

        limit = 1 if call.first else call.most
        job = Job(goal_for(limit), limit=limit, time_limit=self.time_limit)
        result = answer(model, None, job, keep)
        found |= dict.fromkeys(map(write, result.solutions))  # one best solution comes only now
        has_its_one = call.first and result.status is Status.LIMIT
        is_whole = has_its_one or result.status is Status.COMPLETE
        is_part = found and (model.objective is None or result.optimum_proved)
        if result.status is Status.TIMEOUT and not is_part:
            return out_of_time(self.time_limit)
        if result.status in (Status.ERROR, Status.UNSUPPORTED):
            raise InputError(f"{result.solver} cannot solve the model: {result.reason}")
        return Attempt(list(found), is_cut_short=not is_whole, seconds=result.seconds)


def built(recipe: Recipe, call: Call) -> Model:
    """The student's model, with the size and those of the right model's settings that it takes."""
    size = {"n": call.n} if call.n and recipe.takes("n") else {}
    return recipe.build(call.keywords(recipe.parameters) | size)


def out_of_time(seconds: float) -> Attempt:
    return Attempt(error=f"it was not solved in {seconds:g} s", error_kind="timeout")


def as_board(solution: Solution) -> tuple[Any, ...]:
    """As a program would return it: `(1, 3, 0, 2)`, or `("Q.", ".K")`."""
    board, squares = solution.model.board, solution.squares
    if board.one_per_row:
        return tuple(solution.columns)
    rows, cols = range(board.rows), range(board.cols)
    return tuple("".join(squares.get((row, col), ".") for col in cols) for row in rows)


def _by_name(
    model: Model, wanted: Wanted, shape: Sequence[int]
) -> Callable[[Solution], tuple[Any, ...]]:
    """A function that lists the wanted variables' values. The student's others are left out."""
    own = {variable.name: variable for variable in model.variables}
    if not own.keys() >= wanted.variables.keys():
        board = f"no board of {shape[0]}x{shape[1]}, and " if wanted.is_flat else ""
        arrays = _arrays(model)
        absent = _only_in(wanted.variables, wanted.arrays, {*own, *arrays.values()})
        others = _only_in(own, arrays, {*wanted.variables, *wanted.arrays.values()})
        raise InputError(
            f"variables are matched by name, and the model has {board}none called {_some(absent)}"
            + (f"; it has {_some(others)}" if others else "")
        )
    variables = [(own[name], is_named) for name, is_named in wanted.variables.items()]

    def write(solution: Solution) -> tuple[Any, ...]:
        values = tuple(
            shown(v, solution.values[v.index]) if is_named else solution.values[v.index]
            for v, is_named in variables
        )
        if wanted.is_flat and not wanted.one_per_row:
            return tuple(values[at : at + shape[1]] for at in range(0, len(values), shape[1]))
        return values

    return write


def _arrays(model: Model) -> dict[str, str]:
    return {model.variables[x].name: grid.name for grid in grids_of(model) for x in grid.indices}


def _only_in(names: Iterable[str], arrays: Mapping[str, str], theirs: set[str]) -> list[str]:
    """Those names that are not among `theirs`. An array that they lack altogether is named once."""
    found = []
    for name in names:
        if name not in theirs:
            array = arrays.get(name, name)
            found.append(name if array in theirs else array)
    return list(dict.fromkeys(found))


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _NAMED:,} more"] if len(names) > _NAMED else []
    return listed([*map(repr, names[:_NAMED]), *more])
