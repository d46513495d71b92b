"""Takes the coordinates off a grid, and honours them.

Letters and numbers together name squares, so the grid is turned until a1 is at the bottom left.
Numbers alone are a matrix's indices, and the grid stays as it is drawn.
"""

from collections.abc import Sequence
from itertools import takewhile

from ..language.squares import column_name
from .cells import BITS, Row, are_numbers, cells_of, symbols_of
from .contents import LineError


def without_coordinates(rows: Sequence[Row], notes: list[str]) -> list[Row]:
    """The rows of any number of grids, each with or without coordinates."""
    headers = [_names_columns(row.cells) for row in rows]
    if not (any(headers) or any(_is_margin(row.cells) for row in rows)):
        return list(rows)
    plain: list[Row] = []
    at = 0
    while at < len(rows):
        cells = rows[at].cells
        is_bare = _is_list(cells) and not any(headers[at : at + len(cells) + 1])
        grid, used = ([rows[at]], 1) if is_bare else _grid_at(rows, at, notes)
        if grid and not is_bare:
            grid[0] = grid[0]._replace(after_gap=rows[at].after_gap)
        plain += grid
        at += used
    return plain


def is_lettered(cells: Sequence[str]) -> bool:
    """Is this `a b c d`, from either side?"""
    if not cells or "a" not in (cells[0].lower(), cells[-1].lower()):
        return False
    names = [column_name(col) for col in range(len(cells))]
    return [cell.lower() for cell in cells] in (names, names[::-1])


def by_rank(rows: Sequence[Row], ranks: Sequence[int], notes: list[str]) -> list[Row]:
    """The rows with the highest rank first."""
    if list(ranks) == list(range(len(rows), 0, -1)):
        return list(rows)
    if list(ranks) == list(range(len(rows))):  # there is no rank 0, so these are indices
        return list(rows)
    if list(ranks) != list(range(1, len(rows) + 1)):
        listed = ", ".join(map(str, ranks[:12]))
        raise LineError(rows[0].line, f"the rows are numbered {listed}, not {len(rows)} down to 1")
    notes.append("its row 1 is at the top; squares keep their names, so it is drawn upside down")
    return list(rows[::-1])


def _grid_at(rows: Sequence[Row], at: int, notes: list[str]) -> tuple[list[Row], int]:
    """The grid with coordinates that starts here, or else just this row; and the rows used."""
    top = rows[at].cells if _names_columns(rows[at].cells) else None
    for header in [top, None] if top else [None]:  # the top row may be cells after all
        start = at + bool(header)
        numbers, grid = _numbered(rows, start, header) or ([], _bare(rows, start, header))
        end = start + len(grid)
        footer = rows[end].cells if grid and end < len(rows) else None
        if not (footer and len(footer) == len(grid[0].cells) and _names_columns(footer)):
            footer = None
        if header and footer and (footer != header or _heads_a_grid(rows, end)):
            footer = None
        if _has_coordinates(grid, numbers, header or footer):
            return _turned(grid, numbers, header or footer, notes), end + bool(footer) - at
    return [rows[at]], 1


def _is_margin(cells: Sequence[str]) -> bool:
    """Does the row start with a number above 1? In a numbered grid, some row does."""
    return bool(cells) and cells[0].isdecimal() and cells[0] not in BITS


def _is_list(cells: Sequence[str]) -> bool:
    """Is this a list such as `1 3 0 2`? Its 1 numbers the row only if there is a header."""
    return len(cells) > 2 and not BITS.issuperset(cells[1:]) and are_numbers(cells)


def _names_columns(cells: Sequence[str]) -> bool:
    if cells and cells[0] in BITS and len(cells) > 2:
        numbers = range(int(cells[0]), int(cells[0]) + len(cells))
        return cells[-1] == str(numbers[-1]) and list(cells) == list(map(str, numbers))
    return is_lettered(cells)


def _heads_a_grid(rows: Sequence[Row], at: int) -> bool:
    return at + 1 < len(rows) and not _names_columns(rows[at + 1].cells)


def _numbered(
    rows: Sequence[Row], start: int, header: list[str] | None
) -> tuple[list[int], list[Row]] | None:
    """The rows from `start` on that begin with different numbers: the numbers, and the rest."""
    numbers: dict[int, None] = {}
    grid: list[Row] = []
    for at in range(start, len(rows)):
        first, *rest = rows[at].cells or [""]
        if not (rest and first.isdecimal() and len(first) < 5) or int(first) in numbers:
            break
        if len(rest) > 1 and rest[-1] == first and not are_numbers(rest[-2:]):
            rest.pop()  # it is numbered on both sides
        if len(rest) == 1 and (set(rest[0]) <= BITS or not are_numbers(rest)):
            rest = cells_of(rest[0])
        if len(rest) != len(header or (grid[0].cells if grid else rest)):
            break
        if not header and are_numbers(rest) and not set(rest) <= BITS:
            break
        numbers[int(first)] = None
        grid.append(Row(rows[at].line, rest))
    return (list(numbers), grid) if len(grid) > 1 or _is_one_rank(rows, start, grid) else None


def _is_one_rank(rows: Sequence[Row], start: int, grid: list[Row]) -> bool:
    beside = [row.cells for row in rows[max(0, start - 1) : start + 2]]
    return bool(grid) and any(is_lettered(c) and len(c) == len(grid[0].cells) for c in beside)


def _bare(rows: Sequence[Row], start: int, header: list[str] | None) -> list[Row]:
    """The rows from `start` on, as many as a square grid has."""
    width = len(header or rows[start].cells)
    ahead = rows[start : start + width]
    return list(takewhile(lambda r: len(r.cells) == width and not _names_columns(r.cells), ahead))


def _has_coordinates(grid: list[Row], numbers: list[int], columns: list[str] | None) -> bool:
    """Are these numbers and columns the grid's coordinates, and not cells that look like them?"""
    if not grid or not (numbers or columns):
        return False
    is_square = len(grid) == len(grid[0].cells)
    if numbers:
        return bool(columns) or (is_square and len(grid) > 2)
    symbols = symbols_of(grid)
    if symbols <= BITS:
        return is_square
    return symbols.isdisjoint(columns or ()) and (is_square or not are_numbers(symbols))


def _turned(
    grid: list[Row], numbers: list[int], columns: list[str] | None, notes: list[str]
) -> list[Row]:
    are_indices = sorted(numbers) in (list(range(len(grid))), list(range(1, len(grid) + 1)))
    in_order = numbers in (sorted(numbers), sorted(numbers, reverse=True))
    is_named = is_lettered(columns or ())
    if numbers and (is_named or not (are_indices and in_order)):
        grid = by_rank(grid, numbers, notes)
    if columns and is_named and columns[0].lower() != "a":
        grid = [Row(row.line, row.cells[::-1]) for row in grid]
    return [Row(row.line, row.cells) for row in grid]
