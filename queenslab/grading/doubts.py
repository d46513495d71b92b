"""Marks a program's answers. It fails only on what is certain, and is otherwise unread."""

from collections.abc import Sequence
from dataclasses import replace

from ..programs.output import Answer, abridged
from ..programs.sizes import MIN_CLEAR_SIZE
from ..reading.output import Given, read_printed
from .causes import counts_from_one
from .marking import MarkedAnswer, mark
from .summing import is_enough
from .task import Task


def marked(pairs: Sequence[tuple[Task, Answer]]) -> list[MarkedAnswer]:
    """If one size fails for certain, the sizes that are in doubt are left out."""
    answers = [_settled(task, answer) for task, answer in pairs]
    marks: list[MarkedAnswer] = []
    for (task, _), answer in zip(pairs, answers, strict=True):
        marks.append(mark(task, answer))
        if is_enough(marks):
            break
    # A trace that shows at one size is in the output at every size.
    traced = next((a for a in answers if a.ambiguous and not a.is_small), None)
    trace = f"its output is unclear, for at n={traced.n} {traced.ambiguous}" if traced else ""
    is_strange, certain = _in_another_notation(marks), []
    for found, answer in zip(marks, answers, strict=False):
        # What was not read might hold the missing boards, but cannot put a wrong one right.
        is_short = found.missing_count or found.task.first
        doubt = (answer.doubt if is_short else answer.ambiguous) or trace
        if is_strange:
            gave = [f"it gave {abridged(b.written)}, which {b.problem}" for b in found.unreadable]
            doubt = gave[0] if gave else "its boards are in no known form"
        if doubt and not (found.passed or answer.problem):
            found.problem = doubt
        elif not (answer.is_small and answer.unread and found.passed):
            certain.append(found)
    return certain if any(not (found.passed or found.problem) for found in certain) else marks


def _settled(task: Task, answer: Answer) -> Answer:
    """The answer, with what the right answer shows about how to read it."""
    attempt, doubt = answer.attempt, ""
    if not task.first:
        answer = answer.knowing(len(task.solutions))
    if attempt.shared or not answer.items:
        return answer
    if attempt.items and attempt.printed:
        printed = read_printed(attempt.printed, task.model).boards
        is_elsewhere = _has_a_solution(printed[-1:], task) and not _has_a_solution(
            answer.boards, task
        )
        if is_elsewhere and not counts_from_one([mark(task, answer)]):
            doubt = f"it printed a solution, but returned {abridged(attempt.items)}"
    elif task.first and not attempt.items and _has_a_solution(answer.boards[1:][-1:], task):
        # A local search may print each of its steps.
        doubt = f"it printed {abridged(answer.boards[0].written)}, and then a solution"
    return replace(answer, ambiguous=answer.ambiguous or doubt) if doubt else answer


def _has_a_solution(boards: Sequence[Given], task: Task) -> bool:
    return any(task.allows(frozenset(b.pieces.items())) for b in boards if b.pieces is not None)


def _in_another_notation(marks: Sequence[MarkedAnswer]) -> bool:
    """It gave no board that we can read, but as many things as a right program might."""
    large = [f for f in marks if f.items and f.task.model.board.cols >= MIN_CLEAR_SIZE]
    if not large or any(f.repeated or f.attempt.shared or f.boards for f in large):
        return False
    last = large[-1]
    if isinstance(last.items[0], dict) or counts_from_one(large):  # these we do understand
        return False
    return last.task.first or last.total in (1, len(last.task.solutions))
