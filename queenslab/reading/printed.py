"""Finds the boards in text, among prompts, captions, frames, totals and times.

`items_of` says what each line is, taken alone. Two kinds of line depend on their neighbours: `0100`
may be a row or a total, and `----` a row or a divider. Once those are settled, each run of rows
holds one board or more.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby
from typing import Any

from ..language.pieces import EMPTY_SIGN
from .boards import Written, in_rows
from .cells import BITS, DIVIDER, QUEENS, Row, are_numbers, cells_of, symbols_of
from .contents import Hints
from .coordinates import without_coordinates
from .items import Divider, Figure, Item, items_of
from .text import Line

_MEASURE = re.compile(r"(?i)total|count|solutions|found|time|elapsed|nodes|steps|calls|tries")


@dataclass
class Printed:
    boards: list[Written] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    remarks: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def scan(lines: Sequence[Line], hints: Hints) -> Printed:
    items = list(items_of(lines, hints))
    items = _settle_dividers(_settle_figures(items, hints), hints)
    found = Printed()
    for are_rows, group in groupby(_with_gaps(items), key=lambda item: isinstance(item, Row)):
        run: list[Any] = list(group)
        if are_rows:
            for rows in _in_one_form(without_coordinates(run, found.notes)):
                found.boards += in_rows(rows, hints)
            continue
        found.boards += [item for item in run if isinstance(item, Written)]
        found.figures += [item for item in run if isinstance(item, Figure)]
        found.remarks += [item for item in run if isinstance(item, Line)]
    return found


def _settle_figures(items: list[Item], hints: Hints) -> list[Item]:
    """A figure is a row if it has a digit for each column."""
    figures = [item for item in items if isinstance(item, Figure)]
    if not figures:
        return items
    widths = Counter(len(item.cells) for item in items if isinstance(item, Row))
    if not widths and not any(isinstance(item, Written) for item in items):
        widths = Counter(len(figure.digits) for figure in figures[::-1] if not figure.label)
    fitting = {hints.n, hints.n**2} if hints.n else {width for width, _ in widths.most_common(1)}
    if len(figures) < sum(not isinstance(item, Line | Divider) for item in items):
        fitting -= {1, 2}  # beside other rows, so short a figure is a total

    def settled(item: Item) -> Item:
        if not isinstance(item, Figure) or _MEASURE.search(item.label):
            return item
        is_bits = len(item.digits) > 3 and set(item.digits) <= BITS and not item.label
        fits = len(item.digits) in fitting and int(max(item.digits)) <= len(item.digits)
        is_row = fits or (is_bits and item.digits != str(hints.n or max(widths, default=0)))
        return Row(item.line, list(item.digits)) if is_row else item

    return list(map(settled, items))


def _settle_dividers(items: list[Item], hints: Hints) -> list[Item]:
    """`----` is an empty row of a board drawn as `-Q--`, unless the boards are whole without it."""
    rows = [item.cells for item in items if isinstance(item, Row)]
    dividers = [item for item in items if isinstance(item, Divider)]
    if not dividers:
        return items
    if not rows:
        return list(map(partial(_on_an_empty_board, dividers=set(dividers)), items))
    width = Counter(map(len, rows)).most_common(1)[0][0]
    signs = {cell for cells in rows[:2000] for cell in cells}
    heights = [len(list(run)) for kind, run in groupby(items, key=type) if kind is Row]
    are_whole = all(height % (hints.rows or width) == 0 for height in heights)

    @cache
    def as_row(text: str) -> list[str]:
        """Its cells; none if it is a divider after all."""
        if not text.strip(" \t,;|"):  # `,,,` is an empty row, as a spreadsheet saves it
            parts = max(text.count(sign) for sign in "\t,;") or text.count("|") - 2
            is_row = EMPTY_SIGN in signs and parts + 1 == width and not are_whole
            return [EMPTY_SIGN] * width if is_row else []
        cells = cells_of(text)
        if cells == [EMPTY_SIGN] and width == 1:
            return cells
        if not set(cells) <= signs or (are_whole and set(cells) != {EMPTY_SIGN}):
            return []
        is_row = len(cells) == width or (len(cells) > 1 and not DIVIDER.fullmatch(text))
        return cells if is_row else []

    return [
        Row(item.line, as_row(item.text))
        if isinstance(item, Divider) and as_row(item.text)
        else item
        for item in items
    ]


def _on_an_empty_board(item: Item, dividers: set[Divider]) -> Item:
    """With no piece anywhere, `....` is a row. So is `----`, if it is on three lines running."""
    if not isinstance(item, Divider) or not item.text.strip(" \t,;"):
        return item
    cells = cells_of(item.text)
    is_repeated = len(set(cells)) == 1 and any(
        all(Divider(top + down, item.text) in dividers for down in range(3))
        for top in range(item.line - 2, item.line + 1)
    )
    return Row(item.line, cells) if is_repeated or not DIVIDER.fullmatch(item.text) else item


def _with_gaps(items: Sequence[Item]) -> Iterator[Item]:
    """Drop the dividers, and mark each row that had a divider or a blank line above it."""
    last = 0
    for item in items:
        if isinstance(item, Row):
            yield Row(item.line, item.cells, after_gap=True) if item.line > last + 1 else item
            last = item.line
        elif not isinstance(item, Divider):
            yield item


def _in_one_form(rows: list[Row]) -> Iterator[list[Row]]:
    """Split the rows where they change form, as from the list `1 3 0 2` to its drawing."""
    symbols = symbols_of(rows)
    has_signs = EMPTY_SIGN in symbols or not QUEENS.isdisjoint(symbols)
    is_drawn_in_zeros = has_signs and any({"0"} < set(r.cells) <= QUEENS | {"0"} for r in rows)

    def is_numeric(row: Row) -> bool:
        return not has_signs or (not is_drawn_in_zeros and are_numbers(row.cells))

    for are_numeric, group in groupby(rows, key=is_numeric):
        run = list(group)
        width = len(run[0].cells)
        parts = [list(part) for _, part in groupby(run, key=lambda row: set(row.cells) <= BITS)]
        matrices = [part for part in parts if set(part[0].cells) <= BITS]
        if are_numeric and width > 3 and all(len(part) % width == 0 for part in matrices):
            yield from parts
        else:
            yield run
