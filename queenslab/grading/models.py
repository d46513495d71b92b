"""Grades a model or a heuristic. For both, one of our own solvers does the searching."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..catalog.plugins import SOLVERS
from ..errors import InputError
from ..programs.output import Answer, error_of
from ..programs.runner import Runner, call_for, can_be_sent
from ..running.finding import find_solver
from .heuristic import GuidedSearch
from .marking import MarkedAnswer, mark, mark_assignments
from .model_causes import TOO_STRICT, WhyMissing, why_too_loose
from .report import Grade
from .stated import StatedModel, Wanted
from .suite import Suite
from .summing import is_enough, summed_up


def grade_model(runner: Runner, suite: Suite, blank: Grade) -> Grade:
    wanted = {task.n or 0: Wanted.by(task) for task in suite.tasks}
    marks = _solved_by(StatedModel(wanted, suite.tasks[0].time_limit), runner, suite)
    grade = summed_up(marks, blank, suite)
    if grade.outcome != "failed":
        return grade
    failures = [found for found in marks if not (found.passed or found.problem)]
    if too_loose := [found for found in failures if found.wrong]:
        with suite.deadline():
            return replace(grade, cause=why_too_loose(too_loose[-1]))
    cause = _why_missing(failures[0], runner, suite) if failures[0].missing else ""
    return replace(grade, cause=cause)


def grade_heuristic(runner: Runner, suite: Suite, blank: Grade) -> Grade:
    search = runner.program.search or SOLVERS.package.PRUNINGS[0]
    find_solver(search)  # a mistyped name is no fault of the student's, so it is an error
    for key, value in suite.tasks[0].settings.items():
        if not can_be_sent(value):
            raise InputError(f"{key} cannot be sent to a heuristic's process: give plain data")
    settings = {task.n or 0: task.settings for task in suite.tasks}
    entry = GuidedSearch(search, suite.against, settings, Path.cwd(), suite.tasks[0].time_limit)
    return replace(summed_up(_solved_by(entry, runner, suite), blank, suite), _search=search)


def _why_missing(failure: MarkedAnswer, runner: Runner, suite: Suite) -> str:
    call = call_for(failure.task.model, suite.terms)
    (attempt,) = runner.attempts(WhyMissing.of(failure), [call], suite.terms)
    return str(attempt.value or TOO_STRICT)


def _solved_by(
    entry: StatedModel | GuidedSearch, runner: Runner, suite: Suite
) -> list[MarkedAnswer]:
    marks = []
    calls = [call_for(task.model, suite.terms) for task in suite.tasks]
    terms = replace(suite.terms, time_limit=2 * entry.time_limit)  # to build it and report, too
    with closing(runner.attempts(entry, calls, terms)) as attempts:
        for task, attempt in zip(suite.tasks, attempts, strict=False):
            problem = error_of(attempt)
            if suite.has_boards:
                answer = Answer(task.model, attempt, attempt.items or [], problem=problem)
                marks.append(mark(task, answer))
            else:
                marks.append(mark_assignments(task, attempt, problem))
            with suite.deadline():
                if is_enough(marks) or attempt.error:
                    break
    return marks
