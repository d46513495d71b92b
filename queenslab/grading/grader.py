"""Tells whether a file is a model, a heuristic or a program, and grades it as that."""

from dataclasses import replace

from ..errors import InputError
from ..programs.program import Program
from ..programs.runner import Runner
from .models import grade_heuristic, grade_model
from .offers import grade_program
from .report import Grade
from .suite import Suite


def grade_file(program: Program, suite: Suite, is_alone: bool = False) -> Grade:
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
