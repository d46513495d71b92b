"""`queenslab prune`."""

import argparse

from ..catalog.plugins import SOLVERS
from ..explaining.pruning import FORMATS, prune
from ..running.loading import require_built, solver_in_time
from . import options
from .output import Exit, Output, exit_status, say

EXAMPLES = [
    "map-colouring --solver forward-checking --given WA=0,QLD=1",
    "sudoku --solver gac",
    "-n 4 --given a4 --format latex",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_model(parser)
    options.add_solver(parser, SOLVERS.package.PRUNINGS[0])
    options.add_time_limit(parser)
    options.add_output(parser, FORMATS)


def run(arguments: argparse.Namespace) -> Exit:
    format = options.chosen_format(arguments, FORMATS)
    with Output(arguments.output, arguments) as output:
        job = options.job(arguments)
        model = require_built(options.one_model(arguments))
        named = options.one_solver(arguments) or SOLVERS.package.PRUNINGS[0]
        pruning = prune(model, *solver_in_time(named, job.time_limit, must_prune=True), job)
        status = exit_status(pruning.result)
        if status is Exit.DONE:
            output.write(pruning.render(format))
            if format not in ("text", "json"):  # a bare table cannot show every dead end
                say(pruning.outcome())
        else:
            output.fail()
        return status
