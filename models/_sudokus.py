"""Reads the clues of a Sudoku: from a file, from text or from nested lists.

A grid is n rows of n cells, or one line of n * n. A cell is a number, or a sign that it is open.
Around it may be titles, frames, its size, and labels of its rows and columns.
"""

import re
from math import isqrt
from statistics import mode
from typing import Any, TypeAlias
from unicodedata import normalize

from queenslab import InputError, read_text

from . import _checks
from ._checks import error_at, json_in

Clues: TypeAlias = list[list[int | None]]
Rows: TypeAlias = list[tuple[int, list[str]]]  # the line of each row, and its cells

PUZZLE = "894.....5 ...1.8... 1.36...4. .17.8.95. 248...673 .59.6.82. .2...63.7 ...4.2... 7.....492"
MAX_SIDE = 36
_OPEN = {"", "0", ".", "_", "-", "*", "?", "x", "X", "\u00b7", "null", "None"}
_SOLVED = re.compile(r'^sudoku\b.*, solution [0-9]+\s*$|"model": *"sudoku"', re.MULTILINE)
_WALLS = re.compile(r"[|!()\[\]{}\"'\u2500-\u257f]")
_FRAME = re.compile(r"(?=.*(?:[+=\u2500\u2501\u2550]|---))[-=+|:*.'`\u2500-\u257f\s]*")
_SIZE = re.compile(r"([0-9]{1,2})(?:[ ,;\t]\1| ?x ?\1[\s,;]*)?")
_WHOLE = re.compile(r"(?<![\w.])[0-9.]{81}(?![\w.])")  # a line may go on to rate it
_WORD = re.compile(r"(?!null|None)[^\W\d_xX]{2}")
_CELLS = re.compile(  # three numbers or open cells running, a square's name, or many numbers
    r"(?:(?<![\w.])(?:[0-9]{1,2}|[._])(?:[\s,;]+|$)){3}|\.\.[0-9]|[0-9]\.\.[0-9]|[0-9]{9}"
    r"|(?<![\w.])[0-9]{1,2}[ ,;\t]+[0-9]{1,2}\s*$|\b[a-r][0-9]|(?:.*?\b[0-9]\b(?![.x])){3}"
)


def clues_from(clues: Any, n: int | None, file: str | None, pick: int | None) -> Clues:
    """The clues that are given, or those in the file; else none, if `n` is given; else ours."""
    if clues is not None and file is not None:
        raise InputError("there are clues, and a file too; give only one")
    if file is not None:
        grid = _from_file(file, pick)
    elif isinstance(clues, str):
        grid = _read(clues.replace("/", "\n"), "clues", pick)
    elif isinstance(clues, int):  # as --set passes a line of digits
        grid = _read(str(clues), "clues", pick)
    elif clues is not None:
        grid = _from_lists(clues)
    elif n is None:
        grid = _read(PUZZLE.replace(" ", "\n"), "clues", pick)
    else:
        grid = [[None] * n for _ in range(_checks.number("n", n, 1, MAX_SIDE))]
    if n not in (None, len(grid)):
        raise InputError(f"this Sudoku's side is {len(grid)}, not {n}")
    return grid


def box_of(n: int) -> tuple[int, int]:
    """The height and width of a box: 3 by 3 for a side of 9, and 2 by 3 for one of 6."""
    height = max(side for side in range(1, isqrt(n) + 1) if n % side == 0)
    if height == 1 and n > 1:
        raise InputError(f"a side of {n} cannot be cut into boxes; use 4, 6, 8, 9, 12, 16 or so")
    return height, n // height


def _from_file(file: str, pick: int | None) -> Clues:
    text = normalize("NFKC", read_text(file))  # full-width dots and commas become plain ones
    if _SOLVED.search(text[:2000]):
        advice = "give the puzzle here, or check it with `queenslab check --file`"
        raise InputError(f"{file} is an answer that `solve` wrote; {advice}")
    document = json_in(text, file)
    if document is None:
        return _read(text, file, pick)
    if isinstance(document, dict):
        if set(document) != {"clues"}:
            raise InputError(f"{file}: a Sudoku in JSON has the key clues, and no others")
        document = document["clues"]
    if isinstance(document, list) and all(isinstance(row, list) for row in document):
        return _from_lists(document)
    if isinstance(document, list):  # its rows as strings, or all of its cells
        between = "\n" if all(isinstance(row, str) for row in document) else ","
        document = between.join(map(str, document))
    return _read(str(document), file, pick)


def _from_lists(clues: Any) -> Clues:
    rows = _checks.items("clues", clues)
    n = _checks.number("a Sudoku's side", len(rows), 1, MAX_SIDE)
    if all(isinstance(row, str) for row in rows):
        return _read("\n".join(rows), "clues", None)
    grid: Clues = []
    for r, row in enumerate(rows):
        cells = [0 if cell is None else cell for cell in _checks.items(f"clues[{r}]", row, n)]
        digits = [_checks.number(f"clues[{r}][{c}]", cell, 0, n) for c, cell in enumerate(cells)]
        grid.append([digit or None for digit in digits])  # 0 is an open cell too
    return grid


