"""`grade`: test a student's program, or model, against a model's solutions.

exam.py        the sizes to try, each with its right answer
sitting.py     runs one file, and turns its marks into a grade
stated.py      solves a student's model, in the child process
marking.py     compares one answer with the right one
evidence.py    shows one thing that is wrong
offers.py      the option that may settle a program that did not pass
causes.py      guesses the mistake behind a wrong answer
omissions.py   guesses why solutions are missing
slips.py       looks in the source for mistakes that lose solutions
report.py      the result, as text, tables and JSON
autograders.py the same, as JUnit's XML and Gradescope's JSON
"""

import os
from collections.abc import Iterable
from typing import Any, TypeAlias, overload

from ...catalog.models import Squares
from ...errors import InputError
from ...programs.program import Program
from ...programs.runner import Runner, Terms
from ...running.options import Options
from .exam import Exam
from .report import Grade, Gradebook
from .sitting import Sitting

TIME_LIMIT = 10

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
    first: bool = False,
    **parameters: Any,
) -> Grade | Gradebook:
    """Test the program or model in a file, or in each of several, at each size in `n`.

    The sizes are 1 to 8 by default, and `time_limit` is for each. With `first`, any one solution
    is right. Other keywords go to the model. This is no sandbox: the file's code runs with all
    your rights.
    """
    Options(time_limit=time_limit)
    settings = {"given": given, "block": block, **parameters}
    if not isinstance(first, bool):  # the model's own parameter of that name
        settings["first"], first = first, False
    terms = Terms(first=first, time_limit=time_limit)
    if not isinstance(path, str | os.PathLike):
        exam = Exam(against, n, settings, terms)
        return Gradebook(tuple(_graded(Program.named(each), exam) for each in path))

    program = Program.named(path)
    program.require_readable()  # a mistyped name is refused before any work
    exam = Exam(against, n, settings, terms)
    sitting = Sitting(Runner(program), exam)
    if not (exam.has_boards or sitting.is_model() or sitting.fault_in_source()):
        raise InputError(sitting.why_no_program())
    return _graded(program, exam)


def _graded(program: Program, exam: Exam) -> Grade:
    with Runner(program) as runner:
        return Sitting(runner, exam).grade()
