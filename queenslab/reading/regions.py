"""Grids of region labels: telling one from a board, and reading it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from ..language.pieces import BLOCKED_SIGN
from .cells import (
    BITS,
    QUEENS,
    Row,
    are_numbers,
    common_width,
    folded,
    is_matrix,
    is_square,
    symbols_of,
)
from .contents import Contents, Hints, LineError, Mark
from .drawings import filler_of, off_regions

HOLES = {"@", "#"}  # in published Star Battle files, squares that are in no region


def regions_in(rows: Sequence[Row], hints: Hints) -> list[Row] | None:
    """The grid of labels that these rows start with; None if they are boards."""
    width, symbols = len(rows[0].cells), symbols_of(rows)
    if hints.answers:  # among answers, only a sound puzzle is taken for one
        is_flat = len(rows) == 1 and is_square(width)
        first = folded(rows[0]) if is_flat else rows[:width]
        may_scatter = "regions" in hints.parameters or hints.expect == "regions"
        if not (has_its_regions(first) and (may_scatter or _patches(first) <= len(first))):
            return None
    if len(rows) == 1:
        if are_numbers(symbols) and _is_column_list(rows[0], hints):
            return None
        if filler_of(symbols) is not None and not is_square(width):
            return None
        grid = folded(rows[0])
    elif are_numbers(symbols) and _are_lists(rows, hints):
        return None
    else:
        grid = list(rows[:width] if len(rows) % width == 0 else rows)
    return None if _is_drawn(grid, hints) else grid


def take_regions(rows: Sequence[Row], hints: Hints, found: Contents) -> None:
    """Make this the file's puzzle. Unless the model `regions` was named, it must have n regions."""
    set_regions(rows, found)
    side, labels = len(rows), symbols_of(rows)
    if hints.expect != "regions" and is_sudoku([row.cells for row in rows]):
        raise sudoku_error(rows[0].line)
    if len(labels) != side and len(labels - HOLES) == side:
        _fill_holes(rows, found)
    elif len(labels) != side:
        problem = f"the grid has {len(labels)} regions, and a solution needs {side}"
        if hints.expect != "regions":
            raise LineError(rows[0].line, f"{problem}; if it is a puzzle, name its MODEL")
        found.notes.append(problem)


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


def has_its_regions(rows: Sequence[Row]) -> bool:
    """Is the grid square, with as many regions as rows?"""
    side, labels = len(rows), symbols_of(rows)
    is_square_grid = all(len(row.cells) == side for row in rows)
    return is_square_grid and side in (len(labels), len(labels - HOLES))


def is_sudoku(grid: Sequence[Sequence[str]]) -> bool:
    """A region is a patch. A Sudoku's digits are scattered: none is twice in a row or column."""
    if not all(re.fullmatch(r"[0-9]{1,2}|[._]?", cell) for row in grid for cell in row):
        return False
    clues = [
        (r, c, cell)
        for r, row in enumerate(grid)
        for c, cell in enumerate(row)
        if cell.strip("0._")
    ]
    in_rows, in_columns = {(r, v) for r, _, v in clues}, {(c, v) for _, c, v in clues}
    is_scattered = min(len(in_rows), len(in_columns)) >= len(clues) * 0.9
    has_enough = len(clues) > len(grid) or any("." in row for row in grid)  # a dot is no label
    return len(grid) > 3 and has_enough and is_scattered and len({v for _, _, v in clues}) > 2


def sudoku_error(line: int) -> LineError:
    return LineError(line, "this looks like a Sudoku, not regions; name the MODEL: sudoku")


def _fill_holes(rows: Sequence[Row], found: Contents) -> None:
    """Block each hole, and give it a neighbour's label, since every square needs one."""
    side = len(rows)
    labels = {(r, c): rows[r].cells[c] for r, c in product(range(side), repeat=2)}
    found.blocked += [
        Mark(at, BLOCKED_SIGN, rows[at[0]].line) for at in labels if labels[at] in HOLES
    ]
    reached = [square for square, label in labels.items() if label not in HOLES]
    for r, c in reached:
        for beside in _beside(r, c):
            if labels.get(beside) in HOLES:
                labels[beside] = labels[r, c]
                reached.append(beside)
    found.regions = [[labels[r, c] for c in range(side)] for r in range(side)]


def _patches(rows: Sequence[Row]) -> int:
    """How many connected patches of one label there are, holes aside."""
    left = {(r, c): label for r, row in enumerate(rows) for c, label in enumerate(row.cells)}
    count = 0
    while left:
        square, label = left.popitem()
        count += label not in HOLES
        patch = [square]
        for r, c in patch:
            beside = [at for at in _beside(r, c) if left.get(at) == label]
            patch += beside
            for at in beside:
                del left[at]
    return count


def _beside(r: int, c: int) -> list[tuple[int, int]]:
    return [(r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c)]


def _is_drawn(rows: Sequence[Row], hints: Hints) -> bool:
    """Is this a drawing of a board, and not a grid of labels?"""
    counts = Counter(cell for row in rows for cell in row.cells)
    side, filler = len(rows), filler_of(counts)
    if off_regions(rows, hints):
        return True
    if filler is None:
        # A board with a slip in it, or with signs of its own, is mostly one symbol.
        mostly_empty = len(counts) <= min(3, side - 1) and max(counts.values()) > counts.total() / 2
        return mostly_empty and hints.expect != "regions"
    if filler == "0" and "2" in counts and hints.expect != "boards":
        return False
    if len(counts) == side == len(rows[0].cells) and filler.isalnum() and not QUEENS & set(counts):
        return _expected(hints, rows[0].line) == "boards"
    return True


def _is_column_list(row: Row, hints: Hints) -> bool:
    """Is this columns, as `1 3 0 2` is, and not a grid on one line, which repeats its numbers?"""
    length, used = len(row.cells), set(row.cells)
    if hints.n == length or hints.base is not None or hints.rows == 1:
        return True
    if length > 4 and len(used) ** 2 == length:
        return False
    if len(used) > length / 2:
        return True
    if not is_square(length):
        return hints.expect == "boards"
    if length > 4 and used <= BITS:
        return False
    return _expected(hints, row.line) == "boards"


def _are_lists(rows: Sequence[Row], hints: Hints) -> bool:
    """Is each row of numbers a pair, or a list of columns?"""
    width, symbols = len(rows[0].cells), symbols_of(rows)
    if width == 2:
        return not (symbols <= BITS and len(rows) == 2)
    if is_matrix(symbols, width):
        return False
    if hints.base is not None and hints.expect != "regions":
        return True
    permutations = sum(len(set(row.cells)) == width for row in rows)
    if len(rows) == width and permutations > width / 2:
        if hints.expect is None and is_sudoku([row.cells for row in rows]):
            raise sudoku_error(rows[0].line)
        return _expected(hints, rows[0].line) == "boards"
    if len(rows) == width or permutations > len(rows) / 2:
        return len(rows) != width
    return hints.expect == "boards" and symbols_of(rows[width:]) != BITS


def _expected(hints: Hints, line: int) -> str:
    """For what can be read both ways: the model that was named settles it."""
    if hints.expect is None:
        raise LineError(
            line,
            "it is unclear whether this places queens or labels regions; "
            "name the MODEL, queens or regions",
        )
    return hints.expect
