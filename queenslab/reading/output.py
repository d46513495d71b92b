"""Reads the boards that a program gives: in the value that it returns, or the text that it prints.

A file is refused at its first bad board. A program is marked on all of its boards, so here each
one comes back either with its pieces or with the reason why it has none.
"""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from statistics import multimode
from typing import Any, NamedTuple

from ..language.model import Model
from ..language.squares import Square
from .axes import in_order_stated
from .boards import Form, Written, base_of, distinct, in_rows, is_one_board, one_board, placement_of
from .cells import symbols_of
from .contents import Hints, LineError, Placement
from .notation import read_notation
from .placing import pieces_on, shape_of
from .printed import scan
from .repeats import SAMPLE_LINES, drawings_in
from .text import Line, cleaned, lines_of

# A drawing whose light squares are spaces, as in `. Q.`. They must not be taken for gaps.
_CHEQUERED = re.compile(r"(?m)^(?=.*(\.Q|Q\.))[ .Q]*[.Q] [.Q]")
_ANY_SIZE = Hints("boards", answers=True)


class Given(NamedTuple):
    """One board that a program gave."""

    written: Any  # the value as it was returned, or the lines as they were printed
    form: Form
    pieces: dict[Square, str] | None = None  # None if it is not a board of the model's
    problem: str = ""  # then why not, to follow "which": "has length 3, not 4"
    squares: Sequence[Square] = ()  # and its squares, if they run off the board
    line: int = 0  # its first line, if it was printed


class Printed(NamedTuple):
    """What a program printed. Each line is in a board, or in one of the two lists."""

    boards: list[Given]
    unread: list[Line]  # not understood, and they might hold answers
    prose: list[Line]  # prompts, captions, totals and times


def read_printed(text: str, model: Model) -> Printed:
    try:
        boards = boards_in_output(text, model)
    except LineError:
        return Printed([], [Line(*line) for line in enumerate(text.split("\n"), 1) if line[1]], [])
    used = {line.strip() for board in boards for line in board.written.split("\n")}
    rest = [line for line in lines_of(cleaned(text)) if line.text.strip() not in used]
    unread = {
        line
        for line in rest
        if len(re.findall(r"(?<![.0-9])[0-9]+(?![.0-9])", line.text)) > 1
        and not re.search("(?i)solution|total|found|size|time|ways", line.text)
    }
    return Printed(boards, sorted(unread), [line for line in rest if line not in unread])


class _Found(NamedTuple):
    lines: range
    form: Form
    placement: Placement | LineError


def boards_in_values(values: Sequence[Any], model: Model, base: int | None) -> list[Given]:
    """Each value stands for one board. If `base` is None, it is told from them."""
    hints = _hints(model, base)
    boards = [one_board(value, 0, hints) for value in values]
    first = base_of(boards, hints) or 0
    return [
        _given(value, board.form, _placed(board, first, hints), model)
        for value, board in zip(values, boards, strict=True)
    ]


def is_single(items: list[Any], model: Model) -> bool:
    """Whether a list is one board, rather than a list of them, as far as this size can show."""
    hints = _hints(model, None)
    if not items or all(isinstance(item, int | float) for item in items):
        return bool(items)
    if model.board.cols < 3 or not is_one_board(items, hints):  # [[0, 1], [1, 0]] may be either
        return False
    board = one_board(items, 0, hints)
    if board.form == "drawing":
        is_blank = all(cell == "0" for row in board.rows for cell in row.cells)
        widths = [len(row.cells) for row in board.rows]
        return widths == [model.board.cols] * model.board.rows and not is_blank
    return board.form != "pairs" or len(items) == model.board.rows or not model.board.one_per_row


def boards_in_output(text: str, model: Model) -> list[Given]:
    """Raises LineError if the text as a whole cannot be read."""
    lines = cleaned(text).split("\n")
    return _in_lines(lines, model)


def sides_in_output(text: str) -> set[int]:
    """The sides of the square boards in a text, when no size is expected."""
    try:
        found = _read(cleaned(text), _ANY_SIZE)
    except LineError:
        return set()
    return _sides(each.placement for each in found)


def sides_in_values(values: list[Any]) -> set[int]:
    """The same for what a function returned: one board, or a list of them."""
    items = [values] if is_one_board(values, _ANY_SIZE) else values
    return _sides(_placed(one_board(item, 0, _ANY_SIZE), 0, _ANY_SIZE) for item in items)


def _sides(found: Iterable[Placement | LineError]) -> set[int]:
    boards = [board for board in found if isinstance(board, Placement)]
    shapes = {shape_of(board) or (len(board.marks),) * 2 for board in boards}
    return {shape[0] for shape in shapes if len(set(shape)) == 1}


