"""`queenslab grade`."""

import argparse

from ..teaching.grading import TIME_LIMIT, grade
from ..teaching.grading.report import FORMATS
from . import options
from .output import Exit, Output

EXAMPLES = [
    "mine.py",
    "mine.py --against toroidal -n 5,7",
    "mine.py --given b4",
    "class/*.py -o marks.csv",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a .py file with solve(n), Solution.solveNQueens(n) or build(n); "
        "it runs with your rights, in no sandbox",
    )
    parser.add_argument(
        "--against", default="queens", metavar="MODEL", help="the right answer (default: queens)"
    )
    options.add_size(parser, sweep=True)
    options.add_settings(parser)
    options.add_time_limit(parser, TIME_LIMIT)
    options.add_output(parser, FORMATS)


def run(arguments: argparse.Namespace) -> Exit:
    format = options.chosen_format(arguments, FORMATS)
    settings = options.settings(arguments, "against", "time_limit")
    if arguments.n is not None:
        settings["n"] = options.sizes(arguments.n)
    with Output(arguments.output, arguments) as output:
        result = grade(
            arguments.files if len(arguments.files) > 1 else arguments.files[0],
            against=arguments.against,
            time_limit=arguments.time_limit,
            **settings,
        )
        output.write(result.render(format))
    return Exit.DONE if result.passed else Exit.FAILED
