"""Finds the boards in what a program printed, among its prompts, headings and totals.

A board comes out as a plain value, such as a function might have returned. What is laid out as a
board but has the wrong size comes out too: to skip it would let a wrong program pass.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from ..language.board import Board
from .rows import Gap, Part, Row, parts_of

SMALLEST_TELLING = 4  # on a smaller board, one way of writing it looks like another

_UNSEEN = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\ufe0e\ufe0f\ufeff\0]")  # colours, above all
_WRAPPED = re.compile(r"\[[^\[\](){}]*\]|\{[^\[\](){}]*\}")

Form: TypeAlias = Callable[[Sequence[Part], Board], list[Any]]


class Printout:
    def __init__(self, text: str) -> None:
        self.text = _UNSEEN.sub("", text).replace("\r\n", "\n")
        self._found: dict[tuple[Form, tuple[int, ...]], list[Any]] = {}

    def boards(self, form: Form, board: Board) -> list[Any]:
        if (key := (form, board.shape)) not in self._found:
            self._found[key] = form(self._parts, board)
        return self._found[key]

    def form(self, board: Board) -> Form | None:
        """The way of writing that gives the most different boards of this size."""
        sizes = {
            form: len({repr(item) for item in self.boards(form, board) if _fits(item, form, board)})
            for form in (drawings, pairs, lists, digits)
        }
        best = max(sizes, key=sizes.__getitem__)
        return best if sizes[best] else None

    def side(self) -> int | None:
        """The side of the square boards in it, whatever size was asked for."""
        rows = Counter(part for part in self._parts if isinstance(part, Row) and not part.is_ruled)
        widths: Counter[int] = Counter()
        for row, times in rows.items():
            widths[len(row.cells)] += times * (row.is_drawn or not row.is_packed)
        in_pairs = [k for row in rows if len(row.cells) == 2 for k in row.numbers or ()]
        sides = [width for width, times in widths.most_common(3) if times]
        sides += [max(in_pairs) + 1 - min(in_pairs)] if in_pairs else []
        sides += [len(row.cells) for row in rows if row.is_packed and len(set(row.cells)) > 3][:1]
        for side in sides:
            if side >= SMALLEST_TELLING and self.form(Board((side, side), "Q", one_per_row=True)):
                return side
        return None

    @property
    def has_rows(self) -> bool:
        """Whether something in it is laid out as boards are."""
        rows = [part for part in self._parts if isinstance(part, Row) and len(part.cells) > 1]
        return sum(not row.is_ruled and not (row.is_packed and row.numbers) for row in rows) > 1

    @cached_property
    def _parts(self) -> list[Part]:
        text = _WRAPPED.sub(lambda group: group[0].replace("\n", " "), self.text)
        lines = text.splitlines()
        if re.search(r"(?m)^(?=.*(\.Q|Q\.))[ .Q]*[.Q] [ .Q]*[.Q]", text):  # half its squares blank
            lines = [s.replace(" ", ".") if re.fullmatch(r"[ .]*Q[ .]*", s) else s for s in lines]
        return [part for line in lines for part in parts_of(line)]


def drawings(parts: Sequence[Part], board: Board) -> list[Any]:
    """A line for each row: `. Q . .`, `0 1 0 0` or `[0, 1, 0, 0]`."""
    if board.shape == (1, 1):
        return [[list(row.cells)] for row in _lone(parts) if row.is_drawn and row.cells != ("0",)][
            :1
        ]
    rows = {p for p in parts if isinstance(p, Row) and p.is_drawn and len(p.cells) > 1}
    mixed = {row for row in rows if len(set(row.cells)) > 1}
    signs = {(cell, row.is_packed) for row in mixed for cell in row.cells}
    ruled = {
        row
        for row in rows
        if row.is_ruled
        and (len(row.cells) != board.cols or mixed)
        and (board.one_per_row or (row.cells[0], row.is_packed) not in signs)
    }
    marked = [Gap.BLANK if p in ruled else p if p in rows else _gap(p) for p in parts]
    plain = (
        _plain_signs(parts, {row for row in mixed if len(row.cells) == board.cols})
        if board.one_per_row
        else {}
    )
    return [
        [[plain.get(cell, cell) for cell in row.cells] for row in rows]
        for rows in _cut(marked, board.rows)
        if len(rows) == board.rows or (len(rows) > 1 and not mixed.isdisjoint(rows))
    ]


def pairs(parts: Sequence[Part], board: Board) -> list[Any]:
    """`[row, col]` for each piece."""
    marked = [p if isinstance(p, Row) and _is_pair(p) else _gap(p) for p in parts]
    return [
        [row.numbers for row in rows]
        for rows in _cut(marked, board.rows if board.one_per_row else None)
        if len(rows) > 1 or board.rows == 1
    ]


def lists(parts: Sequence[Part], board: Board) -> list[Any]:
    """Each row's column: `1 3 0 2` or `[1, 3, 0, 2]`."""
    if board.rows == 1:
        return [row.numbers for row in _lone(parts) if row.numbers][:1]
    rows = [p for p in parts if isinstance(p, Row) and len(p.cells) > 1 and not p.is_packed]
    labels = {row.label for row in rows if len(row.cells) == board.rows} or {"", "["}
    return [numbers for row in rows if row.label in labels and (numbers := row.numbers)]


