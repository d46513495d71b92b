"""Runs a solver and keeps the steps that it reports."""

from dataclasses import dataclass

from ...checking.checker import objective_of, violations
from ...errors import InputError
from ...language.model import Model
from ...running.job import Status, Step, Stop
from ...running.options import Options
from ...running.results import Result
from ...running.runner import Run
from ...running.solver import Solver
from .reasons import Reasons

_ABOUT_A_VALUE = ("try", "scan", "reject", "place", "prune")


@dataclass(frozen=True)
class Recording:
    """A search repeats itself, so each distinct event is kept once, and `steps` indexes them.

    An event is a Step with what the page needs to explain it. A solution's `value` is its
    objective, and its `rule` is one that it wrongly breaks.
    """

    solver: type[Solver]
    result: Result
    events: list[Step]
    steps: list[int]


def record(
    model: Model, name: str, solver: type[Solver], max_steps: int, time_limit: float | None
) -> Recording:
    recorder = _Recorder(model, max_steps)
    options = Options(time_limit=time_limit, progress=True, trace=recorder.hear)
    result = Run(model, name, solver, options).result()
    if result.status is Status.UNSUPPORTED:
        raise InputError(f"{name} cannot run {model}: {result.reason}")
    return Recording(solver, result, list(recorder.events), recorder.steps)


class _Recorder:
    def __init__(self, model: Model, max_steps: int) -> None:
        self._model, self._max_steps = model, max_steps
        self._reasons = Reasons(model)
        self._placed: dict[int, int] = {}  # in the order of assignment
        self.events: dict[Step, int] = {}
        self.steps: list[int] = []

    def hear(self, step: Step) -> None:
        if len(self.steps) == self._max_steps:
            raise Stop(Status.LIMIT)
        if not self.steps and step.kind != "start":
            raise ValueError("a solver may report steps only from build() and search()")
        event = self._about_a_value(step) if step.kind in _ABOUT_A_VALUE else self._other(step)
        self.steps.append(self.events.setdefault(event, len(self.events)))

    def _about_a_value(self, step: Step) -> Step:
        variable = self._index(step.variable)
        if step.value is None or int(step.value) not in self._model.variables[variable].domain:
            raise ValueError(f"{step} names no value of that variable")
        value, rule, causes = int(step.value), step.rule, tuple(map(self._index, step.causes))
        if step.kind == "place":
            if variable in self._placed:
                raise ValueError(f"{step} comes before the undo of that variable's last value")
            self._placed[variable] = value
        elif step.kind == "reject" and rule is None:
            rule, causes = self._reasons.against(variable, value, self._placed)
        return Step(step.kind, variable, value, rule, causes)

    def _other(self, step: Step) -> Step:
        match step.kind:
            case "start":
                self._placed.clear()
                return Step("start")
            case "undo" if self._placed:
                return Step("undo", *self._placed.popitem())
            case "fail":
                variable = None if step.variable is None else self._index(step.variable)
                return Step("fail", variable, rule=step.rule)
            case "solution":
                return self._solution()
        raise ValueError(f"{step} is not a step that can come here")

    def _solution(self) -> Step:
        model = self._model
        if len(self._placed) < len(model.variables):  # the solver inferred the rest
            return Step("solution")
        values = [value for _, value in sorted(self._placed.items())]
        if broken := next(violations(model, values), None):
            return Step("solution", rule=broken.rule)
        self._reasons.has_best = model.objective is not None
        return Step("solution", value=objective_of(model, values))

    def _index(self, variable: int | None) -> int:
        if variable is None or not 0 <= variable < len(self._model.variables):
            raise ValueError(f"a step names variable {variable}, which the model does not have")
        return int(variable)
