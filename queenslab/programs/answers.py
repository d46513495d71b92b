"""From what a program returned or printed, to boards or a count.

Its sizes are read together, since a small board does not show how it is written: at n=1, `[[1]]`
may be one board drawn, or a list of boards counted from 1.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..language.board import Board
from ..language.squares import Square
from . import remarks
from .boards import Unreadable, read
from .calls import Attempt
from .printed import SMALLEST_TELLING, Form, Printout, drawings

TOGETHER = "it returned a number and a list together"
_MAX_BESIDE_A_COUNT = 2**23  # characters searched for boards, when a function returns a count
_CRASHES = re.compile(r"OutOfBounds|NullPointer|OutOfMemory|StackOverflow|(Type|Reference)Error")


@dataclass(frozen=True)
class Answer:
    """What a program gave at one size."""

    board: Board
    attempt: Attempt
    items: list[Any] = field(default_factory=list)  # its boards, as it wrote them
    count: int | None = None  # if it gave a count instead; any `items` are then examples
    total: int | None = None  # the total that it printed beside all its boards
    base: int = 0  # the number of its first row and column
    problem: str = ""  # why it could not be run or read
    is_refusal: bool = False  # the problem is that it does not take so small a size
    is_single: bool = False  # it returns one board, not a list of them

    @cached_property
    def boards(self) -> list[dict[Square, str] | Unreadable]:
        """For each of the `items`, its pieces, or why it is no board of this size."""
        boards: list[dict[Square, str] | Unreadable] = []
        for item in self.items:
            try:
                boards.append(dict(read(self.board, item, self.base)))
            except Unreadable as reason:
                boards.append(reason.with_traceback(None))
        return boards

    @property
    def is_small(self) -> bool:
        return self.board.cols < SMALLEST_TELLING


def read_answers(blanks: Sequence[Answer], base: int | None) -> list[Answer]:
    """`blanks` hold only a board and an attempt. `base` is for boards that are returned."""
    returned = _returned(blanks, base)
    if any(answer.items for answer in returned) or all(a.attempt.items == [] for a in blanks):
        answers = returned
    elif any(answer.count is not None for answer in returned):
        answers = _with_printed_boards(returned)
    elif any(answer.attempt.printed.strip() or not answer.attempt.told for answer in blanks):
        answers = _printed(blanks)
    else:
        answers = returned
    return [_with_refusal(answer) for answer in answers]


def is_inconclusive(attempt: Attempt) -> bool:
    """Whether it ended badly in a way that may follow a whole answer, as `void main()` does."""
    if attempt.error_kind == "exit":
        return not attempt.complaint or remarks.says_none(attempt.complaint)
    return attempt.error_kind in ("EOFError", "SystemExit") and bool(attempt.printed.strip())


def side_of(attempt: Attempt) -> int | None:
    """The side of the boards that it gave, whatever size it was asked for."""
    if not attempt.items:
        return Printout(attempt.printed).side()
    first = attempt.items[0]
    first = first.strip().splitlines() if isinstance(first, str) and "\n" in first else first
    side = len(first) if isinstance(first, list | str | dict) else 0
    side = side if side >= SMALLEST_TELLING else len(attempt.items)
    return side if side >= SMALLEST_TELLING else None


def shown(item: Any) -> str:
    """Something that a program gave, briefly and with no control characters."""
    if isinstance(item, dict) and list(item) == ["type"]:
        return f"an object of type {str(item['type'])[:40]!r}"
    text = repr(item)
    return text if len(text) <= 80 else text[:77] + "..."


def _returned(blanks: Sequence[Answer], base: int | None) -> list[Answer]:
    answers = [_from_value(blank) for blank in blanks]
    if any(_is_one_board(answer.board, answer.items) for answer in answers):
        answers = [replace(a, items=[a.items] if a.items else [], is_single=True) for a in answers]
    base = _base_of(answers) if base is None else base
    return [replace(answer, base=base) for answer in answers]


def _is_one_board(board: Board, items: list[Any]) -> bool:
    """Whether what was returned is one board, where a list of them might have been."""
    if items and all(isinstance(item, int | float) for item in items):
        return True
    if not items or board.cols < 3 or not all(isinstance(item, list | str) for item in items):
        return False  # on a smaller board, [[0, 1], [1, 0]] could be either
    if all(len(item) == 2 and all(type(k) is int for k in item) for item in items):
        return not board.one_per_row or len(items) == board.rows
    rows = [row.split() if len(row) > board.cols and isinstance(row, str) else row for row in items]
    if [len(row) for row in rows] != [board.cols] * board.rows:
        return False
    cells = [cell for row in rows for cell in row]
    if all(isinstance(cell, str) and len(cell) == 1 for cell in cells):
        return not any(cell in "23456789" for cell in cells)
    return all(cell in (0, 1, None) for cell in cells) and any(cells)


def _from_value(blank: Answer) -> Answer:
    items, value = blank.attempt.items, blank.attempt.value
    if blank.attempt.error:
        return replace(blank, problem=error_of(blank.attempt))
    match items:
        case [bool(found), list() | dict() | str() | None as board] | [
            list() | dict() | str() | None as board,
            bool(found),
        ]:
            items = [] if not found or not board else board if isinstance(board, list) else [board]
        case [str(words)] if remarks.says_none(words):
            items = []
    if items is not None:
        lists = [item for item in items if not isinstance(item, int | float)]
        if 1 < len(items) <= 4 and [type(item) for item in lists] == [list]:
            return replace(blank, problem=TOGETHER)
        return replace(blank, items=[] if all(item == -1 for item in items) else items)
    if type(value) in (int, float) and value >= 0 and value % 1 == 0:
        return replace(blank, count=int(value))
    if value is None or value is False or value == -1:
        return blank
    return replace(
        blank, problem=f"it returned {shown(value)}, which is neither boards nor a count"
    )


def _with_printed_boards(counts: list[Answer]) -> list[Answer]:
    """A function that returns its count may have printed the boards themselves."""
    if not 0 < sum(len(answer.attempt.printed) for answer in counts) < _MAX_BESIDE_A_COUNT:
        return counts
    printed = _printed([Answer(answer.board, answer.attempt) for answer in counts])
    pairs = list(zip(counts, printed, strict=True))
    if all(len(boards.items) == (answer.count or 0) for answer, boards in pairs):
        return [replace(a, items=b.items, base=b.base, count=None) for a, b in pairs]
    return counts


def _printed(blanks: Sequence[Answer]) -> list[Answer]:
    printouts = [Printout(blank.attempt.printed) for blank in blanks]
    telling = [(b.board, p) for b, p in zip(blanks, printouts, strict=True) if not b.is_small]
    telling.sort(key=lambda pair: -pair[0].cols)
    form = next(filter(None, (printout.form(board) for board, printout in telling)), None)
    answers = [_from_text(b, p, form) for b, p in zip(blanks, printouts, strict=True)]
    if form is None:
        is_counting = any(answer.count for answer in answers if not answer.is_small)
        return [a if is_counting else _unless_silent(a) for a in answers]

    shows_examples = any(a.items and a.total and len(a.items) <= a.total / 2 for a in answers)
    if shows_examples:
        answers = [replace(a, count=a.total, total=None) if a.total else a for a in answers]
    base = 0 if form is drawings else _base_of(answers)
    return [replace(answer, base=base) for answer in answers]


def _from_text(blank: Answer, printout: Printout, form: Form | None) -> Answer:
    attempt, text, n = blank.attempt, printout.text, blank.board.cols
    if attempt.error and not is_inconclusive(attempt):
        return replace(blank, problem=error_of(attempt))
    if form and (items := printout.boards(form, blank.board)):
        if blank.is_small and printout.side():
            return replace(blank, problem="it searches a larger board instead", is_refusal=True)
        is_own_total = not attempt.told  # a function's counter may run on from call to call
        return replace(
            blank, items=items, total=remarks.total_in(text, n) if is_own_total else None
        )
    words = f"{text}\n{attempt.complaint}"
    if blank.is_small and remarks.refuses(words) and not (n > 1 and remarks.says_none(words)):
        return replace(blank, problem=f"it said {_quoted(words)}", is_refusal=True)
    if remarks.says_none(words):
        return blank
    count = None if printout.has_rows else remarks.count_in(text, n)
    if count is not None:
        return replace(blank, count=count) if count or not form else blank
    if attempt.error:
        return replace(blank, problem=error_of(attempt))
    if form or not (printout.has_rows or re.search("[0-9]", text)):
        return blank
    return replace(blank, problem=_unread(blank))


def _unless_silent(answer: Answer) -> Answer:
    """From a program that never gives a board or a count, silence does not mean "none"."""
    says_none = answer.count == 0 or remarks.says_none(answer.attempt.printed)
    if says_none or answer.problem:
        return answer
    return replace(answer, count=None, problem=_unread(answer))


def _unread(answer: Answer) -> str:
    text, shape = answer.attempt.printed, f"{answer.board.rows}x{answer.board.cols}"
    if not text.strip():
        return "it printed nothing"
    return f"no {shape} board and no count can be read in what it printed: {_quoted(text)}"


def _quoted(text: str) -> str:
    return shown(text.strip()[:200])


def error_of(attempt: Attempt) -> str:
    """Its error, if it had one, with what it said about that."""
    has_more = attempt.complaint and attempt.error_kind in ("exit", "crash")
    complaint = f": {attempt.complaint}" if has_more else ""
    return "while loading the file, " * attempt.loading + attempt.error + complaint


def _with_refusal(answer: Answer) -> Answer:
    attempt = answer.attempt
    asks_again = attempt.error_kind == "EOFError" and not attempt.told
    is_deliberate = attempt.deliberate and not _CRASHES.search(attempt.complaint)
    if answer.is_small and attempt.error and answer.problem and not attempt.loading:
        return replace(answer, is_refusal=answer.is_refusal or is_deliberate or asks_again)
    return answer


def _base_of(answers: Sequence[Answer]) -> int:
    """1 if no board holds a 0, and one holds the number that would be off the board from 0."""
    reaches_the_edge = False
    for answer in answers:
        parts = [part for item in answer.items if isinstance(item, list) for part in item]
        pairs = [part for part in parts if isinstance(part, list) and len(part) == 2]
        numbers = {k for k in [*parts, *(k for pair in pairs for k in pair)] if type(k) is int}
        if 0 in numbers:
            return 0
        reaches_the_edge = reaches_the_edge or answer.board.cols in numbers
    return int(reaches_the_edge and any(not answer.is_small for answer in answers))
