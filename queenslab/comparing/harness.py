"""`compare`: run each solver on each model, timed alike, and see whether they agree."""

import gc
import os
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Any

from ..catalog.models import ModelName
from ..catalog.plugins import SOLVERS
from ..checking.symmetry import require_flat_board
from ..errors import InputError, warn, whole_number
from ..language.model import Model
from ..results import Result, Status
from ..running.finding import SolverName, built_in_solvers, find_solver
from ..running.job import Goal, Job, goal_for, validated
from ..running.runner import Interrupted, Run
from ..running.solver import Solver
from ..running.solving import warn_if_impossible
from .agreement import Contest, Round, is_finished, round_of
from .comparison import Comparison
from .progress import Progress
from .sweep import Axes, Case, cases_of, sweep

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
    vary: Mapping[str, Any] | None = None,
    over: Mapping[str, Any] | None = None,
) -> Comparison:
    """Find every solution of each model with each solver, and check that the sets are the same.

    `solvers="all"` is every built-in one that can. With `first`, each finds one solution only.
    `vary` and `over` map the models' parameters to their values. Each combination in `vary` gets
    its own rows, which give the median and the range across the combinations in `over`.
    """
    limit = 1 if first else None
    job = validated(Job(goal_for(limit), seed, threads, unique, limit=limit, time_limit=time_limit))
    given = [models] if isinstance(models, str) or not isinstance(models, Iterable) else [*models]
    if given and (vary or over):
        cases = sweep(given, Axes({}, vary or {}, over or {}), progress)
    else:
        cases = cases_of(given)
    return Race(solvers, job, repeat, progress).run(cases)


class Race:
    """Some solvers, and what is asked of each."""

    def __init__(
        self,
        solvers: SolverName | Iterable[SolverName] | None,
        job: Job,
        repeat: int,
        progress: bool,
    ) -> None:
        self._repeat, self._job, self._progress = whole_number("repeat", repeat), job, progress
        self._solvers, self._optional = _entrants(solvers)

    def run(self, cases: Sequence[Case]) -> Comparison:
        """On Ctrl-C, the Interrupted carries a comparison of the runs that had finished."""
        if not cases or not self._solvers:
            raise InputError("compare needs at least one model and one solver")
        for case in cases if self._job.unique else ():
            require_flat_board(case.model)
        rounds: list[Round] = []
        total, wanted = len(cases) * len(self._solvers), self._progress and len(cases) > 1
        try:
            with (
                closing(Progress("run", total, wanted)) as progress,
                closing(_in_turn(cases)) as turns,
            ):
                for case in turns:
                    self._add_round(case, rounds, progress)
        except KeyboardInterrupt:
            raise Interrupted(Comparison(rounds, is_whole=False)) from None
        return Comparison(rounds)

    def _add_round(self, case: Case, rounds: list[Round], progress: Progress) -> None:
        runs: list[Result] = []
        try:
            for name in self._solvers:
                progress.advance()
                if (result := self._result(case.model, name)) is not None:
                    runs.append(result)
            if not runs:
                raise InputError(f"no solver can run {case}; `--solver NAME` says why not")
            round = round_of(case, runs, self._contest(runs))
        except KeyboardInterrupt:
            if runs:
                rounds.append(round_of(case, runs, self._contest(runs)))
            raise
        rounds.append(round)
        if not case.sample:  # among random samples, some are expected to have no solution
            warn_if_impossible(max(runs, key=is_finished), self._job.time_limit)

    def _result(self, model: Model, name: str) -> Result | None:
        """None if the solver came in through "all", and cannot do this job."""
        solver = self._solvers[name]
        was_counter = solver.counts_only
        if was_counter and self._job.limit is None:
            job = replace(self._job, goal=Goal.COUNT)
        else:  # every solution is checked, before rotations and reflections are left out
            job = replace(self._job, unique=False)
        new_run = partial(
            Run,
            model,
            name,
            solver,
            job,
            progress=self._progress,
            count_will_do=self._job.limit is None and not self._job.unique,
        )
        run = new_run()
        result = _with_median_times(run.result(), new_run, self._repeat)
        if solver.counts_only and not was_counter:  # a program shows that only by running
            return self._result(model, name)
        if name not in self._optional or result.status is not Status.UNSUPPORTED:
            return result
        if run.not_installed:
            warn(f"{name} is left out: {result.reason}")
        return None

    def _contest(self, runs: Sequence[Result]) -> Contest:
        return Contest(
            styles={name: solver.style for name, solver in self._solvers.items()},
            counters={run.solver for run in runs if run._counts_only},
            first=self._job.limit == 1,
            unique=self._job.unique,
            time_limit=self._job.time_limit,
        )


def _in_turn(cases: Sequence[Case]) -> Generator[Case, None, None]:
    """Hides the other models from the garbage collector, whose pauses would count as a run's."""
    if len(cases) == 1:
        yield cases[0]
        return
    try:
        for case in cases:
            gc.freeze()
            yield case
            gc.collect()  # quick, since it sees only what that case has left
    finally:
        gc.unfreeze()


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


def _with_median_times(result: Result, new_run: Callable[[], Run], repeat: int) -> Result:
    """The first run's result, with the median times of `repeat` runs."""
    builds, searches = [result.build_seconds], [result.search_seconds]
    while is_finished(result) and len(builds) < repeat:
        run = new_run()
        again = run.result()
        if not is_finished(again):
            return again
        same_set = run.asked.limit == 1 or set(again.solutions) == set(result.solutions)
        if again.count != result.count or not same_set:
            return replace(again, status=Status.ERROR, reason="a repeat gave another answer")
        builds.append(again.build_seconds)
        searches.append(again.search_seconds)
    return replace(result, build_seconds=median(builds), search_seconds=median(searches))
