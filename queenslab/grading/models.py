"""Grades a model. One of our own solvers does the searching.

The right model knows which rule a wrong solution breaks. Only the student's own model knows which
of its rules forbids a missing one, so that is asked in the child process.
"""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace

from ..checking.answers import Answer, Projection, broken_rules
from ..language.model import Model
from ..programs.calls import Attempt, Call, Entry
from ..programs.runner import Runner
from .causes import why_too_loose
from .marking import MarkedAnswer, mark_solutions
from .report import Grade
from .student_model import StudentModel, Wanted
from .suite import Suite
from .summing import is_enough, summed_up

_NO_OBJECTIVE = "Its objective is missing, or is not the right one."
_TOO_STRICT = "One of its rules is too strict, or its objective is another."


def grade_model(runner: Runner, suite: Suite, blank: Grade) -> Grade:
    wanted = {task.n or 0: Wanted.by(task, suite.against) for task in suite.tasks}
    entry = StudentModel(wanted, suite.tasks[0].time_limit)
    marks = solved_by(entry, runner, suite)
    grade = summed_up(marks, blank, suite)
    if grade.outcome != "failed":
        return grade
    failures = [found for found in marks if not (found.passed or found.problem)]
    if too_loose := [found for found in failures if found.wrong]:
        with suite.deadline():
            return replace(grade, cause=why_too_loose(too_loose[-1], _NO_OBJECTIVE))
    question = WhyMissing(wanted, entry.time_limit, failures[0].missing[0])
    (attempt,) = runner.attempts(question, [failures[0].task.model], suite.terms)
    return replace(grade, cause=str(attempt.value or _TOO_STRICT))


def solved_by(entry: Entry, runner: Runner, suite: Suite, extra: float = 0) -> list[MarkedAnswer]:
    """The marks of a student's model or heuristic, with which one of our solvers searches."""
    marks = []
    with closing(attempts_at(entry, runner, suite, extra)) as attempts:
        for task, attempt in zip(suite.tasks, attempts, strict=False):
            marks.append(mark_solutions(task, attempt))
            with suite.deadline():
                if is_enough(marks) or attempt.error:
                    break
    return marks


def attempts_at(
    entry: Entry, runner: Runner, suite: Suite, extra: float = 0
) -> Generator[Attempt, None, None]:
    seconds = 2 * suite.tasks[0].time_limit + extra  # twice, to build the model too
    terms = replace(suite.terms, time_limit=seconds)
    return runner.attempts(entry, [task.model for task in suite.tasks], terms)


@dataclass(frozen=True)
class WhyMissing(StudentModel):
    """Answers with a sentence on why the student's model lacks a right answer."""

    missing: Answer

    def ask(self, model: Model, projection: Projection, call: Call) -> Attempt:
        broken = next(broken_rules(model, projection, self.missing), None)
        if broken is None:
            return Attempt(value=_TOO_STRICT)
        if broken.rule == "domains":
            return Attempt(value=f"Its {broken.detail}, which a solution needs.")
        return Attempt(value=f"Its rule {broken.rule!r} forbids a right solution.")
