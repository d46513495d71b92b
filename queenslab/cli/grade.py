"""`queenslab grade`."""

import argparse
import glob
import os
from dataclasses import replace
from pathlib import Path

from ..grading import TIME_LIMIT, grade
from ..grading.report import AUTOGRADERS, FORMATS
from ..programs.program import Program
from . import options
from .output import Exit, Output

EXAMPLES = [
    "mine.py",
    "eight.c",
    "mine.py:Puzzle.solve --first -n 20",
    "mine.py --against toroidal -n 5,7",
    "my_model.py --against send-more-money",
    "class/*.py -o marks.csv",
    '"gac+class/*.py" --first -n 20',
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a program (.py, .c, .cpp, .java, .js or an executable), a model or a heuristic; "
        "FILE.py:name names what to call, and gac+FILE.py the search for a heuristic; "
        "it runs with your rights, in no sandbox",
    )
    parser.add_argument(
        "--against", default="queens", metavar="MODEL", help="the right answer (default: queens)"
    )
    parser.add_argument("--first", action="store_true", help="any one solution is right")
    options.add_settings(parser, sweep=True, file_help="a puzzle or data file for the model")
    options.add_time_limit(parser, TIME_LIMIT)
    options.add_output(parser, FORMATS)


def run(arguments: argparse.Namespace) -> Exit:
    is_xml = arguments.format is None and (arguments.output or "").lower().endswith(".xml")
    format = "junit" if is_xml else options.chosen_format(arguments, FORMATS)
    own_options = ["against", "time_limit"]
    if arguments.first:  # without the flag, `--set first=3` is for a model with that parameter
        own_options.append("first")
    settings = {"first": arguments.first, **options.settings(arguments, *own_options)}
    if arguments.n is not None:
        settings["n"] = options.sizes(arguments.n)
    if arguments.file is not None:
        settings["file"] = arguments.file
    arguments.files = [file for pattern in arguments.files for file in _expanded(pattern)]
    # An autograder needs its report even when the one file is not there.
    is_class = len(arguments.files) > 1 or format in AUTOGRADERS
    with Output(arguments.output, arguments) as output:
        result = grade(
            arguments.files if is_class else arguments.files[0],
            against=arguments.against,
            time_limit=arguments.time_limit,
            **settings,
        )
        output.write(result.render(format))
    return Exit.DONE if result.passed else Exit.FAILED


def _expanded(pattern: str) -> list[str]:
    """Windows' shells leave `class/*.py` to the command."""
    program = Program.named(pattern)
    if os.path.lexists(program.path):
        return [pattern]
    found = sorted(glob.glob(str(program.path), recursive=True))  # noqa: PTH207 (may be absolute)
    return [str(replace(program, path=Path(file))) for file in found] or [pattern]
