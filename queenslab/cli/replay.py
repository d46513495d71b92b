"""`queenslab replay`."""

import argparse

from ..catalog.plugins import SOLVERS
from ..comparing.judging import plural
from ..errors import InputError
from ..running.job import Status
from ..teaching.replay import DEFAULT_SECONDS, DEFAULT_STEPS, replay
from . import options
from .output import Exit, Output, exit_status, say

EXAMPLES = [
    "-n 6 -o replay.html",
    "--solver forward-checking,arc-consistency -o replay.html",
    "toroidal -n 5 -o replay.html",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_model(parser)
    options.add_solver(parser, ", ".join(SOLVERS.package.REPLAYED), several=True)
    parser.add_argument(
        "--max-steps",
        type=int,
        default=DEFAULT_STEPS,
        metavar="K",
        help=f"cut each recording after K steps (default: {DEFAULT_STEPS})",
    )
    options.add_time_limit(parser, DEFAULT_SECONDS)
    options.add_destination(parser)


def run(arguments: argparse.Namespace) -> Exit:
    with Output(arguments.output, arguments) as output:
        if output.is_terminal:
            raise InputError("a replay is a web page: give it a file, as in -o replay.html")
        recorded = replay(
            options.one_model(arguments),
            options.solver_names(arguments),
            max_steps=arguments.max_steps,
            time_limit=arguments.time_limit,
        )
        statuses = {exit_status(result) for result in recorded.results}
        if Exit.FAILED in statuses:
            output.fail()
            return Exit.FAILED
        output.write(recorded.html)

    for result in recorded.results:
        if result.status is Status.LIMIT:
            limit = plural(arguments.max_steps, "step")
            say(f"{result.solver} is cut at {limit}; --max-steps sets that")
    if arguments.output not in (None, "-"):
        say(f"wrote {arguments.output}; open it in a browser")
    return max(statuses)