def digits(parts: Sequence[Part], board: Board) -> list[Any]:
    """Each row's column, with nothing between them: `1302`."""
    if board.rows == 1:
        return lists(parts, board)
    rows = [p for p in parts if isinstance(p, Row) and p.is_packed and p.numbers]
    labels = {row.label for row in rows if len(set(row.cells)) == board.rows} or {""}
    shortest = max(board.rows - 1, min(board.rows, 3))  # a shorter one may be the total
    return [row.numbers for row in rows if row.label in labels and len(row.cells) >= shortest]


def _fits(item: list[Any], form: Form, board: Board) -> bool:
    if form is drawings:
        is_marked = any(cell not in "-=_~*#+" for row in item for cell in row) or len(item) > 3
        return [len(row) for row in item] == [board.cols] * board.rows and is_marked
    if form is pairs:
        is_whole = len(item) == board.rows or not board.one_per_row
        return is_whole and max(map(max, item)) <= max(board.shape)
    if form is digits:  # or else any number with that many digits would do
        return len(set(item)) == len(item) == board.rows and max(item) <= board.cols
    return len(item) == board.rows and not set(item) <= {0, 1}


def _cut(parts: Sequence[Part], height: int | None) -> Iterator[list[Row]]:
    """The rows of each board. Blanks part boards, unless they part most rows."""
    runs = _runs(parts, {Gap.BREAK, Gap.BLANK})
    if 2 * sum(len(run) <= 2 for run in runs) > len(runs) and any(len(run) == 1 for run in runs):
        runs = _runs(parts, {Gap.BREAK})
    for run in runs:
        step = height if height and len(run) % height == 0 else len(run)
        yield from (run[start : start + step] for start in range(0, len(run), step))


def _runs(parts: Sequence[Part], ends: Collection[Gap]) -> list[list[Row]]:
    runs: list[list[Row]] = [[]]
    for part in parts:
        if isinstance(part, Gap):
            runs += [[]] * (part in ends)
        elif runs[-1] and not part.follows(runs[-1][-1]):
            runs.append([part])
        else:
            runs[-1].append(part)
    return [run for run in runs if run]


def _plain_signs(parts: Sequence[Part], rows: Collection[Part]) -> dict[str, str]:
    """Of two signs, such as X and O, the rarer is the piece."""
    signs = Counter(cell for p in parts if isinstance(p, Row) and p in rows for cell in p.cells)
    if len(signs) != 2 or not signs.keys().isdisjoint("1Qq"):
        return {}
    (empty, many), (piece, few) = signs.most_common()
    return {empty: ".", piece: "1"} if many > few else {}


def _lone(parts: Sequence[Part]) -> list[Row]:
    """The single cells that may be a 1x1 board, first those with no words before them."""
    rows = [
        p for p in parts if isinstance(p, Row) and len(p.cells) == 1 and p.cells[0] not in "-=_"
    ]
    rows = [row for row in rows if not re.search("(?i)solutions|total|count|found", row.label)]
    return sorted(rows, key=lambda row: (row.has_words, row.cells != ("Q",)))


def _is_pair(row: Row) -> bool:
    return len(row.cells) == 2 and not row.is_packed and row.numbers is not None


def _gap(part: Part) -> Gap:
    if isinstance(part, Gap):
        return part
    return Gap.BLANK if part.is_ruled else Gap.BREAK