def _hints(model: Model, base: int | None) -> Hints:
    return Hints("boards", base, model.board.cols, model.board.rows, answers=True)


def _by_short_cut(lines: list[str], model: Model) -> list[Given]:
    """No boards, unless the first are drawn with one piece on each line; see `repeats`."""
    if len(lines) < 3 * SAMPLE_LINES or len(model.board.pieces) > 1 or model.board.cols < 4:
        return []
    column_of: dict[str, int] = {}
    for board in _in_lines(lines[:SAMPLE_LINES], model)[:-1]:  # the last may be cut off
        rows, squares = board.written.split("\n"), list(board.pieces or ())
        if board.form != "drawing" or [square[0] for square in squares] != list(range(len(rows))):
            return []
        column_of |= {rows[row]: col for row, col in squares}
    boards = []
    for rows in drawings_in(lines, column_of, _hints(model, None)):
        squares = list(enumerate(column_of[row] for row in rows))
        boards.append(Given("\n".join(rows), "drawing", dict.fromkeys(squares, model.board.pieces)))
    return boards


def _in_lines(lines: list[str], model: Model) -> list[Given]:
    return [
        _given(
            "\n".join(lines[at - 1] for at in found.lines), found.form, found.placement, model
        )._replace(line=found.lines[0])
        for found in _read("\n".join(lines), _hints(model, None))
    ]


def _read(text: str, hints: Hints) -> list[_Found]:
    if ("Q." in text or ".Q" in text) and _CHEQUERED.search(text):
        text = re.sub(r"(?m)^[ .]*Q[ .]*$", lambda row: row[0].replace(" ", "."), text)
    printed = scan(lines_of(text), hints)
    boards = [part for board in printed.boards for part in _without_strays(board, hints)]
    are_single_cells = all(len(board.rows) == len(board.rows[0].cells) == 1 for board in boards)
    if not boards or (are_single_cells and hints.rows != 1):
        return _in_notation(printed.remarks, hints)
    boards = in_order_stated(boards, printed.remarks, strict=False)
    base = base_of(boards, hints) or 0
    placed = [_placed(board, base, hints) for board in boards]
    kept = distinct(boards, [found if isinstance(found, Placement) else None for found in placed])
    return [_Found(_lines(boards[at]), boards[at].form, placed[at]) for at in kept]


def _without_strays(board: Written, hints: Hints) -> list[Written]:
    """Drop a first or last line such as `-*-*-*-` or `v1.0`, if the other rows are not as long."""
    rows = list(board.rows)
    if board.form != "drawing" or hints.rows == 1:
        return [board]
    width = max(multimode(len(row.cells) for row in rows), key=lambda width: width == hints.n)
    inner = [at for at, row in enumerate(rows) if len(row.cells) == width]
    if len(inner) < len(rows) and set(range(1, len(rows) - 1)) <= set(inner):
        parts = in_rows(rows[inner[0] : inner[-1] + 1], hints)
        return [kept for part in parts for kept in _without_strays(part, hints)]
    is_a_banner = len(rows) == 2 < width and len(symbols_of(rows)) == 1
    return [] if len(rows) == 1 or is_a_banner else [board]


def _in_notation(lines: Sequence[Line], hints: Hints) -> list[_Found]:
    """A board on each line, as FEN or as the names of its squares, perhaps after a label."""
    unlabelled = [Line(number, re.split("[:?]", text)[-1].strip()) for number, text in lines]
    return [
        _Found(range(line.number, line.number + 1), "names", board)
        for line in unlabelled
        if line.text
        for board in read_notation([line], hints)
    ]


def _lines(board: Written) -> range:
    numbers = [row.line for row in board.rows]
    return range(min(numbers), max(numbers) + 1)


def _placed(board: Written, base: int, hints: Hints) -> Placement | LineError:
    try:
        return placement_of(board, base, hints)
    except LineError as error:
        return error.with_traceback(None)


def _given(written: Any, form: Form, found: Placement | LineError, model: Model) -> Given:
    board, given = model.board, partial(Given, written, form)
    if isinstance(found, LineError):
        return given(problem="is not a board" if form == "unknown" else f"is unclear: {found}")
    if found.columns and len(found.columns) != board.rows:
        return given(problem=f"has length {len(found.columns)}, not {board.rows}")
    if found.shape not in (None, board.shape):
        return given(problem=f"is not a board of {board.rows}x{board.cols}")
    if not found.shape:  # a drawing's pieces are on the board
        squares = [square for square in found.squares if isinstance(square, tuple)]
        if not all(square in board for square in squares):
            return given(problem=f"goes off the {board.rows}x{board.cols} board", squares=squares)
    try:
        return given(pieces_on(found, model))
    except LineError as error:
        return given(problem=f"is unclear: {error}")
