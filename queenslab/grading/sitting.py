"""One file sits the exam: it is run, its answers are marked, and it gets a grade."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..catalog.plugins import SOLVERS
from ..errors import InputError
from ..programs.answers import Answer, error_of
from ..programs.runner import Runner, call_for, can_be_sent
from ..running.finding import find_solver
from .exam import Exam
from .heuristic import GuidedSearch
from .marking import MarkedAnswer, mark, mark_assignments
from .model_causes import TOO_STRICT, WhyMissing, why_too_loose
from .programs import ProgramSitting
from .report import Grade
from .stated import StatedModel, Wanted
from .summing import is_enough, summed_up


class Sitting:
    """A file is a model, a heuristic or a program. Each is run in its own way, and marked alike."""

    def __init__(self, runner: Runner, exam: Exam) -> None:
        self._runner, self._exam = runner, exam
        self._blank = Grade(
            str(runner.program), exam.name, False, exam.tasks[0].n, (), _first=exam.terms.first
        )

    def grade(self, is_alone: bool = False) -> Grade:
        """A file of the wrong kind is an error if it `is_alone`, and a row of a class's table."""
        program, exam = self._runner.program, self._exam
        if program.is_python and not program.entry:
            try:
                program.require_readable()
                outline = self._runner.outline(exam.tasks[0].model)
            except InputError as error:
                if not exam.has_boards:  # with boards, it fails below as a program
                    return replace(self._blank, problem=str(error))
            else:
                if outline.is_model and not program.search:
                    return self._as_a_model()
                if outline.is_heuristic or program.search:
                    return self._as_a_heuristic()
        if not exam.has_boards:
            problem = (
                f"a program gives flat boards, and {exam.name} has none; "
                "a model needs build(), and a heuristic choose() or order()"
            )
            if is_alone:
                raise InputError(problem)
            return replace(self._blank, problem=problem)
        return ProgramSitting(self._runner, exam, self._blank).grade()

    def _as_a_model(self) -> Grade:
        tasks = self._exam.tasks
        wanted = {task.n or 0: Wanted.by(task) for task in tasks}
        marks = self._solved_by(StatedModel(wanted, tasks[0].time_limit))
        grade = summed_up(marks, self._blank, self._exam)
        if grade.outcome != "failed":
            return grade
        failures = [found for found in marks if not (found.passed or found.problem)]
        if too_loose := [found for found in failures if found.wrong]:
            with self._exam.on_a_leash():
                return replace(grade, cause=why_too_loose(too_loose[-1]))
        return replace(grade, cause=self._why_missing(failures[0]) if failures[0].missing else "")

    def _why_missing(self, failure: MarkedAnswer) -> str:
        terms = self._exam.terms
        call = call_for(failure.task.model, terms)
        (attempt,) = self._runner.attempts(WhyMissing.of(failure), [call], terms)
        return str(attempt.value or TOO_STRICT)

    def _as_a_heuristic(self) -> Grade:
        exam, program = self._exam, self._runner.program
        search = program.search or SOLVERS.package.PRUNINGS[0]
        find_solver(search)  # a mistyped name is no fault of the student's, so it is an error
        for key, value in exam.tasks[0].settings.items():
            if not can_be_sent(value):
                raise InputError(f"{key} cannot be sent to a heuristic's process: give plain data")
        settings = {task.n or 0: task.settings for task in exam.tasks}
        entry = GuidedSearch(search, exam.against, settings, Path.cwd(), exam.tasks[0].time_limit)
        return replace(summed_up(self._solved_by(entry), self._blank, exam), _search=search)

    def _solved_by(self, entry: StatedModel | GuidedSearch) -> list[MarkedAnswer]:
        """The marks, where one of our solvers does the searching."""
        exam, marks = self._exam, []
        calls = [call_for(task.model, exam.terms) for task in exam.tasks]
        terms = replace(exam.terms, time_limit=2 * entry.time_limit)  # to build it and report, too
        with closing(self._runner.attempts(entry, calls, terms)) as attempts:
            for task, attempt in zip(exam.tasks, attempts, strict=False):
                problem = error_of(attempt)
                if exam.has_boards:
                    answer = Answer(task.model, attempt, attempt.items or [], problem=problem)
                    marks.append(mark(task, answer))
                else:
                    marks.append(mark_assignments(task, attempt, problem))
                with exam.on_a_leash():
                    if is_enough(marks) or attempt.error:
                        break
        return marks
