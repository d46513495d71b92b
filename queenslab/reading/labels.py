"""Finds a grid of labels in plain text. A label may be any word, so the grid is told from its
titles by its shape: many rows of one length, with few different cells."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isqrt

from .cells import DIVIDER, Row, cells_of, common_width, joined_rows, joiners_in, symbols_of
from .contents import LineError
from .coordinates import without_coordinates
from .headers import STARS, header_numbers, setting_of
from .text import Line, has_words

_CAPTION = re.compile(r"^[^\W\d][\w #]{2,30}: *(?=[\[(]?[0-9][0-9, ]{6,}[\])]?$)")
_BRACKETS = re.compile(r"^[\[(\s]+(?=.*[\])][,;\s]*$)|[\])][\]),;\s]*$")


class Labelled:
    """Lines of text, their rows of cells, and those rows that make a grid."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines, self.texts = lines, dict(lines)
        self.notes: list[str] = []
        self.rows = without_coordinates(list(_rows(lines)), self.notes)
        self.grid = self._grid()  # the rows of the commonest length; none, if all is prose

    def header(self) -> list[tuple[int, int]]:
        """The numbers above the grid, with their lines. Any other row must be a title."""
        header, strays = [], []
        labels, in_grid = symbols_of(self.grid), {id(row) for row in self.grid}
        top = min(row.line for row in self.grid)
        for row in self.rows:
            if id(row) in in_grid:
                continue
            if row.line < top and (numbers := header_numbers(self.texts[row.line])):
                header += [(value, row.line) for value in numbers]
            elif not self._is_heading(row, labels, is_first=row.line < top):
                strays.append(row)
        if strays and len(self.grid) + len(strays) < len(self.grid[0].cells) - 1:
            raise LineError(top, "this is not a form that I know: its lines make no square grid")
        if strays:
            common_width(sorted([*self.grid, *strays], key=lambda row: row.line))
        return header

    def _grid(self) -> list[Row]:
        by_width = defaultdict(list)
        for row in self.rows:
            by_width[len(row.cells)].append(row)
        grid = max(reversed(by_width.values()), key=self._weight, default=[])
        if not grid or not (self._weight(grid)[0] or len(grid) >= max(3, len(grid[0].cells) - 1)):
            return []
        prose = {row.line for row in grid if self._is_prose(row)}
        if len(prose) < len({row.line for row in grid}) / 2:
            grid = [row for row in grid if row.line not in prose]
        return grid[1:] if self._is_title(grid[0], grid[1:]) else grid

    def _weight(self, rows: list[Row]) -> tuple[bool, int]:
        """Whether these rows of one length read like data, and then how many cells they have."""
        cells = len(rows[0].cells) * len(rows)
        repeats = len(symbols_of(rows)) <= isqrt(cells) + 1 < cells
        is_data = repeats or not has_words(self.texts[rows[0].line].rpartition(":")[2] or "title")
        return is_data, cells + (len(rows) > 1)

    def _is_prose(self, row: Row) -> bool:
        text = self.texts[row.line]
        is_parted = len(row.cells) > 2 and any(sign in text for sign in ",;\t|")
        return " " in text and has_words(text) and not is_parted

    def _is_title(self, first: Row, rest: Sequence[Row]) -> bool:
        """A title or a header may happen to be as long as a row. Then there is a row too many."""
        if not rest or len(rest) % len(first.cells):
            return False
        text = self.texts[first.line]
        if numbers := header_numbers(text):
            return len(numbers) == 3 and numbers[0] == numbers[1] == len(rest)
        if re.search("[,;\t]", text) and not symbols_of(rest).isdisjoint(first.cells):
            return False
        return self._is_heading(first, symbols_of(rest), is_first=True) and not text[0].isdigit()

    def _is_heading(self, row: Row, labels: set[str], is_first: bool) -> bool:
        """Is this a title? A row that has the wrong length but the grid's own labels is not."""
        text, familiar = self.texts[row.line], sum(cell in labels for cell in row.cells)
        if has_words(text) or text.endswith(":"):
            return familiar <= len(row.cells) * 0.6
        is_caption = (is_first and len(text) < 20) or text.startswith("#")
        is_alike = set(text) - set(" \t,;") <= labels or familiar > len(row.cells) - 2
        return is_caption and not is_alike


def _rows(lines: Sequence[Line]) -> Iterator[Row]:
    joiners = joiners_in(text for _, text in lines)
    for line, written in lines:
        if DIVIDER.fullmatch(written) or setting_of(written):
            continue
        text = _CAPTION.sub(
            "", written[stars.end() :] if (stars := STARS.match(written)) else written
        )
        if text[:1] in "[(" or text[-1:] in "])":
            text = _BRACKETS.sub("", text)
        if re.search(r"[\])][,\s]*[\[(]", text):  # lists of lists are boards
            continue
        for part in joined_rows(text, joiners):
            if cells := cells_of(part):
                yield Row(line, cells)
