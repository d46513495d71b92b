"""`queenslab explain`."""

import argparse

from ..running.job import Status
from ..teaching.explaining import explain
from ..teaching.explaining.explanation import FORMATS
from . import options
from .output import Exit, Output, say

EXAMPLES = ["--given a8,c7,h3", "-n 3", "--given b4,d5", "-n 6 --block b6,c6,d6,e6 --format json"]
TIME_LIMIT = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_model(parser)
    options.add_time_limit(parser, TIME_LIMIT)
    options.add_output(parser, FORMATS)


def run(arguments: argparse.Namespace) -> Exit:
    format = options.chosen_format(arguments, FORMATS)
    with Output(arguments.output, arguments) as output:
        explanation = explain(options.one_model(arguments), time_limit=arguments.time_limit)
        output.write(explanation.render(format))
        if explanation.status is Status.COMPLETE:
            return Exit.DONE
        if explanation.solvable is None:
            output.fail()
        say(f"timeout: stopped at the limit of {arguments.time_limit:g} s; --time-limit raises it")
        return Exit.OPEN
