"""`queenslab check`."""

import argparse
from pathlib import Path

from ..errors import InputError
from ..reading.check import check
from ..reading.check_result import FORMATS
from . import options
from .output import Exit, Output

EXAMPLES = [
    "--file board.txt",
    "toroidal --file boards.txt",
    "--puzzle regions.txt --file answer.txt",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_model(parser)
    parser.add_argument("--puzzle", metavar="PATH", help="the puzzle file that the boards answer")
    options.add_output(parser, FORMATS)


def run(arguments: argparse.Namespace) -> Exit:
    format = options.chosen_format(arguments, FORMATS)
    if not arguments.file:
        raise InputError("check needs the boards to check: give their file with --file PATH")
    settings = options.settings(arguments, "puzzle") | options.one_size(arguments)
    with Output(arguments.output, arguments) as output:
        result = check(arguments.model, Path(arguments.file), puzzle=arguments.puzzle, **settings)
        output.write(result.render(format, colour=output.colour))
    return Exit.DONE if result.passed else Exit.FAILED
