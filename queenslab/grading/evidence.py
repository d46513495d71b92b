"""One thing that is wrong with an answer, drawn if it can be."""

from functools import partial

from ..checking.answers import Answer, BySquares
from ..checking.checker import Violation
from ..language.model import GIVEN
from ..programs.output import abridged
from ..views.evidence import answer_as_text
from .marking import MarkedAnswer, faults
from .task import Task


def example(failure: MarkedAnswer) -> str:
    task = failure.task
    drawn = partial(answer_as_text, task.model, task.projection)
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
        lines += [words, drawn(failure.missing[0])]
    elif twice:
        lines += ["It gives this solution more than once:", drawn(twice[0])]
    return "\n".join(lines)


def _wrong(task: Task, answer: Answer) -> str:
    fault, is_board = next(faults(task, answer), None), isinstance(task.projection, BySquares)
    if is_board and fault and fault.rule == GIVEN:
        absent = tuple(sorted(set(task.model.board.given) - dict(answer).keys())[:1])
        fault = Violation(GIVEN, absent, "the marked square needs a piece") if absent else fault
    why = fault.detail if fault and fault.rule == "domains" else fault or "the rules cannot be met"
    drawing = answer_as_text(task.model, task.projection, answer, fault.squares if fault else ())
    return f"It accepts this {'board' if is_board else 'assignment'}, where {why}:\n{drawing}"
