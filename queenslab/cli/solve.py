"""`queenslab solve`."""

import argparse
from itertools import count

from ..running.job import Status
from ..running.options import Options
from ..running.results import Result, Solution
from ..running.runner import Interrupted
from ..running.solving import answer
from ..views import solutions as view
from ..words import plural
from . import options
from .output import Exit, Output, exit_status, say

EXAMPLES = ["-n 12", "--given b4,d5 --all", "domination -n 8", "--all --unique -o sheet.svg"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_model(parser)
    options.add_solver(parser, "a suitable one")
    how_many = parser.add_mutually_exclusive_group()
    how_many.add_argument("--all", action="store_true", help="every solution")
    how_many.add_argument("--limit", type=int, metavar="K", help="up to K solutions (default: 1)")
    options.add_unique(parser)
    options.add_time_limit(parser)
    options.add_tuning(parser)
    options.add_output(parser, view.FORMATS)


def run(arguments: argparse.Namespace) -> Exit:
    format = options.chosen_format(arguments, view.FORMATS)
    limit = None if arguments.all else 1 if arguments.limit is None else arguments.limit
    if format == "svg":  # one past what fits is enough to refuse the sheet
        limit = view.MAX_SHEET + 1 if limit is None else min(limit, view.MAX_SHEET + 1)
    streamed, numbers = format in view.STREAMED, count(1)

    with Output(arguments.output, arguments) as output:
        model = options.one_model(arguments)
        view.require_format(model, format)
        settings = Options(
            limit,
            unique=arguments.unique,
            time_limit=arguments.time_limit,
            seed=arguments.seed,
            threads=arguments.threads,
            progress=limit == 1 or not (streamed and output.is_terminal),
        )

        def write(solution: Solution) -> None:
            output.write(view.entry(model, solution.values, next(numbers), format, output.colour))
            if output.is_closed:
                raise BrokenPipeError  # ends the search

        try:
            solver = options.one_solver(arguments)
            result = answer(model, solver, settings, write if streamed and limit != 1 else None)
        except Interrupted as interrupt:
            assert isinstance(interrupt.partial, Result)
            result = interrupt.partial

        if streamed:
            for solution in result.solutions:
                write(solution)
        elif format == "json" or result.count or result.status is Status.COMPLETE:
            output.write(result.render(format))
        if result.status is Status.COMPLETE and not result.count:
            (output.write if format == "text" else say)(result.render("text"))
        output.flush()

        if result.reason == "interrupted":
            output.fail()
            say(f"interrupted, with {result.count:,} found")
            return Exit.INTERRUPTED
        status = exit_status(result)
        if status is Exit.FAILED or (status is Exit.OPEN and not result.count):
            output.fail()
        elif status is Exit.DONE and result.count:
            say(_summary(result, limit))
        return status


def _summary(result: Result, limit: int | None) -> str:
    found = plural(result.count, "solution")
    if result.status is Status.COMPLETE and limit != 1:
        found += ", and there are no more"
    if result.objective is not None:
        found += f"; objective {result.objective} is proved best"
    return f"{found} ({result.solver}, {result.seconds:.3f} s)"
