"""From a trace to the steps of a replay: of a board if one is found, and otherwise of calls."""

from itertools import islice
from typing import NamedTuple

from ...language.model import Model
from .accepting import accepted, add_last_pieces
from .calls import steps_of_calls
from .evidence import Found
from .finding import find_board
from .referee import Referee
from .steps import Narrator, ProgramStep
from .trace import Ending, Trace
from .tree import Node


class Story(NamedTuple):
    steps: list[ProgramStep]
    variable: str | None = None  # the one that holds the board
    why_short: str = ""  # if the board could not be followed to the end of the trace


def story_of(trace: Trace, model: Model, ending: Ending, most: int | None = None) -> Story:
    """The first `most` steps."""
    referee = Referee(model)
    found = find_board(trace, referee)
    if found is None:
        return Story(list(islice(steps_of_calls(trace, ending), most)))
    tree = found.tree
    if tree.why_short:
        ending = Ending(is_whole=False, answer=ending.answer)
    solutions = _solutions(found, referee, ending)
    steps = list(islice(Narrator(tree, referee, solutions, ending).steps(), most))
    if len(solutions) == 1 and ending.is_whole and len(steps) != most:
        steps = _without_the_way_out(steps)
    return Story(steps, found.candidate.variable, tree.why_short)


def _solutions(found: Found, referee: Referee, ending: Ending) -> dict[Node, int]:
    if found.tree.depth == referee.rows - 1:
        return add_last_pieces(found, referee, ending.answer)
    return accepted(found.tree, referee, ending.answer)


def _without_the_way_out(steps: list[ProgramStep]) -> list[ProgramStep]:
    """A program that stops at its first solution returns with it, which is no backtracking."""
    last = max(index for index, step in enumerate(steps) if step.kind != "undo")
    return steps[: last + 1] if steps[last].kind == "solution" else steps
