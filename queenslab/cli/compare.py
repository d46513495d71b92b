"""`queenslab compare`, which is also `python compare.py`."""

import argparse
import sys
from contextlib import ExitStack

from ..catalog.plugins import SOLVERS
from ..comparing.comparison import FORMATS, Comparison
from ..comparing.harness import DEFAULT_TIME_LIMIT, compare
from ..comparing.judging import is_finished
from ..errors import InputError
from ..running.job import Status
from ..running.runner import Interrupted
from ..views.plot import plot_format
from . import options
from .output import Exit, Output, say

EXAMPLES = [
    "",
    "toroidal",
    "-n 4-10 --solver all --plot growth.png",
    "--first -n 20 --format latex",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_model(parser, sweep=True)
    options.add_solver(parser, f"{', '.join(SOLVERS.package.COMPARED)}; or say `all`", several=True)
    parser.add_argument("--first", action="store_true", help="race to a first solution instead")
    options.add_unique(parser)
    parser.add_argument(
        "--repeat", type=int, default=1, metavar="K", help="report the median time of K runs"
    )
    options.add_time_limit(parser, DEFAULT_TIME_LIMIT)
    options.add_tuning(parser)
    options.add_output(parser, FORMATS)
    parser.add_argument(
        "--plot", metavar="PATH", help="draw time and nodes against n: .png or .svg"
    )


def run(arguments: argparse.Namespace) -> Exit:
    format = options.chosen_format(arguments, FORMATS)
    picture_format = arguments.plot is not None and plot_format(arguments.plot)
    if picture_format and arguments.plot == arguments.output:
        raise InputError("--plot and -o need different files")

    with ExitStack() as stack:
        plot = stack.enter_context(Output(arguments.plot, arguments)) if picture_format else None
        output = stack.enter_context(Output(arguments.output, arguments))
        models = options.several_models(arguments)
        if plot and not (models[0].has_board or "n" in models[0].parameters):
            raise InputError(f"--plot draws against n, and {models[0].name} has no n")
        try:
            comparison = compare(
                models,
                options.solver_names(arguments) or None,
                first=arguments.first,
                unique=arguments.unique,
                repeat=arguments.repeat,
                time_limit=arguments.time_limit,
                seed=arguments.seed,
                threads=arguments.threads,
                progress=True,
            )
            status = _exit_status(comparison)
        except Interrupted as interrupt:
            assert isinstance(interrupt.partial, Comparison)
            comparison, status = interrupt.partial, Exit.INTERRUPTED
            say(
                "interrupted; "
                + ("these runs had finished" if comparison.runs else "no run had finished")
            )

        if comparison.runs:
            output.write(comparison.render(format, colour=output.colour))
            output.flush()
            if format != "text" or arguments.output:
                print(comparison._findings(), file=sys.stderr)
        failed = any(run.status is Status.ERROR for run in comparison.runs)
        if failed or status is Exit.INTERRUPTED or not any(map(is_finished, comparison.runs)):
            output.fail()
            if plot:
                plot.fail()
        elif plot and picture_format:
            plot.write(comparison._picture(picture_format))
        if status is Exit.BAD_INPUT and format == "text" and not arguments.output:
            say(f"error: {comparison.runs[0].solver} cannot run it: {comparison.runs[0].reason}")
        return status


def _exit_status(comparison: Comparison) -> Exit:
    statuses = {run.status for run in comparison.runs}
    if comparison.faults or Status.ERROR in statuses:
        return Exit.FAILED
    if statuses == {Status.UNSUPPORTED}:
        return Exit.BAD_INPUT
    return Exit.OPEN if Status.TIMEOUT in statuses else Exit.DONE