def _read(text: str, source: str, pick: int | None) -> Clues:
    rows = _rows(text)
    top = text.split("\n")[rows[0][0] - 1].strip(" ") if len(rows) > 1 else ""
    size = _SIZE.fullmatch(top)
    size_line = rows.pop(0)[0] if size else 0
    rows, grids = _unlabelled(_trimmed(_unlabelled(rows))), []
    at = 0
    while at < len(rows):
        grids.append(_first_grid(rows[at : at + MAX_SIDE], source))
        at += len({line for line, _ in grids[-1]})
    if not grids:
        raise InputError(f"{source} holds no Sudoku; write a row of digits on each line")
    if size and int(size[1]) != len(grids[0]):
        raise error_at(source, size_line, "this is not the side of the grid below it")
    if pick is None and len(grids) > 1:
        problem = f"there are {len(grids):,} puzzles; --set pick=K takes the Kth"
        raise error_at(source, grids[1][0][0], problem)
    grid = grids[_checks.number("pick", 1 if pick is None else pick, 1, len(grids)) - 1]
    return [[_clue(cell, len(grid), source, line) for cell in cells] for line, cells in grid]


def _rows(text: str) -> Rows:
    """Every line but the comments, the frames, and the titles that have no cells in them."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        is_frame = _FRAME.fullmatch(line) and line.strip() != "-" * 9  # or else it is an open row
        is_title = _WORD.search(line) and not _CELLS.search(line[:200])
        if whole := _WHOLE.search(line):
            rows.append((number, list(whole[0])))
        elif not (is_frame or is_title or line.lstrip().startswith(("#", "%", "//"))):
            rows.append((number, _cells(_WALLS.sub(" ", line).strip(" "))))
    return [row for row in rows if row[1]]


def _cells(line: str) -> list[str]:
    if separator := next((sign for sign in "\t,;" if sign in line), None):
        return [cell.strip() for cell in line.split(separator)]
    words = line.split()
    return words if len(words) > 9 and max(map(len, words)) < 3 else list("".join(words))


def _unlabelled(rows: Rows) -> Rows:
    """Without a first row that names the columns, and a first column that names the rows."""

    def are_labels(cells: list[str]) -> bool:
        numbers = [list(map(str, range(first, first + len(cells)))) for first in (0, 1)]
        are_names = all(cell[:1].isalpha() and cell not in _OPEN for cell in cells)
        return len(cells) > 3 and (are_names or cells in numbers)

    if len(rows) < 4:
        return rows
    top = rows[0][1]
    may_be_clues = top[0] == "1" and len(top) == len(rows[1][1])  # as `1 2 3 4` may
    has_header = len(top) <= len(rows) and are_labels(top[1 - len(rows) :]) and not may_be_clues
    inner = rows[1:] if has_header else rows
    if are_labels([cells[0] for _, cells in inner]) and len(inner[0][1]) > len(inner):
        inner = [(line, cells[1:]) for line, cells in inner]
    return inner if all(len(cells) == len(inner) for _, cells in inner) else rows


def _trimmed(rows: Rows) -> Rows:
    """Without a comma that ends a row, and the spare rows that a spreadsheet leaves."""
    side = min((len(cells) for _, cells in rows), default=1)
    if sum(any(cells) for _, cells in rows) == side - 1 and not any(cells[-1] for _, cells in rows):
        side -= 1
    rows = [(line, cells[:side] if cells[side:] == [""] else cells) for line, cells in rows]
    for end in (-1, 0):
        while side and len(rows) % side and not any(rows[end][1]):
            rows.pop(end)
    return rows


def _first_grid(rows: Rows, source: str) -> Rows:
    line, cells = rows[0]
    side = isqrt(len(cells))
    small = _OPEN | set("123456"[:side])  # 16 cells may also be one row of a large grid
    is_whole = side > 6 or all(small.issuperset(row) for _, row in rows[: len(cells)])
    if side**2 == len(cells) >= 16 and is_whole:
        return [(line, cells[at : at + side]) for at in range(0, side**2, side)]
    side = mode(len(cells) for _, cells in rows[:5])
    if side > MAX_SIDE:
        raise error_at(source, line, f"these {side} cells do not make a square grid")
    for at, cells in rows[:side]:
        if len(cells) != side:
            raise error_at(source, at, f"this row has {len(cells)} cells, and needs {side}")
    if len(rows) < side:
        problem = f"the grid that starts here has {len(rows)} rows, and needs {side}"
        raise error_at(source, line, problem)
    return rows[:side]


def _clue(cell: str, side: int, source: str, line: int) -> int | None:
    digits = cell.removesuffix(".0")
    if digits in _OPEN:
        return None
    if not (digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= side):
        problem = f"{cell[:20]!r} is not a clue; write 1 to {side}, and . or 0 for an open cell"
        raise error_at(source, line, problem)
    return int(digits)
