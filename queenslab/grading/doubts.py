"""Marks a program's answers. It fails only on what is certain, and is otherwise unread."""

from collections.abc import Sequence
from dataclasses import replace

from ..programs.output import Answer, abridged
from ..programs.sizes import MIN_CLEAR_SIZE
from ..reading.output import read_printed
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
            doubt = _in_no_known_form(answer)
        if doubt and not (found.passed or answer.problem):
            found.problem = doubt
        elif not (answer.is_small and answer.unread and found.passed):
            certain.append(found)
    return certain if any(not (found.passed or found.problem) for found in certain) else marks


def _settled(task: Task, answer: Answer) -> Answer:
    """The answer, with what the right answer shows about how to read it."""
    attempt = answer.attempt
    if not task.first:
        answer = answer.knowing(len(task.solutions))
        if attempt.items and attempt.printed and not attempt.shared and task.solutions:
            printed = read_printed(attempt.printed, task.model).boards
            found = mark(task, answer)
            is_understood = len(found.wrong) < len(found.boards) or counts_from_one([found])
            if len(printed) == len(task.solutions) and not is_understood:
                doubt = f"it returned {abridged(attempt.items)}, but printed other boards"
                return replace(answer, ambiguous=doubt)
    elif len(answer.items) > 1 and not attempt.items:
        first, *_, last = answer.boards  # a local search may print each of its steps
        if last.pieces is not None and task.allows(frozenset(last.pieces.items())):
            doubt = f"it printed {abridged(first.written)}, and then a solution"
            return replace(answer, ambiguous=answer.ambiguous or doubt)
    return answer


def _in_another_notation(marks: Sequence[MarkedAnswer]) -> bool:
    """It gave nothing like a board, but just one thing, or one for each solution."""
    large = [f for f in marks if f.items and f.task.model.board.cols >= MIN_CLEAR_SIZE]
    if not large or any(f.repeated or f.attempt.shared or _has_a_board(f) for f in large):
        return False
    last = large[-1]
    if isinstance(last.items[0], dict) or counts_from_one(large):  # these we do understand
        return False
    return last.total in (1, len(last.task.solutions))


def _has_a_board(found: MarkedAnswer) -> bool:
    """One that is mostly pieces may have its signs the other way round."""
    board = found.task.model.board
    most = board.rows * board.cols // 2 if board.one_per_row else board.rows * board.cols
    return any(len(layout) <= most for layout in found.boards)


def _in_no_known_form(answer: Answer) -> str:
    for board in answer.boards[:1]:
        return f"it gave {abridged(board.written)}, which {board.problem or 'is in no known form'}"
    return "its boards are in no known form"
