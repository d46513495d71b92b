"""Reads a program's answer: the value that it returns, or the text that it prints.

A file is refused at its first bad board. A program is marked on all of its boards, so here each
one comes back either with its pieces or with the reason why it has none.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..language.model import Model
from ..language.squares import Square
from .boards import Written, base_of, distinct, is_one_board, one_board, placement_of
from .cells import RULE
from .contents import Hints, LineError, Placement
from .notation import read_notation
from .placing import pieces_on, shape_of
from .printed import Printed, in_order_stated, scan
from .text import cleaned, lines_of

_NONE = re.compile(
    r"(?i)\bno (?:\w+ )?(?:solution|answer|way|placement|arrangement)|\bnot (?:exist|possible|found|solvable)|impossible|unsolvable|^(?:none|false|no|\[\]|set\(\))\W*$|\u65e0\u89e3"
)
_THINGS = r"(?:solution|way|placement|arrangement|configuration|board|answer|result)"
_TOTAL = re.compile(
    rf"(?i)(?<![\w.=-])([0-9][0-9,]*) (?:(?!queens)[a-z]+ ){{0,2}}{_THINGS}"
    rf"|(?:{_THINGS}s\b.*(?:[:=]|\bis|\bare|found)|total|count|found)\W{{0,3}}(?<!\bn=)(?<!\bn = )([0-9][0-9,]*)\.?\s*(?:$|\(|in )"
    r"|\u5171\D{0,3}([0-9]+)"
)


@dataclass(frozen=True)
class Answer:
    """One board that a program gave."""

    written: Any  # the value as it was returned, or the lines as they were printed
    line: int = 0  # of printed text
    pieces: dict[Square, str] | None = None  # None if it is not a board of the model's
    problem: str = ""  # then why not, to follow the board in a sentence: "has length 3, not 4"
    width: int = 0  # if it runs off the board, the columns that it would need


@dataclass(frozen=True)
class Answers:
    boards: list[Answer] = field(default_factory=list)
    count: int | None = None  # a total that it states; 0 for "no solution"
    base: int = 0  # what its rows and columns were taken to count from
    is_single: bool = False  # it returned one board, not a list of them
    problem: str = ""  # why none of it can be read


def answers_in_value(
    value: Any, model: Model, base: int | None = None, single: bool | None = None
) -> Answers:
    """What a function returned, as lists, dictionaries, strings and numbers.

    Left out, `base` and `single` are told from the value. A board under 3 columns may not show
    them, so pass what a larger one showed.
    """
    hints = _hints(model, base)
    match value:
        case None | False | [] | [False, None | list()]:
            return Answers(count=0)
        case True:
            return Answers(problem="it says that there is a solution, but gives none")
        case int() | float() if value >= 0 and value % 1 == 0:
            return Answers(count=int(value))
        case [True, list() | dict() as boards] | [list() | dict() as boards, True]:
            return answers_in_value(boards, model, base, single)
        case [int() as count, list() as boards] | [list() as boards, int() as count]:
            return replace(answers_in_value(boards, model, base, single), count=int(count))
        case str():
            return answers_in_output(value, model, base)
        case dict():
            single = True
        case list():
            single = _is_single(value, hints) if single is None else single
        case _:
            return Answers(problem="it is neither boards nor a count")
    items = [value] if single else value
    written = [one_board(item, 0, hints) for item in items]
    first = base_of(written, hints) or 0
    placed = [_placed(board, first, hints) for board in written]
    answers = [_answer(item, 0, found, model) for item, found in zip(items, placed, strict=True)]
    return Answers(answers, base=first, is_single=bool(single))


def answers_in_output(text: str, model: Model, base: int | None = None) -> Answers:
    """What a program printed. With no boards, no count and no problem, it gave no answer."""
    hints = _hints(model, base)
    try:
        text = cleaned(text)
        printed, placed, first = _read(text, hints)
    except LineError as error:
        return Answers(problem=f"line {error.line}: {error}" if error.line else str(error))
    lines = text.split("\n")
    answers = []
    for start, end, found in placed[: 1 if model.board.shape == (1, 1) else None]:
        answers.append(_answer("\n".join(lines[start - 1 : end]), start, found, model))
    return Answers(answers, _total(printed, bool(answers)), first)


def size_in_output(text: str) -> int | None:
    """The side of the boards that a program printed, if they are square and of one size."""
    try:
        _, placed, _ = _read(cleaned(text), Hints("boards", answers=True))
    except LineError:
        return None
    boards = [found for _, _, found in placed if isinstance(found, Placement)]
    shapes = {shape_of(board) or (len(board.marks),) * 2 for board in boards}
    rows, cols = shapes.pop() if len(shapes) == 1 else (0, 1)
    return rows if rows == cols else None


def _hints(model: Model, base: int | None) -> Hints:
    return Hints("boards", base, model.board.cols, model.board.rows, answers=True)


def _is_single(items: list[Any], hints: Hints) -> bool:
    """On the smallest boards, `[[0, 1], [1, 0]]` may be either. It is then a list of boards."""
    if all(isinstance(item, int | float) for item in items):
        return True
    if not is_one_board(items, hints):
        return False
    board = one_board(items, 0, hints)
    if board.form == "drawing":
        is_blank = all(cell == "0" for row in board.rows for cell in row.cells)
        fits = [len(row.cells) for row in board.rows] == [hints.n] * (hints.rows or 0)
        return fits and not is_blank and (hints.n or 0) > 2
    return board.form != "pairs" or hints.rows != 2


def _read(
    text: str, hints: Hints
) -> tuple[Printed, list[tuple[int, int, Placement | LineError]], int]:
    """Each board with its first and last line, and the number that they count from."""
    lines = lines_of(text)
    printed = scan(lines, hints)
    if not printed.boards:
        named = read_notation(
            [line for line in printed.remarks if not RULE.fullmatch(line.text)], hints
        )
        return printed, [(board.line, board.line, board) for board in named], 0
    boards = in_order_stated(printed.boards, printed.remarks, strict=False)
    base = base_of(boards, hints) or 0
    placed = [_placed(board, base, hints) for board in boards]
    kept = distinct(boards, [found if isinstance(found, Placement) else None for found in placed])
    spans = [sorted(row.line for row in board.rows) for board in boards]
    return printed, [(spans[at][0], spans[at][-1], placed[at]) for at in kept], base


def _placed(board: Written, base: int, hints: Hints) -> Placement | LineError:
    try:
        return placement_of(board, base, hints)
    except LineError as error:
        return error


def _answer(written: Any, line: int, found: Placement | LineError, model: Model) -> Answer:
    board = model.board
    if isinstance(found, LineError):
        is_unknown = str(found).endswith("is not a board")
        return Answer(
            written, line, problem="is not a board" if is_unknown else f"is unclear: {found}"
        )
    if found.columns and len(found.columns) != board.rows:
        return Answer(written, line, problem=f"has length {len(found.columns)}, not {board.rows}")
    if found.shape not in (None, board.shape):
        return Answer(written, line, problem=f"is not a board of {board.rows}x{board.cols}")
    squares: Sequence[Square] = [*enumerate(found.columns)] or [
        mark.square for mark in found.marks if isinstance(mark.square, tuple)
    ]
    if not all(square in board for square in squares):
        problem = f"goes off the {board.rows}x{board.cols} board"
        return Answer(written, line, problem=problem, width=1 + max(col for _, col in squares))
    try:
        return Answer(written, line, pieces_on(found, model))
    except LineError as error:
        return Answer(written, line, problem=f"is unclear: {error}")


def _total(printed: Printed, has_boards: bool) -> int | None:
    figures = [(figure.line, figure.label + figure.digits) for figure in printed.figures]
    said = [text for _, text in sorted([*printed.remarks, *figures])]
    for text in reversed(said):
        if total := _TOTAL.search(text[-300:]):
            return int(next(filter(None, total.groups())).replace(",", "")[:99])
    if has_boards:
        return None
    if any(_NONE.search(re.split("[:?] ", text)[-1]) or _NONE.search(text) for text in said):
        return 0
    alone = [f for f in printed.figures if not re.search("(?i)time|elapsed|nodes|^n\\W", f.label)]
    return int(alone[0].digits[:99]) if len(alone) == 1 else None
