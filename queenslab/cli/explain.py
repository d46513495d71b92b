"""`queenslab explain`."""

import argparse

from ..explaining import explain
from ..explaining.explanation import FORMATS
from ..results import Status
from ..running.loading import Unbuilt
from ..running.runner import Interrupted
from . import options
from .output import Exit, Output, say

EXAMPLES = ["--given a8,c7,h3", "-n 3", "--given b4,d5", "-n 6 --block b6,c6,d6,e6 --format json"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_model(parser)
    options.add_time_limit(parser)
    options.add_output(parser, FORMATS)


def run(arguments: argparse.Namespace) -> Exit:
    format = options.chosen_format(arguments, FORMATS)
    with Output(arguments.output, arguments) as output:
        try:
            model = options.one_model(arguments)
            explanation = explain(model, time_limit=arguments.time_limit, progress=True)
        except Interrupted as interrupt:
            output.write(interrupt.partial.render(format))
            output.fail()
            say("interrupted")
            return Exit.INTERRUPTED
        arguments.on_result(explanation)
        output.write(explanation.render(format))
        if explanation.status is Status.COMPLETE:
            return Exit.DONE
        if explanation.solvable is None:
            output.fail()
        reason = f"stopped at the time limit of {arguments.time_limit:g} s"
        say(f"timeout: {model.reason if isinstance(model, Unbuilt) else reason}")
        return Exit.OPEN
