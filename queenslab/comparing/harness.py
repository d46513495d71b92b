"""`compare`: run each solver on each model, timed alike, and have the answers judged."""

import os
from collections.abc import Iterable
from dataclasses import replace
from statistics import median

from ..catalog.models import ModelName, as_model
from ..catalog.plugins import SOLVERS
from ..checking.symmetry import require_flat_board
from ..errors import InputError, warn, whole_number
from ..running.finding import SolverName, built_in_solvers, find_solver
from ..running.job import Status
from ..running.options import Options
from ..running.results import Result
from ..running.runner import Interrupted, Run
from ..running.solver import Solver
from ..running.solving import warn_if_impossible
from .comparison import Comparison
from .judging import Contest, is_finished, judge

DEFAULT_TIME_LIMIT = 30.0


def compare(
    models: ModelName | Iterable[ModelName] = "queens",
    solvers: SolverName | Iterable[SolverName] | None = None,
    *,
    first: bool = False,
    unique: bool = False,
    repeat: int = 1,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
) -> Comparison:
    """Find every solution of each model with each solver, and check that the sets are the same.

    `solvers="all"` is every built-in one that can. With `first`, each finds one solution only.
    """
    whole_number("repeat", repeat)
    options = Options(
        1 if first else None, time_limit=time_limit, seed=seed, threads=threads, progress=progress
    )
    if isinstance(models, str) or not isinstance(models, Iterable):
        models = [models]
    problems = [as_model(model) for model in models]
    named, optional = _entrants(solvers)
    if not problems or not named:
        raise InputError("compare needs at least one model and one solver")
    for model in problems if unique else ():
        require_flat_board(model)

    counters = {name for name, solver in named.items() if solver.counts_only}
    styles = {name: solver.style for name, solver in named.items()}
    rounds = []
    contest = Contest(counters, first, unique, time_limit)
    for model in problems:
        runs: list[Result] = []
        try:
            for name, solver in named.items():
                counting = solver.counts_only and not first
                own = replace(options, counting=True, unique=unique) if counting else options
                run = Run(model, name, solver, own)
                result = _repeated(run, repeat)
                if name not in optional or result.status is not Status.UNSUPPORTED:
                    runs.append(result)
                elif run.not_installed:
                    warn(f"{name} is left out: {result.reason}")
            if not runs:
                raise InputError(f"no solver can run {model}; `--solver NAME` says why not")
            rounds.append(judge(model, runs, contest))
        except KeyboardInterrupt:
            if runs:
                rounds.append(judge(model, runs, contest))
            raise Interrupted(Comparison(rounds, styles)) from None
        warn_if_impossible(max(runs, key=is_finished), time_limit)
    return Comparison(rounds, styles)


def _entrants(
    solvers: SolverName | Iterable[SolverName] | None,
) -> tuple[dict[str, type[Solver]], set[str]]:
    """The solvers by name, and those of them that came in through "all"."""
    if solvers is None:
        solvers = SOLVERS.package.COMPARED
    wanted = [solvers] if isinstance(solvers, str | os.PathLike | type) else list(solvers)
    named = dict(built_in_solvers()) if "all" in wanted else {}
    optional = set(named)
    for solver in dict.fromkeys(wanted):
        if solver != "all":
            name, solver_class = find_solver(solver)
            if named.get(name, solver_class) is not solver_class:  # two files with one name
                name = f"{name} ({len(named) + 1})"
            named[name] = solver_class
            optional.discard(name)
    return named, optional


def _repeated(run: Run, repeat: int) -> Result:
    """The run's result, with the median times of `repeat` runs."""
    result = run.result()
    builds, searches = [result.build_seconds], [result.search_seconds]
    while is_finished(result) and len(builds) < repeat:
        again = Run(run.model, run.name, run.solver, run.options).result()
        if not is_finished(again):
            return again
        same_set = run.options.limit == 1 or set(again.solutions) == set(result.solutions)
        if again.count != result.count or not same_set:
            return replace(again, status=Status.ERROR, reason="a repeat gave another answer")
        builds.append(again.build_seconds)
        searches.append(again.search_seconds)
    return replace(result, build_seconds=median(builds), search_seconds=median(searches))
