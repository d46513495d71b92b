"""Decides what rows of cells are: regions, drawn boards, lists of columns, or pairs."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from math import isqrt
from typing import NamedTuple

from ..views.text import BLOCKED, EMPTY
from .contents import Contents, Hints, LineError, Mark, Placement, shown
from .notation import from_columns, from_pairs

CHESS_SIGNS = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟👑★⭐", "KQRBNPkqrbnpQ**", strict=True))
QUEENS = {"Q", "q", *CHESS_SIGNS}
_LETTERS = set("KQRBNPkqrbnp*")
_NUMBER = re.compile(r"-?[0-9]{1,18}")


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_grids(groups: Sequence[Sequence[Row]], hints: Hints, found: Contents) -> None:
    """Add to `found` what the rows hold. No grid reaches from one group into the next."""
    rows = [row for group in groups for row in group]
    width = common_width(rows)
    symbols = {cell for row in rows for cell in row.cells}
    numeric = all(map(_NUMBER.fullmatch, symbols))
    if len(rows) == 1 and not (numeric and _is_column_list(rows[0], hints, found)):
        groups, width = [_folded(rows[0])], isqrt(width)
    elif numeric and width == 2 and not (symbols <= {"0", "1"} and len(rows) == 2):
        pairs = [(list(map(int, row.cells)), row.line) for row in rows]
        marks = from_pairs(pairs, found.n or hints.n, hints.base)
        found.boards.append(Placement(rows[0].line, marks=marks))
        return
    elif numeric and (len(rows) == 1 or _are_column_lists(rows, symbols, hints)):
        found.boards += from_columns([(list(map(int, r.cells)), r.line) for r in rows], hints)
        return
    for group in groups:
        height = width if len(group) % width == 0 else len(group)
        for top in range(0, len(group), height):
            _add_grid(group[top : top + height], hints, found)


def common_width(rows: Sequence[Row]) -> int:
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.cells) != width or not width:
            raise ragged(row, width)
    return width


def ragged(row: Row, width: int) -> LineError:
    problem = f"has {len(row.cells)} cells, and the others have {width}" if width else "is empty"
    return LineError(row.line, f"this row {problem}")


def drawn_board(rows: Sequence[Row], filler: str | None = None) -> Placement:
    shape = len(rows), common_width(rows)
    if filler is None:
        filler = _filler({cell for row in rows for cell in row.cells})
    if filler is None:
        counts = Counter(cell for row in rows for cell in row.cells)
        known = QUEENS | {"1"}
        odd = next((cell for cell, _ in counts.most_common()[::-1] if cell not in known), EMPTY)
        raise LineError(
            next((row.line for row in rows if odd in row.cells), rows[0].line),
            f"it is unclear what {shown(odd)} stands for; "
            "write Q for a piece, x for a blocked square, and . for an empty one",
        )
    marks = [
        Mark((r, c), cell, row.line)
        for r, row in enumerate(rows)
        for c, cell in enumerate(row.cells)
        if cell != filler
    ]
    return Placement(rows[0].line, shape, marks)


def set_regions(rows: Sequence[Row], found: Contents) -> None:
    width, line = common_width(rows), rows[0].line
    if found.regions:
        raise LineError(line, "a second puzzle starts here; keep one in each file")
    if len(rows) != width:
        raise LineError(line, f"the regions have {len(rows)} rows of {width}, which is not square")
    for row in rows:
        if "" in row.cells:
            raise LineError(row.line, f"cell {row.cells.index('') + 1} has no label")
    found.state_size(width, line)
    found.regions = [row.cells for row in rows]
    if (labels := len({cell for row in rows for cell in row.cells})) != width:
        found.notes.append(f"the grid has {labels} regions, and a solution needs {width}")


def _filler(symbols: Collection[str]) -> str | None:
    """The symbol of an empty square; None if these are not the symbols of a board."""
    for filler, pieces in [
        ("0", set("12")),
        (EMPTY, _LETTERS | QUEENS | {"1", BLOCKED}),
    ]:
        if set(symbols) - {filler} <= pieces and (filler in symbols or len(symbols) == 1):
            return filler
    if len(symbols) == 1 and "".join(symbols).isalnum():
        return None  # with no piece beside it, a letter is a label
    for pieces in (QUEENS, QUEENS | {BLOCKED}, {"*"}, {"1"}):
        others = set(symbols) - pieces
        if len(others) <= 1 and all(len(other) < 2 for other in others):
            return others.pop() if others else EMPTY
    return None


def _add_grid(rows: Sequence[Row], hints: Hints, found: Contents) -> None:
    counts = Counter(cell for row in rows for cell in row.cells)
    side, filler = len(rows), _filler(counts)
    fits_regions = len(counts) == side == len(rows[0].cells) and not found.regions
    if filler is None:
        # A board with a slip in it, or with signs of its own, is mostly one symbol.
        mostly_empty = len(counts) <= min(3, side - 1) and max(counts.values()) > counts.total() / 2
        is_board = mostly_empty and (hints.expect != "regions" or bool(found.regions))
    elif filler == "0" and "2" in counts and hints.expect != "boards":
        is_board = False
    elif fits_regions and filler.isalnum() and not QUEENS & set(counts):
        is_board = _expected(hints, rows[0].line) == "boards"
    else:
        is_board = True
    if is_board:
        found.boards.append(drawn_board(rows))
    else:
        set_regions(rows, found)


def _is_column_list(row: Row, hints: Hints, found: Contents) -> bool:
    """Or is it a whole grid on one line? Regions use few numbers, and columns use most."""
    length, used = len(row.cells), set(row.cells)
    if hints.n == length or hints.base is not None:
        return True
    if found.stars or (length > 4 and len(used) ** 2 == length):
        return False
    if len(used) > length / 2:
        return True
    if isqrt(length) ** 2 != length:
        return hints.expect == "boards"
    if length > 4 and used <= {"0", "1"}:
        return False
    return _expected(hints, row.line) == "boards"


def _are_column_lists(rows: Sequence[Row], symbols: set[str], hints: Hints) -> bool:
    width = len(rows[0].cells)
    if symbols <= {"0", "1"} or (symbols <= {"0", "1", "2"} and width > 3):
        return False
    if hints.base is not None and hints.expect != "regions":
        return True
    permutations = sum(len(set(row.cells)) == width for row in rows)
    if len(rows) == width:
        return permutations > width / 2 and _expected(hints, rows[0].line) == "boards"
    if permutations > len(rows) / 2:
        return True
    then_a_board = {cell for row in rows[width:] for cell in row.cells} == {"0", "1"}
    return hints.expect == "boards" and not then_a_board


def _expected(hints: Hints, line: int) -> str:
    if hints.expect is None:
        raise LineError(
            line,
            "it is unclear whether this places queens or labels regions; "
            "name the MODEL, queens or regions",
        )
    return hints.expect


def _folded(row: Row) -> list[Row]:
    side = isqrt(len(row.cells))
    if side * side != len(row.cells):
        raise LineError(row.line, f"these {len(row.cells)} cells do not make a square grid")
    return [Row(row.line, row.cells[at : at + side]) for at in range(0, side * side, side)]
