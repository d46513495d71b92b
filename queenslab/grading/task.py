"""What is asked at one size, and the right answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from ..checking.checker import is_solution, objective_of
from ..errors import InputError, quietly
from ..language.board import values_of
from ..language.model import Model, Rule, has_flat_board, with_rules
from ..results import Result, Solution, Status
from ..running.guards import leash
from ..running.solving import solve

MAX_SOLUTIONS = 100_000
MAX_SECONDS = 60  # to find the right answer at one size

# A flat board's (square, piece) pairs; for any other model, its (variable's index, value) pairs.
Layout: TypeAlias = frozenset[tuple[Any, Any]]


@dataclass(frozen=True, eq=False)
class Task:
    """One test: a model at one size."""

    model: Model
    settings: Mapping[str, Any]  # with which the model was loaded
    first: bool  # any one solution is asked for
    time_limit: float

    @property
    def n(self) -> int | None:
        if n := self.model.parameters.get("n"):
            return int(n)
        return self.model.board.cols if self.model.has_board else None

    @cached_property
    def solutions(self) -> dict[Layout, Solution]:
        """The right answer: all the solutions, or just one if only one is asked for."""
        result = self._solved(self.model, 1 if self.first else MAX_SOLUTIONS + 1)
        if result.count > MAX_SOLUTIONS:
            raise too_many(self.model)
        if has_flat_board(self.model):
            return {frozenset(s.squares.items()): s for s in result.solutions}
        return {frozenset(enumerate(s.values)): s for s in result.solutions}

    def allows(self, layout: Layout) -> bool:
        if not self.first:
            return layout in self.solutions
        model, values = self.model, self.values_of(layout)
        if values is None:
            return False
        if len(values) < len(model.variables):  # some are off the board, and must be searched for
            placed = Rule("board", tuple(model.variables[i] == v for i, v in enumerate(values)))
            rest = with_rules(model, [*model.rules, placed])
            rest.objective = model.objective
            found = self._solved(rest, 1)
            return bool(found) and found.objective == self._best
        return is_solution(model, values) and objective_of(model, values) == self._best

    def values_of(self, layout: Layout) -> tuple[int, ...] | None:
        """The variables' values. None if a row that needs exactly one piece has none, or two."""
        if has_flat_board(self.model):
            return values_of(self.model.board, dict(layout))
        return tuple(value for _, value in sorted(layout))

    @property
    def _best(self) -> int | None:
        best = self.solutions.values() if self.model.objective else ()
        return next((solution.objective for solution in best), None)

    def _solved(self, model: Model, limit: int) -> Result:
        with leash(self.time_limit), quietly():
            result = solve(model, limit=limit, time_limit=MAX_SECONDS, progress=True)
        if result.status not in (Status.COMPLETE, Status.LIMIT):
            raise InputError(
                f"cannot list the solutions of {model} to grade against ({result.solver}: "
                f"{result.reason}); choose smaller sizes with -n"
            )
        return result


def too_many(model: Model) -> InputError:
    return InputError(
        f"{model} has more solutions than the limit of {MAX_SOLUTIONS:,} for grading; "
        "choose smaller sizes with -n, or ask for one solution with --first"
    )
