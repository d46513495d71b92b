"""`grade`: test a student's program, model or heuristic against a model's solutions.

Each file goes through these steps.

Setting   suite.py         the sizes to try
          task.py          the right answer at one size
Running   programs.py      a program, by way of ../programs
          models.py        a model (student_model.py) and its mistake, or a heuristic (heuristic.py)
          packing.py       brings their answers back from the child process
Marking   marking.py       compares one answer with the right one
          doubts.py        tells a program that fails from one that could not be read
          summing.py       makes a grade of the marks, and shows one thing that is wrong
Advising  causes.py        guesses a program's mistake, with omissions.py and slips.py
          offers.py        tries the options that may settle a program
Writing   report.py        text, tables and JSON
          autograders.py   JUnit and Gradescope
"""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeAlias, overload

from ..catalog.models import Squares
from ..errors import InputError
from ..programs.program import Program
from ..programs.runner import Runner, Terms
from ..running.job import require_seconds
from .heuristic import grade_heuristic
from .models import grade_model
from .offers import grade_program
from .report import Grade, Gradebook
from .suite import Suite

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
    """Test the program, model or heuristic in a file, or in each of several, at each size in `n`.

        grade("mine.py", against="toroidal", n=[5, 7])
        grade(["gac+ann.py", "gac+bob.py"], n=20, first=True)

    The sizes are 1 to 8 by default, and `time_limit` is for each. With `first`, any one solution
    is right. Other keywords go to the model. This is no sandbox: the file's code runs with all
    your rights.
    """
    require_seconds(time_limit)
    settings = {"given": given, "block": block, **parameters}
    if not isinstance(first, bool):  # the model's own parameter of that name
        settings["first"], first = first, False
    terms = Terms(first=first, time_limit=time_limit)
    if not isinstance(path, str | os.PathLike):
        suite = Suite(against, n, settings, terms)
        return Gradebook(tuple(_graded(Program.named(each), suite) for each in path))

    program = Program.named(path)
    program.require_readable()  # a mistyped name is refused before any work
    return _graded(program, Suite(against, n, settings, terms), is_alone=True)


def _graded(program: Program, suite: Suite, is_alone: bool = False) -> Grade:
    """A file of the wrong kind is an error if it `is_alone`, and a row of a class's table."""
    blank = Grade(str(program), suite.name, False, suite.tasks[0].n, (), _first=suite.terms.first)
    with Runner(program) as runner:
        if program.is_python and not program.entry:
            try:
                program.require_readable()
                outline = runner.outline(suite.tasks[0].model)
            except InputError as error:
                if not suite.has_boards:  # with boards, it fails below as a program
                    return replace(blank, problem=str(error))
            else:
                if outline.is_model and not program.search:
                    return grade_model(runner, suite, blank)
                if outline.is_heuristic or program.search:
                    return grade_heuristic(runner, suite, blank)
        if suite.has_boards:
            return grade_program(runner, suite, blank)
    problem = (
        f"a program gives flat boards, and {suite.name} has none; "
        "a model needs build(), and a heuristic choose() or order()"
    )
    if is_alone:
        raise InputError(problem)
    return replace(blank, problem=problem)
