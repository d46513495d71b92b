"""`grade`: test a student's solver against a model's solutions.

exam.py      the sizes to try, each with its right answer
process.py   runs child.py in a process of its own, on the clock
child.py     calls the solver there, and reports what came back
entry.py     loads the student's file, and finds the solver in it
boards.py    reads the many ways of writing a board
marking.py   compares one answer with the right one
causes.py    guesses the mistake behind a wrong answer
omissions.py guesses why solutions are missing
slips.py     looks in the source for mistakes that lose solutions
report.py    the result, as text, tables and JSON
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeAlias, overload

from ...catalog.models import Squares
from ...running.options import Options
from .boards import is_one_board
from .causes import likely_cause
from .entry import read_submission
from .exam import Exam
from .marking import MarkedAnswer, mark
from .process import attempts
from .report import Grade, Gradebook, example

TIME_LIMIT = 10
_TELLING = 8  # with fewer solutions than this, different mistakes give the same answer

File: TypeAlias = str | os.PathLike[str]


@overload
def grade(path: File, /, **options: Any) -> Grade: ...
@overload
def grade(path: Iterable[File], /, **options: Any) -> Gradebook: ...
def grade(
    path: File | Iterable[File],
    /,
    *,
    against: File = "queens",
    n: int | Iterable[int] | None = None,
    given: Squares = (),
    block: Squares = (),
    time_limit: float = TIME_LIMIT,
    **parameters: Any,
) -> Grade | Gradebook:
    """Test the solver in a file, or in each of several, at each size in `n` (default: 1 to 8).

    `time_limit` is for each size. Other keywords go to the model. This is no sandbox: the
    file's code runs with all your rights.
    """
    Options(time_limit=time_limit)
    if isinstance(path, str | os.PathLike):
        read_submission(Path(path))  # a mistyped name is refused before any work
        return _graded(Path(path), Exam(against, n, given, block, parameters), time_limit)
    exam = Exam(against, n, given, block, parameters)
    return Gradebook(tuple(_graded(Path(each), exam, time_limit) for each in path))


def _graded(path: Path, exam: Exam, time_limit: float) -> Grade:
    marks = _marks(path, exam, time_limit)
    failures = [found for found in marks if not found.passed]
    sizes = tuple(found.task.n for found in marks if found.passed)
    if not failures:
        return Grade(str(path), exam.name, passed=True, n=sizes[-1], sizes=sizes)
    first = failures[0]
    return Grade(
        str(path),
        exam.name,
        passed=False,
        n=first.task.n,
        sizes=tuple(size for size in sizes if size < first.task.n),
        wrong=first.wrong_count,
        missing=first.missing_count,
        duplicates=len(first.repeated),
        problem=first.problem,
        cause=likely_cause(path, marks, _keeps_state(path, first, time_limit)),
        example=example(first),
    )


def _marks(path: Path, exam: Exam, time_limit: float) -> Sequence[MarkedAnswer]:
    """Goes a little past the first failure: at n=1, most mistakes look alike."""
    marks: list[MarkedAnswer] = []
    one_board = False
    with closing(attempts(path, exam.tasks, time_limit)) as answers:
        for task, attempt in zip(exam.tasks, answers, strict=False):
            if not one_board and is_one_board(task.model.board, attempt.items):
                one_board = True  # on the tiny boards before, that looked like a list of boards
                marks = [mark(old.task, old.attempt, one_board) for old in marks]
            marks.append(mark(task, attempt, one_board))
            if len(task.solutions) >= _TELLING and not all(found.passed for found in marks):
                break
    return marks


def _keeps_state(path: Path, failure: MarkedAnswer, time_limit: float) -> bool:
    """In a fresh process, does it pass, or give more or less when it is asked twice?"""
    if failure.attempt.error:
        return False
    again = attempts(path, [failure.task] * 2, time_limit)
    marks = [mark(failure.task, attempt, failure.one_board) for attempt in again]
    if any(found.attempt.error for found in marks):
        return False
    return marks[0].passed or marks[0].total != marks[1].total
