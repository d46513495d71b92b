"""The one reader of boards, be they in a file, in a Python value or in what a program prints.

It takes two steps. `in_value` and `in_rows` find where each board is and in which form, as a
`Written`. `placement_of` then reads one. Between them, `base_of` looks at all of the boards to
see whether their numbers count from 0 or from 1.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from .brackets import located
from .cells import (
    BITS,
    Row,
    are_numbers,
    cells_of,
    characters,
    folded,
    is_matrix,
    is_square,
    row_of,
    symbols_of,
)
from .contents import PIECE, Hints, LineError, Mark, Placement, shown
from .drawings import drawn_board
from .notation import counted_from, from_fen, is_fen, is_square_name, named_mark, require_on_board

Form: TypeAlias = Literal["drawing", "columns", "pairs", "names", "fen", "unknown"]


class Written(NamedTuple):
    """One board. Columns, names and FEN make one row, and each pair is a row of its own."""

    form: Form
    rows: Sequence[Row]

    @property
    def line(self) -> int:
        return self.rows[0].line

    @property
    def numbers(self) -> list[int]:
        is_numbered = self.form in ("columns", "pairs")
        return [int(cell) for row in self.rows for cell in row.cells] if is_numbered else []


def read_boards(boards: Sequence[Written], hints: Hints) -> list[Placement]:
    """All of the boards, or an error for the first that cannot be read."""
    lists = [(numbers, board.line) for board in boards if (numbers := board.numbers)]
    side = _side(boards, hints)
    base = require_on_board(lists, side, hints.base) if lists else 0
    placements = [placement_of(board, base, hints) for board in boards]
    return [placements[at] for at in distinct(boards, placements)]


def base_of(boards: Sequence[Written], hints: Hints) -> int | None:
    lists = [numbers for board in boards if (numbers := board.numbers)]
    return counted_from(lists, _side(boards, hints)) if hints.base is None else hints.base


def placement_of(board: Written, base: int, hints: Hints) -> Placement:
    line, cells = board.line, board.rows[0].cells
    match board.form:
        case "drawing":
            return drawn_board(board.rows, hints)
        case "columns":
            return Placement(line, columns=[number - base for number in board.numbers])
        case "pairs":
            squares = [(tuple(int(at) - base for at in r.cells), r.line) for r in board.rows]
            return Placement(line, marks=[Mark(square, PIECE, at) for square, at in squares])
        case "names":
            return Placement(line, marks=[named_mark(name, line) for name in cells])
        case "fen":
            return from_fen(cells[0], line)
    raise LineError(line, f"{cells[0]} is not a board")


def distinct(boards: Sequence[Written], placements: Sequence[Placement | None]) -> Iterator[int]:
    """The indices of the boards. One that is shown twice running, listed and drawn, counts once."""
    last = None
    for at, board in enumerate(boards):
        if last == at - 1 and board.form != boards[at - 1].form:
            before, this = placements[at - 1 : at + 1]
            if before and this and set(before.squares) == set(this.squares):
                continue
        last = at
        yield at


def in_value(value: Any, line: int, hints: Hints) -> list[Written]:
    """The boards in nested lists: one, or many."""
    if not isinstance(value, list) or not value or is_one_board(value, hints):
        return [one_board(value, line, hints)]
    return [board for item, at in located(value, line) for board in in_value(item, at, hints)]


def is_one_board(items: list[Any], hints: Hints) -> bool:
    """Is this one board, such as `[1, 3, 0, 2]`, and not a list of boards?"""
    if all(_is_square_object(item) or is_square_name(item) for item in items):
        return True
    if is_flat(items) and not all(isinstance(item, str) for item in items):
        return True
    if any(isinstance(item, str) and ("\n" in item or is_fen(item, hints)) for item in items):
        return False
    if not all(isinstance(item, str) or (item and is_flat(item)) for item in items):
        return False
    rows = rows_of(items, 0)
    if any(len(characters(cell)) > 1 and not are_numbers([cell]) for cell in symbols_of(rows)):
        return len(items) == len(rows[0].cells) and _has_a_slip(rows)
    return _form_of(rows, hints) != "columns" or (len(rows[0].cells) == 1 and len(rows) > 1)


def one_board(item: Any, line: int, hints: Hints) -> Written:
    """A value that is known to stand for one board."""
    if isinstance(item, dict) and item and all(str(key).isdecimal() for key in item):
        item = _by_row(item)
    if isinstance(item, str) and is_fen(item, hints):
        return Written("fen", [Row(line, [item])])
    if isinstance(item, str):
        item = _split(item)
    if item == []:
        return Written("names", [Row(line, [])])
    if isinstance(item, list) and all(map(is_square_name, item)):
        return Written("names", [Row(line, item)])
    if isinstance(item, list) and all(map(_is_square_object, item)):
        item = [[square["row"], square.get("col", square.get("column"))] for square in item]
        if are_numbers(symbols_of(rows := rows_of(item, line))):
            return Written("pairs", rows)
        return Written("unknown", [Row(line, [shown(item)])])
    if is_flat(item) and all(not isinstance(c, str) or _is_cell(c, len(item)) for c in item):
        return in_rows([row_of(item, line)], hints)[0]
    if isinstance(item, list) and all(isinstance(row, str) or is_flat(row) for row in item):
        rows = rows_of(item, line)
        symbols = symbols_of(rows)
        are_pairs = {len(row.cells) for row in rows} == {2} and are_numbers(symbols)
        is_two_wide = len(rows) == (hints.rows or 2) and (hints.n or 2) == 2 and symbols <= BITS
        return Written("pairs" if are_pairs and not is_two_wide else "drawing", rows)
    return Written("unknown", [Row(line, [shown(item)])])


def in_rows(rows: Sequence[Row], hints: Hints) -> list[Written]:
    """The boards in rows that follow one another in one form."""
    form = _form_of(rows, hints)
    if form == "columns":
        return [Written(form, [row]) for row in rows]
    if form == "pairs":
        return [Written(form, part) for part in _lists_of_pairs(rows, hints)]
    if all(_is_whole_board(row, len(rows), hints) for row in rows):
        return [Written(form, folded(row, hints.n if hints.rows else None)) for row in rows]
    width = len(rows[0].cells)
    height = hints.rows or (width if width > 1 else len(rows))
    parts = _chunks(rows, height) if len(rows) % height == 0 else _between_gaps(rows)
    return [Written(form, part) for part in parts]


def is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)


def _form_of(rows: Sequence[Row], hints: Hints) -> Form:
    """`0 1 0 0` is a row of a drawing, `1 3 0 2` is columns, and `0 1` is a pair."""
    symbols, width = symbols_of(rows), len(rows[0].cells)
    if not are_numbers(symbols):
        return "drawing"
    height = hints.rows or hints.n
    if all(len(row.cells) == 2 for row in rows):
        if symbols <= BITS and (hints.n or 2) == 2 and len(rows) % (height or 2) == 0:
            return "drawing" if height or len(rows) == 2 else "pairs"
        return "columns" if height == 2 and len(rows) == 1 else "pairs"
    if len(rows) == 1:
        is_drawn = _is_whole_board(rows[0], 1, hints) or (height == 1 and width > 1)
        is_long = width > (1 if height else 4)
        return "drawing" if is_drawn and is_long and symbols <= BITS else "columns"
    if width == 1 and height == 1:
        return "columns"
    return "drawing" if is_matrix(symbols, width) else "columns"


def _is_whole_board(row: Row, among: int, hints: Hints) -> bool:
    """Is all of a drawing on this one line?"""
    length = len(row.cells)
    if hints.n:
        return length == hints.n * (hints.rows or hints.n) > hints.n
    return among == 1 and hints.rows is None and length > 1 and is_square(length)


def _lists_of_pairs(rows: Sequence[Row], hints: Hints) -> Sequence[Sequence[Row]]:
    """A puzzle has one list. In answers, the next starts after a gap, or once every row is used."""
    if not hints.answers:
        return [rows]
    for axis in (0, 1):
        chunks = _chunks(rows, len({row.cells[axis] for row in rows}))
        lines = [[row.cells[axis] for row in chunk] for chunk in chunks]
        is_full = len(lines[0]) == (hints.rows or hints.n or len(lines[0]))
        if is_full and len(lines[0]) > 2 and all(line == lines[0] for line in lines):
            return chunks
    parts = _between_gaps(rows)
    return parts if len(set(map(len, parts))) == 1 else [rows]


def _chunks(rows: Sequence[Row], size: int) -> list[Sequence[Row]]:
    return [rows[at : at + size] for at in range(0, len(rows), size)]


def _between_gaps(rows: Sequence[Row]) -> list[Sequence[Row]]:
    """Split the rows at blank lines and dividers, unless there is one above every row."""
    starts = [at for at, row in enumerate(rows) if row.after_gap or at == 0]
    if len(starts) == len(rows):
        return [rows]
    return [rows[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _side(boards: Sequence[Written], hints: Hints) -> int | None:
    """The side of the board that the numbers are on, if the hints or the first list tell it."""
    first = next((board for board in boards if board.form in ("columns", "pairs")), None)
    if first is None:
        return hints.n
    if hints.rows and hints.n:
        return max(hints.rows, hints.n) if first.form == "pairs" else hints.n
    if first.form == "columns":
        return len(first.rows[0].cells)
    is_full = hints.answers and max(first.numbers) == len(first.rows) and 0 not in first.numbers
    return hints.n or (len(first.rows) if is_full else None)


def rows_of(items: list[Any], line: int) -> list[Row]:
    """Each item is a row, as a string or as a flat list."""
    as_written = all(isinstance(item, str) and len(item) == len(items) for item in items)
    split = characters if as_written else cells_of  # as written, a space may be a square
    return [
        Row(at, split(item)) if isinstance(item, str) else row_of(item, at)
        for item, at in located(items, line)
    ]


def _split(text: str) -> list[str]:
    """A board's lines; or, if it is on one line, the names of its squares or its cells."""
    lines = [line for line in text.splitlines() if line]
    if len(lines) != 1:
        return lines
    words = re.findall(r"\w+", text)
    return words if words and all(map(is_square_name, words)) else cells_of(lines[0])


def _by_row(columns: dict[Any, Any]) -> list[Any]:
    """`{row: column}` as columns if the keys are the rows, or else as the pairs that it says."""
    pairs = sorted(([int(row), col] for row, col in columns.items()), key=lambda pair: pair[0])
    rows = [row for row, _ in pairs]
    are_all = rows[0] in (0, 1) and rows == list(range(rows[0], rows[0] + len(rows)))
    return [col for _, col in pairs] if are_all else pairs


def _is_cell(text: str, among: int) -> bool:
    """Is this one cell, such as `Q` or `12`, and not a whole row, such as `0100`?"""
    is_number = are_numbers([text]) and not (len(text) == among > 1 and set(text) <= BITS)
    return is_number or len(characters(text.strip())) <= 1


def _is_square_object(item: Any) -> bool:
    return isinstance(item, dict) and set(item) in ({"row", "col"}, {"row", "column"})


def _has_a_slip(rows: Sequence[Row]) -> bool:
    """Is this a matrix with a stray word in it?"""
    return sum(len(cell) > 1 for row in rows for cell in row.cells) < len(rows)
