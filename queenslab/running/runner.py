"""Runs one solver on one model, with the clock on, and turns whatever happens into a Result."""

import copy
import inspect
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from time import perf_counter
from typing import Any

from ..checking.symmetry import canonical, is_least_of_its_class, require_flat_board
from ..errors import InputError, describe, warn
from ..language.evaluation import evaluator
from ..language.expressions import Condition
from ..language.model import OBJECTIVE, Model, Objective, Rule, with_rules
from .guards import alarm, leash, progress_line, room_to_recurse, why_stopped
from .job import Goal, Job, Status, Step, Stop
from .options import Options
from .results import Result, Solution
from .solver import NotInstalled, Solver, Unsupported, as_taken_by


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, carrying what had been found by then."""

    def __init__(self, partial: object) -> None:
        self.partial = partial


class WrongAnswer(Exception):
    """The solver reported something that the checker rejects."""


class _Enough(BaseException):
    """Ends one search of several, without ending the run."""


def new_job(options: Options) -> Job:
    first = options.limit == 1
    return Job(
        goal=Goal.COUNT if options.counting else Goal.FIRST if first else Goal.ALL,
        seed=options.seed,
        threads=options.threads,
        unique=options.unique,
        checkpoint=options.checkpoint,
        scheduler=options.scheduler,
        trace=options.trace,
        limit=options.limit,
        _time_limit=options.time_limit,
    )


class Run:
    """One solver's attempt at one model. Its solutions are not checked here.

    They go to `deliver` as they are found, if it is given, and otherwise into the Result.
    """

    def __init__(
        self,
        model: Model,
        name: str,
        solver: type[Solver],
        options: Options,
        deliver: Callable[[Solution], None] | None = None,
    ) -> None:
        if options.unique:
            require_flat_board(model)
        self.model, self.name, self.solver, self.options = model, name, solver, options
        self._stated = model  # as the solver sees it
        self.not_installed = False
        self.warning = ""  # to give once the solver has accepted the job
        self._deliver = deliver
        self._job = new_job(options)
        self._kept: list[Sequence[int]] = []
        self._classes: set[tuple[int, ...]] = set()
        self._incumbent: tuple[int, ...] | None = None
        self._optimum_proved = False
        self._seconds = {"build": 0.0, "search": 0.0}
        self._guards = ExitStack()
        self._started = False

    def result(self) -> Result:
        try:
            with leash(self.options.time_limit):
                self._before_starting()
            with self._guards:
                status = self._answer()
            reason = "gave up" if status is Status.TIMEOUT else ""
        except Stop as stop:
            status, reason = stop.status, ""
            if status is Status.TIMEOUT:
                reason = why_stopped(stop, self.options.time_limit)
        except Unsupported as refusal:
            status, reason = Status.UNSUPPORTED, str(refusal)
            self.not_installed = isinstance(refusal, NotInstalled)
        except WrongAnswer as error:
            status, reason = Status.ERROR, str(error)
        except KeyboardInterrupt:
            raise Interrupted(self._result(Status.TIMEOUT, "interrupted")) from None
        except (InputError, BrokenPipeError):
            raise
        except (Exception, SystemExit) as error:
            file = inspect.unwrap(self.solver.search).__code__.co_filename
            status, reason = Status.ERROR, describe(error, file)
        return self._result(status, reason)

    def _before_starting(self) -> None:
        """Checks on the model and the job. They are not timed, but the time limit ends them."""
        job, model = self._job, self.model
        if self.solver.counts_only and (job.goal is not Goal.COUNT or model.objective):
            raise Unsupported("it only counts, and has no objective: it builds no solutions")
        if (job.checkpoint or job.scheduler) and not self.solver.splits:
            raise Unsupported("it cannot split a count into jobs for a checkpoint or a scheduler")
        self._stated = as_taken_by(self.solver, model)

    def _answer(self) -> Status:
        job, model = self._job, self._stated
        if model.objective is None:
            return self._search(model, job.goal, self._keep)

        # First prove the optimum; then the best solutions are those of a plain model.
        goal = job.goal
        status = self._optimise(model.objective)
        self._optimum_proved = status is Status.COMPLETE and job.best is not None
        if job.best is None or not self._optimum_proved or goal is Goal.FIRST:
            return status
        at_best = self._requiring(model.objective.cost == job.best)
        return self._search(at_best, goal, self._keep)

    def _optimise(self, objective: Objective) -> Status:
        job, cost_of = self._job, evaluator(objective.cost)

        def improve(values: Sequence[int]) -> None:
            cost = int(cost_of(values))
            if job.best is None or cost < job.best:
                job.best, self._incumbent = cost, tuple(values)
            elif not self.solver.minimizes:
                raise WrongAnswer("it reported a solution that breaks the objective bound")
            if not self.solver.minimizes:
                raise _Enough

        if self.solver.minimizes:
            return self._search(self._stated, Goal.BEST, improve)
        while True:
            bound = [] if job.best is None else [objective.cost < job.best]
            with suppress(_Enough):
                return self._search(self._requiring(*bound), Goal.FIRST, improve)

    def _requiring(self, *bound: Condition) -> Model:
        return with_rules(self._stated, [*self._stated.rules, Rule(OBJECTIVE, bound)])

    def _search(self, model: Model, goal: Goal, receive: Callable[[Sequence[int]], None]) -> Status:
        job = self._job
        job.goal, job._receive = goal, receive
        with leash(None if self._started else self.options.time_limit):
            solver = self.solver(model, job)
            solver.prepare()
        if not self._started:
            if self.warning:
                warn(self.warning)
            self._start_clock()
        if job.trace:
            job.trace(Step("start"))
        self._timed("build", solver.build)
        status = self._timed("search", solver.search)
        if status not in (Status.COMPLETE, Status.TIMEOUT):
            raise TypeError(f"search() must return Status.COMPLETE or TIMEOUT, not {status!r}")
        return Status(status)

    def _start_clock(self) -> None:
        self._started, limit = True, self.options.time_limit
        label = f"{self.model}, {self.name}"
        self._guards.enter_context(room_to_recurse(len(self.model.variables)))
        self._guards.enter_context(progress_line(label, self._job, self.options.progress))
        self._guards.enter_context(alarm(limit))
        if limit is not None:
            self._job._deadline = perf_counter() + limit

    def _timed(self, phase: str, action: Callable[[], Any]) -> Any:
        start = perf_counter()
        try:
            return action()
        finally:
            self._seconds[phase] += perf_counter() - start

    def _keep(self, values: Sequence[int]) -> None:
        if self.options.unique and not self._is_new_class(values):
            return
        self._job._count += 1
        if self._deliver:
            start = perf_counter()
            self._deliver(Solution(self.model, values))
            self._seconds["search"] -= perf_counter() - start
        elif not self.options.counting:
            self._kept.append(copy.copy(values))
        if self._job._count == self.options.limit:
            raise Stop(Status.LIMIT)
        self._job.tick()

    def _is_new_class(self, values: Sequence[int]) -> bool:
        if self.options.counting:
            return is_least_of_its_class(self.model, values)
        if self.options.limit == 1:  # it is the first, and a large board is slow to turn
            return True
        known = len(self._classes)
        self._classes.add(canonical(self.model, values))
        return len(self._classes) > known

    def _result(self, status: Status, reason: str) -> Result:
        job, objective = self._job, None
        solutions = [Solution(self.model, values) for values in self._kept]
        count = job._count
        if self.model.objective and job.best is not None and self._incumbent is not None:
            objective = -job.best if self.model.objective.maximize else job.best
            only_one_asked = self.options.limit == 1 and status is Status.COMPLETE
            cut_short = status is Status.TIMEOUT and not count and not self.options.counting
            if only_one_asked or cut_short:
                solutions, count = [Solution(self.model, self._incumbent)], 1
                if self._deliver:
                    self._deliver(solutions.pop())
        return Result(
            model=self.model,
            solver=self.name,
            status=status,
            count=count,
            solutions=solutions,
            objective=objective,
            reason=reason,
            build_seconds=self._seconds["build"],
            search_seconds=self._seconds["search"] if job._seconds is None else job._seconds,
            nodes=job.nodes,
            counters=job.counters,
            optimum_proved=self._optimum_proved and status is not Status.ERROR,
        )
