"""The sizes that a solver is tried at, each with its right answer."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...catalog.models import Squares, load
from ...errors import InputError, whole_number
from ...language.model import Model, has_flat_board
from ...running.job import Status
from ...running.results import Solution
from ...running.solving import solve
from .boards import Layout, layout

SIZES = range(1, 9)
MAX_SIDE = 20
MAX_SOLUTIONS = 100_000
MAX_SECONDS = 60  # to find the right answer at one size


@dataclass(frozen=True, eq=False)
class Task:
    model: Model
    solutions: dict[Layout, Solution]
    chosen: tuple[str, ...]  # the parameters that were set, not left at their defaults

    @property
    def n(self) -> int:
        return int(self.model.parameters.get("n") or self.model.board.cols)


class Exam:
    def __init__(
        self,
        against: str | os.PathLike[str],
        n: int | Iterable[int] | None,
        given: Squares,
        block: Squares,
        parameters: Mapping[str, Any],
    ) -> None:
        squares: dict[str, Any] = {
            key: value if isinstance(value, str) else list(value)
            for key, value in (("given", given), ("block", block))
        }

        def build(**size: Any) -> Model:
            return load(against, **(squares | dict(parameters) | size))

        if isinstance(n, str):  # as `--set n=6` gives it
            models = [build(n=n)]
        elif n is not None:
            sizes = n if isinstance(n, Iterable) else [n]
            checked = {whole_number("n", size, most=MAX_SIDE) for size in sizes}
            models = [build(n=size) for size in sorted(checked)]
            if not models:
                raise InputError("n holds no sizes")
        else:
            models = []
            # A square's name belongs to one size of board, and so may a model.
            for size in () if any(squares.values()) else SIZES:
                with suppress(InputError):
                    models.append(build(n=size))
            models = models or [build()]

        for model in models:
            _refuse_unsuitable(model)
        self.name = models[0].name
        self.tasks = [Task(model, _solutions(model), tuple(parameters)) for model in models]


def _refuse_unsuitable(model: Model) -> None:
    if not has_flat_board(model):
        raise InputError(f"grade compares flat boards, and {model.name} has none")
    whole_number("the board's side", max(model.board.shape), most=MAX_SIDE)
    if model.published and (model.published.count or 0) > MAX_SOLUTIONS:
        raise _too_many(model)


def _solutions(model: Model) -> dict[Layout, Solution]:
    result = solve(model, limit=MAX_SOLUTIONS + 1, time_limit=MAX_SECONDS, progress=True)
    if result.status is Status.LIMIT:
        raise _too_many(model)
    if result.status is not Status.COMPLETE:
        raise InputError(
            f"cannot list the solutions of {model} to grade against ({result.solver}: "
            f"{result.reason}); choose smaller sizes with -n"
        )
    return {layout(solution.squares): solution for solution in result.solutions}


def _too_many(model: Model) -> InputError:
    return InputError(
        f"{model} has more solutions than the limit of {MAX_SOLUTIONS:,} for grading; "
        "choose smaller sizes with -n"
    )
