"""The sizes that a program is tried at, each with its right answer."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from ..catalog.models import load, recipes_for
from ..checking.checker import is_solution, objective_of
from ..errors import InputError, quietly, whole_number
from ..language.board import values_of
from ..language.model import Model, Rule, has_flat_board, with_rules
from ..programs.runner import Terms
from ..reading.puzzles import take_option
from ..results import Result, Solution, Status
from ..running.guards import leash, why_stopped
from ..running.interrupting import Overdue
from ..running.solving import solve

SIZES = range(1, 9)
MAX_SIDE = 20
MAX_SIDE_FOR_ONE = 100_000
MAX_SOLUTIONS = 100_000
MAX_SECONDS = 60  # to find the right answer at one size
_SPARE_BOARDS = 50_000  # enough for all 8! boards of a program that checks no diagonal

# A flat board's (square, piece) pairs; for any other model, its (variable's index, value) pairs.
Layout: TypeAlias = frozenset[tuple[Any, Any]]


@dataclass(frozen=True, eq=False)
class Task:
    """The exam's question at one size."""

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
            raise _too_many(self.model)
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


class Exam:
    """The tasks that every file is set, and the terms on which it is run."""

    def __init__(
        self,
        against: str | os.PathLike[str],
        n: int | Iterable[int] | None,
        settings: Mapping[str, Any],
        terms: Terms,
    ) -> None:
        """`settings` are the model's parameters and squares, and perhaps the `base`."""
        self.against, self._settings = against, dict(settings)
        for key in ("given", "block"):
            if not isinstance(settings[key], str):  # a generator would serve one size only
                self._settings[key] = list(settings[key])
        base = None
        if "file" in settings:  # the child process works in another folder
            self._settings["file"] = str(Path(settings["file"]).absolute())
        elif "base" in settings:
            base = take_option("base", self._settings, recipes_for(against))
        self._first, self._time_limit = terms.first, terms.time_limit or MAX_SECONDS
        self._by_size: dict[int, Task] = {}

        self.tasks = [self._admitted(task) for task in self._tasks(n)]
        self.name = self.tasks[0].model.name
        self.has_boards = has_flat_board(self.tasks[0].model)
        self.is_any_size = n is None and len(self.tasks) > 1
        chosen = self.tasks[0].model.parameters if "file" in settings else self._settings
        self.terms = replace(
            terms,
            base=base or 0,
            chosen=tuple(key for key in chosen if key not in ("given", "block")),
            most=self._most,
        )

    def task_at(self, n: int) -> Task:
        """For a program that searches only that size."""
        return self._by_size.get(n) or self._admitted(self._task(n=n))

    @contextmanager
    def on_a_leash(self) -> Iterator[None]:
        """Checking a board may call the model's own functions, and one of them may never end."""
        try:
            with leash(self._time_limit):
                yield
        except Overdue as stop:
            raise InputError(f"{self.name} {why_stopped(stop, self._time_limit)}") from None

    def _most(self, model: Model) -> int:
        """How many boards a program may give before it is taken to be endless."""
        if self._first:
            return MAX_SOLUTIONS + len(model.variables)
        task = next(task for task in self._by_size.values() if task.model is model)
        return 2 * len(task.solutions) + _SPARE_BOARDS

    def _tasks(self, n: int | Iterable[int] | None) -> list[Task]:
        if n is None:
            return self._default_tasks()
        if isinstance(n, str):  # as `--set n=6` gives it
            return [self._task(n=n)]
        sizes = {whole_number("n", size) for size in (n if isinstance(n, Iterable) else [n])}
        if not sizes:
            raise InputError("n holds no sizes")
        if max(sizes) > MAX_SIDE and not self._has_no_flat_board():
            self._require_small(max(sizes))
        return [self._task(n=size) for size in sorted(sizes)]

    def _default_tasks(self) -> list[Task]:
        """At each of SIZES that the model takes, unless squares or a puzzle tie it to its own."""
        tasks = []
        is_one_size = any(self._settings.get(key) for key in ("given", "block", "file"))
        if not (is_one_size or self._has_no_flat_board()):
            for size in SIZES:
                with suppress(InputError):
                    tasks.append(self._task(n=size))
        return tasks or [self._task()]

    def _has_no_flat_board(self) -> bool:
        with suppress(InputError), quietly():
            return not has_flat_board(self._task().model)
        return False

    def _task(self, **size: Any) -> Task:
        settings = self._settings | size
        return Task(load(self.against, **settings), settings, self._first, self._time_limit)

    def _admitted(self, task: Task) -> Task:
        """A task is refused if its right answer is too large to list."""
        model = task.model
        if has_flat_board(model):
            self._require_small(max(model.board.shape))
        if not self._first and model.published and (model.published.count or 0) > MAX_SOLUTIONS:
            raise _too_many(model)
        self._by_size[task.n or 0] = task
        return task

    def _require_small(self, side: int) -> None:
        if side > MAX_SIDE and not self._first:
            raise InputError(
                f"the board's side is {side:,}, and the limit is {MAX_SIDE}; "
                "--first grades one solution of a larger board"
            )
        whole_number("the board's side", side, most=MAX_SIDE_FOR_ONE)


def _too_many(model: Model) -> InputError:
    return InputError(
        f"{model} has more solutions than the limit of {MAX_SOLUTIONS:,} for grading; "
        "choose smaller sizes with -n, or ask for one solution with --first"
    )
