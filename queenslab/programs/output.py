"""From what a program returned or printed, to boards or a count.

Its sizes are read together, since a small board does not show how it is written: at n=1, `[[1]]`
may be one board drawn, or a list of boards counted from 1.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..language.model import Model
from ..reading.answers import (
    Given,
    boards_in_output,
    boards_in_values,
    is_single,
    sides_in_output,
    sides_in_values,
)
from ..reading.contents import LineError
from . import remarks
from .calls import Attempt

SMALLEST_TELLING = 4  # on a smaller board, one way of writing it looks like another
_MAX_BESIDE_A_COUNT = 2**22  # characters searched for boards, when a function returns a count
_CRASHES = re.compile(r"OutOfBounds|NullPointer|OutOfMemory|StackOverflow|(Type|Reference)Error")


@dataclass(frozen=True)
class Answer:
    """What a program gave at one size."""

    model: Model
    attempt: Attempt
    items: list[Any] = field(default_factory=list)  # its boards: values, or as read from its text
    count: int | None = None  # if it gave a count instead; any `items` are then examples
    total: int | None = None  # the total that it printed beside all its boards
    base: int | None = 0  # what values count from; None is to tell by them
    problem: str = ""  # why it could not be run or read
    is_refusal: bool = False  # the problem is that it does not take so small a size
    list_at: int | None = None  # where the list is, if it returned one together with a number
    is_single: bool = False  # it returns one board, not a list of them

    @cached_property
    def boards(self) -> list[Given]:
        """The items as boards. They are read on demand, as a wrong program may give very many."""
        if self.items and isinstance(self.items[0], Given):
            return self.items
        return boards_in_values(self.items, self.model, self.base)

    @property
    def n(self) -> int:
        return self.model.board.cols

    @property
    def is_small(self) -> bool:
        return self.n < SMALLEST_TELLING


def read_answers(blanks: Sequence[Answer]) -> list[Answer]:
    """Fill in one program's answers, which so far have only a model, an attempt and a base.

    What it returned is read first. If that is no answer, what it printed is read.
    """
    returned = _returned(blanks)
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


def error_of(attempt: Attempt) -> str:
    """Its error, if it had one, with what it said about that."""
    has_more = attempt.complaint and attempt.error_kind in ("exit", "crash")
    complaint = f": {attempt.complaint}" if has_more else ""
    when = "while loading the file, " if attempt.loading else ""
    return when + attempt.error + complaint


def sides_of(attempt: Attempt) -> set[int]:
    """The sides of the boards that it gave, whatever size it was asked for."""
    sides = sides_in_values(attempt.items) if attempt.items else sides_in_output(attempt.printed)
    return {side for side in sides if side >= SMALLEST_TELLING}


def abridged(item: Any) -> str:
    """Something that a program gave, briefly and with no control characters."""
    if isinstance(item, dict) and list(item) == ["type"]:
        return f"an object of type {str(item['type'])[:40]!r}"
    text = repr(item)
    return text if len(text) <= 80 else text[:77] + "..."


def _returned(blanks: Sequence[Answer]) -> list[Answer]:
    answers = [_from_value(blank) for blank in blanks]
    if any(is_single(answer.items, answer.model) for answer in answers):
        return [replace(a, items=[a.items] if a.items else [], is_single=True) for a in answers]
    return answers


def _from_value(blank: Answer) -> Answer:
    items, value = blank.attempt.items, blank.attempt.value
    if blank.attempt.error:
        return replace(blank, problem=error_of(blank.attempt))
    match items:
        case [bool(found), board] | [board, bool(found)] if not isinstance(board, int):
            items = _as_list(board) if found and board else []
        case [str(words)] if remarks.says_none(words):
            items = []
    if items is not None:
        others = [item for item in items if not isinstance(item, int | float)]
        if 1 < len(items) <= 4 and len(others) == 1 and isinstance(others[0], list):
            problem = "it returned a number and a list together"
            return replace(blank, problem=problem, list_at=items.index(others[0]))
        return replace(blank, items=[] if all(item == -1 for item in items) else items)
    if type(value) in (int, float) and value >= 0 and value % 1 == 0:
        return replace(blank, count=int(value))
    if value is None or value is False or value == -1:
        return blank
    problem = f"it returned {abridged(value)}, which is neither boards nor a count"
    return replace(blank, problem=problem)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _with_printed_boards(counts: list[Answer]) -> list[Answer]:
    """A function that returns its count may have printed the boards themselves."""
    if not 0 < sum(len(answer.attempt.printed) for answer in counts) < _MAX_BESIDE_A_COUNT:
        return counts
    pairs = list(zip(counts, _printed(counts), strict=True))
    if all(len(printed.items) == (answer.count or 0) for answer, printed in pairs):
        return [replace(answer, items=printed.items, count=None) for answer, printed in pairs]
    return counts


def _printed(blanks: Sequence[Answer]) -> list[Answer]:
    scanned = [_scanned(blank) for blank in blanks]
    forms = {form for answer in scanned if not answer.is_small for form in _forms(answer.items)}
    answers = [_from_text(answer, forms) for answer in scanned]
    if not forms:
        is_counting = any(answer.count for answer in answers if not answer.is_small)
        return [answer if is_counting else _unless_silent(answer) for answer in answers]
    if any(a.items and a.total and len(a.items) <= a.total / 2 for a in answers):  # only examples
        return [replace(a, count=a.total, total=None) if a.total else a for a in answers]
    return answers


def _forms(boards: Sequence[Given]) -> set[str]:
    """How the readable boards are written. One pair alone, such as `8 92`, is no board."""
    return {
        b.form for b in boards if b.pieces is not None and (b.form != "pairs" or len(b.pieces) > 1)
    }


def _scanned(blank: Answer) -> Answer:
    """The answer, with everything in its text that looks like a board as its items."""
    attempt = blank.attempt
    if attempt.error and not is_inconclusive(attempt):
        return replace(blank, problem=error_of(attempt))
    try:
        return replace(blank, items=boards_in_output(attempt.printed, blank.model))
    except LineError as error:
        return replace(blank, problem=f"what it printed cannot be read: {error}")


def _from_text(scanned: Answer, forms: Collection[str]) -> Answer:
    """Read one size's text as boards, a refusal, "no solution" or a count, in that order.

    `forms` are the ways in which the program writes boards, as its larger sizes show.
    """
    blank, attempt = replace(scanned, items=[]), scanned.attempt
    if scanned.problem:
        return scanned
    if scanned.is_small and forms and sides_of(attempt):
        return replace(blank, problem="it searches a larger board instead", is_refusal=True)
    if boards := _boards(scanned, forms):
        is_own_total = not attempt.told  # a function's counter may run on from call to call
        total = remarks.total_in(attempt.printed, blank.n) if is_own_total else None
        return replace(blank, items=boards, total=total)

    words = f"{attempt.printed}\n{attempt.complaint}"
    says_none = remarks.says_none(words)
    if blank.is_small and remarks.refuses(words) and not (says_none and blank.n > 1):
        return replace(blank, problem=f"it said {_quoted(words)}", is_refusal=True)
    if says_none:
        return blank
    if forms:
        count = remarks.total_in(attempt.printed, blank.n) or None
    else:  # beside boards that cannot be read, a count would let wrong ones pass
        has_rows = any(re.search(r"\S\s+\S+\s+\S|[^\d\s]", b.written) for b in scanned.items)
        is_doubtful = has_rows and not blank.is_small
        count = None if is_doubtful else remarks.count_in(attempt.printed, blank.n)
    if count is not None:
        return replace(blank, count=count)
    if attempt.error:
        return replace(blank, problem=error_of(attempt))
    if forms or not (scanned.items or re.search("[0-9]", attempt.printed)):
        return blank
    return replace(blank, problem=_unread(blank))


def _boards(scanned: Answer, forms: Collection[str]) -> list[Given]:
    """Those in the program's own forms. At small sizes, a total can look like a board."""
    if not forms:
        return []
    if scanned.model.board.shape == (1, 1):
        return _on_one_square(scanned)
    boards = [board for board in scanned.items if board.form in forms]
    shows_the_start = boards and boards[0].pieces == {} and scanned.model.board.one_per_row
    return boards[1:] if shows_the_start else boards


