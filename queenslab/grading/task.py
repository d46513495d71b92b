"""What is asked at one size, and the right answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..checking.answers import Answer, Projection
from ..checking.checker import is_solution, objective_of
from ..errors import InputError, quietly
from ..language.model import Model, Rule, with_rules
from ..results import Result, Solution, Status
from ..running.guards import deadline
from ..running.solving import solve

MAX_SOLUTIONS = 100_000
MAX_SECONDS = 60  # to find the right answer at one size


@dataclass(frozen=True, eq=False)
class Task:
    """One test: a model at one size."""

    model: Model
    settings: Mapping[str, Any]  # with which the model was loaded
    first: bool  # any one solution is asked for
    time_limit: float
    projection: Projection

    @property
    def n(self) -> int | None:
        if n := self.model.parameters.get("n"):
            return int(n)
        return self.model.board.cols if self.model.has_board else None

    @cached_property
    def found(self) -> list[Solution]:
        """All the model's solutions, or just one if only one is asked for."""
        result = self._solved(self.model, 1 if self.first else MAX_SOLUTIONS + 1)
        if result.count > MAX_SOLUTIONS:
            raise too_many(self.model)
        return result.solutions

    @cached_property
    def solutions(self) -> dict[Answer, Solution]:
        """The right answers, each with a solution that gives it."""
        answer_of = self.projection.of(self.model)
        return {answer_of(solution.values): solution for solution in self.found}

    def by(self, projection: Projection) -> "Task":
        """The same task, for a model that shares other variables with this one."""
        task = replace(self, projection=projection)
        vars(task)["found"] = self.found  # so that it is not solved again
        return task

    def allows(self, answer: Answer) -> bool:
        if not self.first:
            return answer in self.solutions
        model, fixed = self.model, self.projection.assignment(self.model, answer)
        if not isinstance(fixed, dict):
            return False
        if len(fixed) == len(model.variables):
            values = list(fixed.values())
            return is_solution(model, values) and objective_of(model, values) == self._best
        # The answer leaves some variables open, so their values must be searched for.
        rule = Rule("answer", tuple(model.variables[i] == value for i, value in fixed.items()))
        rest = with_rules(model, [*model.rules, rule])
        rest.objective = model.objective
        found = self._solved(rest, 1)
        return bool(found) and found.objective == self._best

    @property
    def _best(self) -> int | None:
        best = self.found if self.model.objective else ()
        return next((solution.objective for solution in best), None)

    def _solved(self, model: Model, limit: int) -> Result:
        with deadline(self.time_limit), quietly():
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
