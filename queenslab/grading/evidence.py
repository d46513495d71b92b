"""One thing that is wrong with an answer, drawn if it can be."""

from collections.abc import Collection

from ..checking.checker import Violation
from ..language.model import GIVEN, has_flat_board
from ..language.squares import Square
from ..programs.output import abridged
from ..views.solutions import as_text
from ..views.text import MAX_DRAWN_SIDE, draw_text
from .marking import MarkedAnswer, faults
from .task import Layout, Task


def example(failure: MarkedAnswer) -> str:
    task = failure.task
    if failure.problem:
        return ""
    if failure.wrong:
        return _wrong(task, failure.wrong[0])
    lines = [f"It gave {abridged(b.written)}, which {b.problem}." for b in failure.unreadable[:1]]
    twice = [board for board in failure.repeated if board is not None]
    if failure.count is not None and not (lines or twice):
        return f"It counted {failure.count:,}, and the answer is {len(task.solutions):,}."
    if failure.count is None and failure.missing:
        words = "It misses this solution:"
        if task.first:
            words = "It gives no solution, but here is one:"
        lines += [words, _drawn(task, failure.missing[0])]
    elif twice:
        lines += ["It gives this solution more than once:", _drawn(task, twice[0])]
    return "\n".join(lines)


def _wrong(task: Task, layout: Layout) -> str:
    fault = next(faults(task, layout), None)
    is_board = has_flat_board(task.model)
    if is_board and fault and fault.rule == GIVEN:
        absent = sorted(set(task.model.board.given) - dict(layout).keys())[:1]
        fault = Violation(GIVEN, tuple(absent), "the marked square needs a piece")
    if not is_board and (outside := _outside_its_values(task, layout)):
        return outside
    drawing = _drawn(task, layout, fault.squares if fault else ())
    what = "board" if is_board else "assignment"
    return f"It accepts this {what}, where {fault or 'the rules cannot be met'}:\n{drawing}"


def _outside_its_values(task: Task, layout: Layout) -> str:
    """The evidence, if a variable has a value that the right model lacks and so cannot draw."""
    variables = task.model.variables
    pairs = [(variables[index], value) for index, value in sorted(layout)]
    for variable, value in pairs:
        if value not in variable.domain:
            values = ", ".join(f"{v.name} = {(v.names or {}).get(k, k)}" for v, k in pairs[:100])
            return f"It accepts this assignment, where {variable.name} cannot be {value}:\n{values}"
    return ""


def _drawn(task: Task, layout: Layout, marked: Collection[Square] = ()) -> str:
    model = task.model
    if not has_flat_board(model):
        return as_text(model, task.values_of(layout) or ())
    if max(model.board.shape) > MAX_DRAWN_SIDE:
        return abridged(list(task.values_of(layout) or sorted(dict(layout))))
    return draw_text(model.board, dict(layout), marked)
