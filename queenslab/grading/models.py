"""Grades a model or a heuristic. For both, one of our own solvers does the searching."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..catalog.plugins import SOLVERS
from ..errors import InputError
from ..programs.runner import Runner, can_be_sent
from ..running.finding import find_solver
from .heuristic import GuidedSearch
from .marking import MarkedAnswer, mark_solutions
from .model_causes import TOO_STRICT, WhyMissing, why_too_loose
from .report import Grade
from .student_model import StudentModel, Wanted
from .suite import Suite
from .summing import is_enough, summed_up


def grade_model(runner: Runner, suite: Suite, blank: Grade) -> Grade:
    wanted = {task.n or 0: Wanted.by(task, suite.against) for task in suite.tasks}
    entry = StudentModel(wanted, suite.tasks[0].time_limit)
    marks = _solved_by(entry, runner, suite)
    grade = summed_up(marks, blank, suite)
    if grade.outcome != "failed":
        return grade
    failures = [found for found in marks if not (found.passed or found.problem)]
    if too_loose := [found for found in failures if found.wrong]:
        with suite.deadline():
            return replace(grade, cause=why_too_loose(too_loose[-1]))
    question = WhyMissing(wanted, entry.time_limit, failures[0].missing[0])
    (attempt,) = runner.attempts(question, [failures[0].task.model], suite.terms)
    return replace(grade, cause=str(attempt.value or TOO_STRICT))


def grade_heuristic(runner: Runner, suite: Suite, blank: Grade) -> Grade:
    search = runner.program.search or SOLVERS.package.PRUNINGS[0]
    find_solver(search)  # a mistyped name is no fault of the student's, so it is an error
    for key, value in suite.tasks[0].settings.items():
        if not can_be_sent(value):
            raise InputError(f"{key} cannot be sent to a heuristic's process: give plain data")
    settings = {task.n or 0: task.settings for task in suite.tasks}
    entry = GuidedSearch(search, suite.against, settings, Path.cwd(), suite.tasks[0].time_limit)
    return replace(summed_up(_solved_by(entry, runner, suite), blank, suite), _search=search)


def _solved_by(
    entry: StudentModel | GuidedSearch, runner: Runner, suite: Suite
) -> list[MarkedAnswer]:
    marks = []
    models = [task.model for task in suite.tasks]
    terms = replace(suite.terms, time_limit=2 * entry.time_limit)  # to build it and report, too
    with closing(runner.attempts(entry, models, terms)) as attempts:
        for task, attempt in zip(suite.tasks, attempts, strict=False):
            marks.append(mark_solutions(task, attempt))
            with suite.deadline():
                if is_enough(marks) or attempt.error:
                    break
    return marks
