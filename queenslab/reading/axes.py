"""Reads the header above a list of pairs, which says whether the row or the column is first."""

import re
from collections.abc import Sequence

from .boards import Written
from .cells import Row
from .contents import LineError, shown
from .text import Line

AXES = re.compile(
    r"(?i)\b(rows?|col(?:umn)?s?|x|y|file|rank)\W{1,4}(rows?|col(?:umn)?s?|x|y|file|rank)\b"
)
_TWO_NAMES = re.compile(  # the header of two columns, whatever it calls them
    r'(?!True|False)"?([^\W\d]\w+|[rcij])"?(?:[,;\t]|(?<!\w\w),? (?=\w$))"?([^\W\d]\w+|[rcij])"?'
)
_AXIS_NAMES = {
    "row": {"r", "i", "row", "rows"},
    "col": {"c", "j", "col", "cols", "column", "columns"},
}


def in_order_stated(boards: list[Written], remarks: Sequence[Line], strict: bool) -> list[Written]:
    """Pairs are `row, col`, unless a header says otherwise. If `strict`, it must be clear."""
    pairs = [board for board in boards if board.form == "pairs"]
    for line, text in remarks if pairs else ():
        if line > pairs[0].line:
            break
        if axes := AXES.search(text) or _TWO_NAMES.fullmatch(text):
            order = _axis(axes[1]), _axis(axes[2])
            if order == ("col", "row"):
                return [_swapped(board) if board.form == "pairs" else board for board in boards]
            if order != ("row", "col") and strict:
                problem = f"it is unclear which way {shown(axes[0])} run"
                raise LineError(line, f"{problem}; head them row,col or col,row, top row first")
    return boards


def names_axes(text: str) -> bool:
    """Does the line have words such as `col,row` in it?"""
    return len(text) < 200 and bool(AXES.search(text)) and not re.search(r'[\[{"]\W*[0-9]|":', text)


def is_axes_header(text: str) -> bool:
    """Is the line such a header, and nothing else?"""
    return bool(AXES.fullmatch(text) or _TWO_NAMES.fullmatch(text))


def _axis(name: str) -> str | None:
    """`row` or `col`, if the name is one that is used for it."""
    words = set(name.lower().split("_"))
    return next((axis for axis, names in _AXIS_NAMES.items() if words & names), None)


def _swapped(board: Written) -> Written:
    return Written("pairs", [Row(row.line, row.cells[::-1]) for row in board.rows])
