"""Runs a solver and keeps the steps that it reports."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ...checking.checker import objective_of, violations
from ...errors import InputError
from ...language.decomposing import decomposed
from ...language.model import CLUES, Model
from ...running.job import Status, Step, Stop, Why
from ...running.options import Options
from ...running.results import Result
from ...running.runner import Run
from ...running.solver import Solver
from .assignment import Assignment, Cause
from .reasons import Reasons
from .scene import drawn_grids
from .wrapping import wrapped_diagonals

_ABOUT_A_VALUE = ("try", "scan", "reject", "place", "prune")


class Event(NamedTuple):
    """A Step with what the page needs to explain it.

    A solution's `value` is its objective, and its `rule` is one that it wrongly breaks.
    """

    kind: str
    variable: int | None = None
    value: int | None = None
    rule: str | None = None
    causes: tuple[Cause, ...] = ()
    why: Why | None = None
    call: str = ""  # for a program with no board


class Remark(NamedTuple):
    text: str
    step: int | None = None


class Source(NamedTuple):
    """What a program has in place of a solver's pseudocode."""

    text: list[str]
    lines: list[int]  # the one that each step runs, from 1
    variable: str | None  # the one that holds the board, if one was found
    answer: int | None  # the number of solutions that it gave
    remarks: list[Remark]


@dataclass(frozen=True)
class Recording:
    """A search repeats itself, so each distinct event is kept once, and `steps` indexes them."""

    searcher: type[Solver] | Source
    result: Result
    events: list[Event]
    steps: list[int]
    wraps: dict[str, list[int]]  # for each rule that was blamed, the diagonals that it wraps


def record(
    model: Model, name: str, solver: type[Solver], max_steps: int, options: Options
) -> Recording:
    recorder = _Recorder(model, solver, max_steps)
    options = replace(options, progress=True, trace=recorder.hear)
    result = Run(model, name, solver, options).result()
    if result.status is Status.UNSUPPORTED:
        raise InputError(f"{name} cannot run {model}: {result.reason}")
    return Recording(solver, result, list(recorder.events), recorder.steps, recorder.wraps)


class _Recorder:
    def __init__(self, model: Model, solver: type[Solver], max_steps: int) -> None:
        self._model, self._solver, self._max_steps = model, solver, max_steps
        self._clues = {index for grid in drawn_grids(model) for index in grid.clues}
        self._now = Assignment(model)
        self.events: dict[Event, int] = {}
        self.steps: list[int] = []
        self.wraps: dict[str, list[int]] = {}

    @cached_property
    def _reasons(self) -> Reasons:
        """Made only once the run has shown that the model can be decomposed."""
        return Reasons(self._model, decomposed(self._model, self._solver.takes_whole))

    def hear(self, step: Step) -> None:
        if len(self.steps) == self._max_steps:
            raise Stop(Status.LIMIT)
        if not self.steps and step.kind != "start":
            raise ValueError("a solver may report steps only from build() and search()")
        event = self._about_a_value(step) if step.kind in _ABOUT_A_VALUE else self._other(step)
        # A grid shows its clues from the start, so writing them in takes no steps.
        if not (event.kind == "prune" and event.rule == CLUES and event.variable in self._clues):
            self.steps.append(self.events.setdefault(event, len(self.events)))

    def _about_a_value(self, step: Step) -> Event:
        variable = self._index(step.variable)
        if step.value is None or int(step.value) not in self._model.variables[variable].domain:
            raise ValueError(f"{step} names no value of that variable")
        value, blamed = int(step.value), tuple(map(self._index, step.causes))
        if step.kind in ("reject", "prune"):
            checked = Step(step.kind, variable, value, step.rule, blamed)
            rule, causes = (
                (step.rule, self._seen_by(step))
                if step.why
                else self._reasons.explain(checked, self._now)
            )
            if step.kind == "prune":
                self._now.prune(variable, value)
            # Asked here, under the run's time limit, since it may call the user's predicates.
            if rule and rule not in self.wraps and self._model.has_board:
                self.wraps[rule] = wrapped_diagonals(
                    self._model.board, rule, self._reasons.culprits
                )
            return Event(step.kind, variable, value, rule, causes, step.why)
        if step.kind == "place":
            if variable in self._now.placed:
                raise ValueError(f"{step} comes before the undo of that variable's last value")
            self._now.place(variable, value)
        return Event(step.kind, variable, value)

    def _other(self, step: Step) -> Event:
        match step.kind:
            case "start":
                self._now = Assignment(self._model)
                return Event("start")
            case "undo" if self._now.placed:
                return Event("undo", *self._now.undo())
            case "fail":
                variable = None if step.variable is None else self._index(step.variable)
                return Event("fail", variable, None, step.rule, self._seen_by(step), step.why)
            case "solution":
                return self._solution()
        raise ValueError(f"{step} is not a step that can come here")

    def _seen_by(self, step: Step) -> tuple[Cause, ...]:
        """What a whole constraint blames. One that names no values blames its whole scope, and
        of that only the variables that have lost something can be at fault."""
        if step.why is None:
            return ()
        blamed = map(self._index, step.causes)
        return tuple(
            self._now.cause(x) for x in blamed if step.why.values or self._now.is_narrowed(x)
        )

    def _solution(self) -> Event:
        model = self._model
        if len(self._now.placed) < len(model.variables):  # the solver inferred the rest
            return Event("solution")
        values = [value for _, value in sorted(self._now.placed.items())]
        if broken := next(violations(model, values), None):
            return Event("solution", rule=broken.rule)
        self._reasons.has_best = model.objective is not None
        return Event("solution", value=objective_of(model, values))

    def _index(self, variable: int | None) -> int:
        if variable is None or not 0 <= variable < len(self._model.variables):
            raise ValueError(f"a step names variable {variable}, which the model does not have")
        return int(variable)
