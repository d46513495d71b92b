"""`solve` and `count`: choose a solver, run it, and check what it says."""

import itertools
import math
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..catalog.models import ModelName, as_model
from ..checking.checker import violations
from ..checking.conflicts import clashing_givens, impossible_rules
from ..checking.twins import twin_slip
from ..errors import is_quiet, warn
from ..language.model import Model
from .finding import SolverName, built_in_solvers, find_solver
from .guards import leash, why_stopped
from .interrupting import Overdue
from .job import Status
from .options import Options
from .results import Result, Solution
from .runner import Interrupted, Run, WrongAnswer, new_job
from .solver import Solver

NO_SOLVER = "queenslab"  # stands in a result that came about before any solver ran

# Checking can cost more than searching, so a count by our own choice of solver is only sampled.
_SAMPLE = 1_000
_REMEMBERED = 1_000_000  # values kept, to catch a repeat among solutions that are streamed out


def solve(
    model: ModelName = "queens",
    solver: SolverName | None = None,
    limit: int | None = 1,
    *,
    unique: bool = False,
    time_limit: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
) -> Result:
    """Find up to `limit` solutions (None for all), each verified by the checker.

    If the model has an objective, they are best solutions. With no `solver`, a suitable one
    is chosen.
    """
    options = Options(
        limit, unique=unique, time_limit=time_limit, seed=seed, threads=threads, progress=progress
    )
    return answer(as_model(model), solver, options)


def count(
    model: ModelName = "queens",
    solver: SolverName | None = None,
    *,
    unique: bool = False,
    time_limit: float | None = None,
    seed: int = 0,
    threads: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Result:
    """Count the solutions (the best ones, if there is an objective) without keeping any."""
    options = Options(
        counting=True,
        unique=unique,
        time_limit=time_limit,
        seed=seed,
        threads=threads,
        checkpoint=None if checkpoint is None else Path(checkpoint),
        scheduler=scheduler,
        progress=progress,
    )
    return answer(as_model(model), solver, options)


def answer(
    model: Model,
    solver: SolverName | None,
    options: Options,
    deliver: Callable[[Solution], None] | None = None,
) -> Result:
    """Run the named or the most suitable solver. `deliver` takes solutions as they come."""
    named = None if solver is None else [find_solver(solver)]
    try:
        with leash(options.time_limit):
            if clash := clashing_givens(model):
                return Result(model, NO_SOLVER, Status.COMPLETE, reason=str(clash))
            candidates = named or _ranked(model, options)
    except Overdue as stop:
        reason = why_stopped(stop, options.time_limit)
        return Result(model, NO_SOLVER, Status.TIMEOUT, reason=reason)

    receive = None  # unless they come one by one, solutions are checked at the end
    if deliver:
        receive = _checking_before(deliver)
    elif options.counting:
        receive = _checking_up_to(_SAMPLE if solver is None else math.inf)

    refusals: list[Result] = []
    missing: list[Result] = []  # those that only need installing
    for name, solver_class in candidates:
        run = Run(model, name, solver_class, options, receive)
        run.warning = _second_best(refusals, name, missing)
        try:
            result = _checked(run.result(), options.time_limit)
        except Interrupted as interrupt:
            assert isinstance(interrupt.partial, Result)
            raise Interrupted(_checked(interrupt.partial, options.time_limit)) from None
        if result.status is not Status.UNSUPPORTED:
            warn_if_impossible(result, options.time_limit)
            return result
        refusals.append(result)
        if run.not_installed:
            missing.append(result)
    return refusals[0]


def warn_if_impossible(result: Result, time_limit: float | None) -> None:
    if result.status is Status.COMPLETE and result.count == 0 and not is_quiet():
        with suppress(Overdue), leash(time_limit):
            for rule in impossible_rules(result.model):
                warn(f"rule {rule!r} can never hold, so {result.model} has no solution")


def cut_short(result: Result, checked: int, reason: str) -> Result:
    """What is left of a result when time ran out with only `checked` of its solutions checked."""
    return replace(
        result,
        status=Status.TIMEOUT,
        reason=f"{reason}, while its solutions were being checked",
        count=checked,
        solutions=result.solutions[:checked],
        objective=result.objective if checked else None,
        optimum_proved=result.optimum_proved and checked > 0,
    )


def _ranked(model: Model, options: Options) -> list[tuple[str, type[Solver]]]:
    solvers, job = built_in_solvers(), new_job(options)
    scores = {name: solver(model, job).suitability() for name, solver in solvers}
    return sorted((s for s in solvers if scores[s[0]] > 0), key=lambda s: -scores[s[0]])


def _second_best(refusals: list[Result], name: str, missing: list[Result]) -> str:
    """A warning, if the solver that is left may take far longer than the user expects."""
    if missing:
        return f"{missing[0].solver} would suit this best, but {missing[0].reason}"
    if len(refusals) > 1:
        first = refusals[0]
        return f"{first.solver} cannot run this ({first.reason}), and {name} may take very long"
    return ""


def _checking_before(deliver: Callable[[Solution], None]) -> Callable[[Solution], None]:
    seen: set[Solution] = set()

    def receive(solution: Solution) -> None:
        if problem := _fault(solution, seen):
            raise WrongAnswer(problem)
        if len(seen) < _REMEMBERED // max(len(solution), 1):
            seen.add(solution)
        deliver(solution)

    return receive


def _checking_up_to(most: float) -> Callable[[Solution], None]:
    numbers = itertools.count()

    def receive(solution: Solution) -> None:
        if next(numbers) < most and (problem := _fault(solution, set())):
            raise WrongAnswer(problem)

    return receive


def _checked(result: Result, time_limit: float | None) -> Result:
    seen: set[Solution] = set()
    try:
        with leash(time_limit):
            for solution in result.solutions:
                if problem := _fault(solution, seen):
                    failed = replace(result, status=Status.ERROR, reason=problem)
                    return replace(failed, count=0, solutions=[], optimum_proved=False)
                if len(result.solutions) > 1:
                    seen.add(solution)
    except Overdue as stop:
        return cut_short(result, len(seen), why_stopped(stop, time_limit))
    return result


def _fault(solution: Solution, seen: set[Solution]) -> str | None:
    if broken := next(violations(solution.model, solution.values), None):
        slip = twin_slip(solution.model, solution.values)
        return f"it reported a non-solution, where {broken}" + (f". {slip}" if slip else "")
    return "it reported a solution more than once" if seen and solution in seen else None
