"""Reads plain text: a header, perhaps a grid of regions, and then boards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from .axes import in_order_stated, names_axes
from .boards import read_boards
from .cells import DIVIDER, Row, are_numbers, cells_of, folded, is_square, symbols_of
from .contents import Contents, Hints, LineError, shown
from .coordinates import is_lettered
from .headers import STARS, header_numbers, is_header, setting_of, state_header, without_settings
from .labels import Labelled
from .notation import is_squares, is_surely_squares, read_notation
from .printed import Printed, scan
from .regions import has_its_regions, is_sudoku, regions_in, sudoku_error, take_regions
from .text import Line, has_words, is_field

_BLOCKED_HEADING = re.compile(r"(?i)(?:block(?:s|ed)?|forbidden|excluded)(?: squares| cells)?:?")
_PUZZLE_LINES = 1500  # a puzzle above its answers fits in these, so the rest need not be searched


def read_plain(lines: Sequence[Line], hints: Hints, found: Contents) -> None:
    if hints.expect is None:
        _refuse_other_problems(lines)
    written = [
        Line(number, text)
        for number, text in lines
        if not (DIVIDER.fullmatch(text) or is_field(text) or setting_of(text))
    ]
    boards = read_notation(written, hints)
    if not hints.answers:
        _refuse_loose_squares(written)
    if boards:
        without_settings(lines, found)
        found.boards += boards
        return
    text = Labelled(lines[:_PUZZLE_LINES] if hints.answers else lines)
    if not text.grid or not _regions(text, hints):
        if not _read_boards(lines, hints, found) and not found.n:
            problem = "is not a board or a puzzle in a form that I know"
            raise LineError(lines[0].number, f"{shown(lines[0].text)} {problem}")
        return
    if len(text.lines) < len(lines):
        text = Labelled(lines)
    if len(starts := list(_puzzle_starts(text))) > 1:
        chosen = found.choose(starts, hints)
        cuts = [0, *starts[1:], lines[-1].number + 1]
        text = Labelled([line for line in lines if cuts[chosen] <= line.number < cuts[chosen + 1]])
    _read_puzzle(text, hints, found)


def _regions(text: Labelled, hints: Hints) -> list[Row] | None:
    is_flat = len(text.grid) == 1 or _is_flat_puzzle(text.grid[0], text.grid)
    if is_flat and any(STARS.match(line.text) for line in text.lines):
        return folded(text.grid[0])
    return regions_in(text.grid[:1] if is_flat else text.grid, hints)


def _read_puzzle(text: Labelled, hints: Hints, found: Contents) -> None:
    header = text.header()
    grid = _regions(text, hints) or text.grid
    last = max(row.line for row in grid)
    without_settings([line for line in text.lines if line.number <= last], found)
    state_header(header, found)
    take_regions(grid, hints, found)
    found.notes += text.notes
    below = [line for line in text.lines if line.number > last]
    more = [row for row in text.grid if row.line > last]
    if not more:
        without_settings(below, found)
    elif not _read_boards(below, replace(hints, regions=found.regions), found):
        raise LineError(more[0].line, "a second puzzle starts here; keep one in each file")


def _read_boards(lines: Sequence[Line], hints: Hints, found: Contents) -> bool:
    lines = without_settings(lines, found)
    header = header_numbers(lines[0].text) if len(lines) > 1 else []
    is_size = len(header) > 1 and all(header)  # `8 x 8`; but `8 8` above pairs is a pair
    if is_size and ("x" in lines[0].text or len(cells_of(lines[1].text)) > 3):
        state_header([(value, lines[0].number) for value in header], found)
        lines = lines[1:]
    hints = replace(hints, rows=hints.rows or _ranks(lines))
    printed = scan(lines, replace(hints, n=found.n or hints.n))
    boards = in_order_stated(printed.boards, printed.remarks, strict=True)
    if boards:
        _refuse_damaged_rows(printed, hints)
    above = [f for f in printed.figures if boards and f.line < boards[0].line and not f.label]
    if hints.answers:  # a program may print its total first
        above = [figure for figure in above if figure.digits != str(len(boards))]
    state_header([(int(figure.digits[:18]), figure.line) for figure in above], found)
    found.boards += read_boards(boards, replace(hints, n=found.n or hints.n))
    found.notes += printed.notes
    return bool(boards)


def _refuse_damaged_rows(printed: Printed, hints: Hints) -> None:
    """Refuse a row such as `NaN,1,0,0`, which would otherwise be passed over as a remark."""
    first = printed.boards[0]
    width = len(first.rows[0].cells)
    for line, text in printed.remarks:
        cells = cells_of(text) if re.search("[,;\t]", text) else []
        slips = [cell for cell in cells if not are_numbers([cell])]
        if len(cells) == width and len(slips) == 1 and are_numbers(first.rows[0].cells):
            raise LineError(line, f"it is unclear what {shown(slips[0])} stands for")
        if len(cells) == width > 2 and names_axes(text):
            raise LineError(line, "a table of squares has two columns, row and col, and no others")
    for figure in printed.figures:
        if figure.line > first.line and not (figure.label or hints.answers):
            raise LineError(figure.line, f"this row has 1 cell, and the others have {width}")


def _ranks(lines: Sequence[Line]) -> int | None:
    """How many rows the first board has, if it is drawn with its coordinates and is not square."""
    for (_, above), (_, below) in pairwise(lines[:300]):
        if above.startswith("1 ") and is_lettered(letters := below.split()):
            ranks = [text.split()[0] for _, text in lines[:300]]
            highest = max(int(rank) for rank in ranks if rank.isdecimal() and len(rank) < 4)
            return None if highest == len(letters) else highest
    return None


def _puzzle_starts(text: Labelled) -> Iterator[int]:
    """The line on which each whole puzzle starts, with its header."""
    rows, at = text.rows, 0
    while at < len(rows):
        side = len(rows[at].cells)
        grid = [rows[at]] if _is_flat_puzzle(rows[at], rows[at : at + side]) else []
        if not grid and _is_puzzle(rows[at : at + side], side):
            grid = rows[at : at + side]
        if grid:
            start = min(row.line for row in grid)
            while start > 1 and is_header(text.texts.get(start - 1, "")):
                start -= 1
            yield start
        at += len(grid) or 1


def _is_puzzle(rows: Sequence[Row], side: int) -> bool:
    return len(rows) == side > 3 and has_its_regions(rows)


def _is_flat_puzzle(row: Row, among: Sequence[Row]) -> bool:
    """Is this a whole puzzle on one line, and not one row of a larger puzzle?"""
    length = len(row.cells)
    if not (is_square(length) and _is_puzzle(folded(row), len(folded(row)))):
        return False
    return not _is_puzzle(among[:length], length) and len(symbols_of(among[:length])) < length - 2


def _refuse_loose_squares(lines: Sequence[Line]) -> None:
    """Refuse `Blocked: b4` beside a grid, which would otherwise be passed over as a title."""
    named = [line for line in lines if is_surely_squares(line.text)]
    others = [line for line in lines if not is_squares(line.text)] if named else []
    if len(Labelled(others).grid) > 2:
        problem = "squares are named beside a grid; draw them in it, or use --given and --block"
        raise LineError(named[0].number, problem)
    for (line, text), (_, below) in pairwise(lines):
        is_listed = is_squares(below) or len(re.findall("[0-9]+", below)) == 2
        if _BLOCKED_HEADING.fullmatch(text) and is_listed:
            raise LineError(line, "put the squares on their label's line, as in `Blocked: b4 c2`")


def _refuse_other_problems(lines: Sequence[Line]) -> None:
    """Refuse a graph or a Sudoku, and say which model to name. Those read their own files."""
    for line, text in lines[:200]:
        if re.fullmatch(r"p +(edges?|col) +[0-9]+ +[0-9]+\s*", text):
            raise LineError(line, "this is a DIMACS graph; name the MODEL: graph-colouring")
    drawn = [
        line for line in lines[:30] if not (has_words(line.text) or DIVIDER.fullmatch(line.text))
    ]
    rows = [re.findall("[0-9._]", text[:400]) for _, text in drawn]
    cells = [cell for row in rows for cell in row]
    is_nine_wide = len(cells) >= 81 and set(map(len, rows)) <= {9, 81}
    if is_nine_wide and is_sudoku([cells[at : at + 9] for at in range(0, 81, 9)]):
        raise sudoku_error(drawn[0].number)