def _on_one_square(scanned: Answer) -> list[Given]:
    """At n=1 a drawing is mostly frame, so any sign of a piece is taken for the board."""
    boards = [board for board in scanned.items if board.pieces]
    text = scanned.attempt.printed
    if not boards and remarks.shows_a_piece(text):
        boards = [Given(text, "drawing", {(0, 0): scanned.model.board.pieces[0]})]
    return (boards or scanned.items)[:1]


def _unless_silent(answer: Answer) -> Answer:
    """From a program that never gives a board or a count, silence does not mean "none"."""
    says_none = answer.count == 0 or remarks.says_none(answer.attempt.printed)
    if says_none or answer.problem:
        return answer
    return replace(answer, count=None, problem=_unread(answer))


def _unread(answer: Answer) -> str:
    text, board = answer.attempt.printed, answer.model.board
    if not text.strip():
        return "it printed nothing"
    return f"no {board.rows}x{board.cols} board and no count can be read in {_quoted(text)}"


def _quoted(text: str) -> str:
    return abridged(text.strip()[:200])


def _with_refusal(answer: Answer) -> Answer:
    """An error at a small size is a refusal if it is on purpose: `assert n >= 4`, say."""
    attempt = answer.attempt
    asks_again = attempt.error_kind == "EOFError" and not attempt.told
    is_deliberate = attempt.deliberate and not _CRASHES.search(attempt.complaint)
    if answer.is_small and attempt.error and answer.problem and not attempt.loading:
        return replace(answer, is_refusal=is_deliberate or asks_again)
    return answer
