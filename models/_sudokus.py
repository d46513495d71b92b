"""Reads the clues of a Sudoku: from a file, from text or from nested lists."""

import re
from collections.abc import Iterator
from math import isqrt
from typing import Any, NamedTuple, TypeAlias
from unicodedata import normalize

from queenslab import InputError, read_text

from . import _checks
from ._checks import error_at, json_in

Clues: TypeAlias = list[list[int | None]]

PUZZLE = "894.....5 ...1.8... 1.36...4. .17.8.95. 248...673 .59.6.82. .2...63.7 ...4.2... 7.....492"
MAX_SIDE = 36
_OPEN = {"", "0", ".", "_", "-", "*", "?", "x", "X", "\u00b7", "null", "None"}
_FRAME = re.compile(r"[-=+|:*.'`\u2500-\u257f\s]*")
_SOLVED = re.compile(r'^sudoku\b.*, solution [0-9]+\s*$|"model": *"sudoku"', re.MULTILINE)
_WALLS = re.compile(r"[|!()\[\]{}\"'\u2500-\u257f]")
_WORD = re.compile(r"(?!null|None)[^\W\d_xX]{2}|^[#%]|^//")


class _Row(NamedTuple):
    line: int
    cells: list[str]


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
    grids = list(_grids(list(_rows(text)), source))
    if not grids:
        raise InputError(f"{source} holds no Sudoku; write a row of digits on each line")
    if pick is None and len(grids) > 1:
        problem = f"there are {len(grids):,} puzzles; --set pick=K takes the Kth"
        raise error_at(source, grids[1][0].line, problem)
    grid = grids[_checks.number("pick", 1 if pick is None else pick, 1, len(grids)) - 1]
    return [[_clue(cell, len(grid), source, line) for cell in cells] for line, cells in grid]


def _rows(text: str) -> Iterator[_Row]:
    """The lines that are not titles or frames, as cells."""
    for number, line in enumerate(text.splitlines(), 1):
        if whole := re.search(r"(?<![\w.])[0-9.]{81}(?![\w.])", line):  # perhaps with its rating
            yield _Row(number, list(whole[0]))
        elif _is_frame(line) or _is_title(line):
            continue
        elif cells := _cells(_WALLS.sub(" ", line.strip(" ")) if "," in line else line):
            yield _Row(number, cells)


def _is_frame(line: str) -> bool:
    """`------+------` is a frame, but `---------` and `. . . | . . .` are empty rows."""
    is_ruled = re.search(r"[+=\u2500-\u257f]|---", line) and not re.fullmatch(r"-{9}", line.strip())
    return bool(is_ruled and _FRAME.fullmatch(line) and not re.fullmatch(r"[.\s\u2502|]+", line))


def _is_title(line: str) -> bool:
    """`Grid 01` is a title, but `8,9,NaN,4` is a row with a slip in it."""
    cells = re.split("[,;\t]", line)
    if len(cells) > 3 and sum(cell.strip().isdecimal() for cell in cells) > 1:
        return sum(bool(_WORD.search(cell)) for cell in cells) > 1 or line.startswith("# ")
    if len(re.findall("[0-9.]", line)) > 6 and len(re.findall(r"[^\W\d]", line)) < 3:
        return line.lstrip().startswith(("#", "%"))  # or else it is a row with a slip in it
    return bool(_WORD.search(line.strip()) or re.fullmatch(r"\s*[0-9]+ ?x ?[0-9]+[\s,;]*", line))


def _cells(line: str) -> list[str]:
    if separator := next((sign for sign in "\t,;" if sign in line), None):
        return [cell.strip(" \"'") for cell in line.split(separator)]
    words = _WALLS.sub(" ", line).split()
    is_spaced = len(words) > 9 and all(len(word) <= 2 for word in words)
    return words if is_spaced else list("".join(words))


def _grids(rows: list[_Row], source: str) -> Iterator[list[_Row]]:
    """A grid has a line for each row, or is all on one."""
    if rows and len(rows[0].cells) == 1 < len(rows):  # a header, which gives the side
        if rows[0].cells[0] != str(len(rows[1].cells)):
            raise error_at(source, rows[0].line, "this is not the side of the grid below it")
        rows = rows[1:]
    rows = _trimmed(rows)
    at = 0
    while at < len(rows):
        line, cells = rows[at]
        side = isqrt(len(cells))
        if side * side == len(cells) >= 16 and (side > 6 or _fits(rows[at:], side)):
            yield [_Row(line, cells[start : start + side]) for start in range(0, side**2, side)]
            at += 1
            continue
        yield _square(rows[at:], source)
        at += len(cells)


def _trimmed(rows: list[_Row]) -> list[_Row]:
    """Without a comma that ends a row, and the spare rows that a spreadsheet leaves."""
    widths = [len(row.cells) for row in rows]
    side = min(widths, default=0)
    filled = [row for row in rows if any(row.cells)]
    if len(filled) == side - 1 and not any(row.cells[-1] for row in rows):
        side -= 1
    rows = [_Row(line, cells[:side] if cells[side:] == [""] else cells) for line, cells in rows]
    while side and len(rows) % side and not any(rows[-1].cells):
        rows.pop()
    while side and len(rows) % side and not any(rows[0].cells):
        rows.pop(0)
    return rows


def _fits(rows: list[_Row], side: int) -> bool:
    """Is the first line a whole small grid, rather than one row of a large one?"""
    cells = [cell for row in rows[: side * side] for cell in row.cells]
    return all(cell in _OPEN or (cell.isdecimal() and int(cell[:9]) <= side) for cell in cells)


def _square(rows: list[_Row], source: str) -> list[_Row]:
    widths = [len(row.cells) for row in rows[:5]]
    side = max(widths, key=widths.count)
    if side > MAX_SIDE:
        raise error_at(source, rows[0].line, f"these {side} cells do not make a square grid")
    for line, cells in rows[:side]:
        if len(cells) != side:
            raise error_at(source, line, f"this row has {len(cells)} cells, and needs {side}")
    if len(rows) < side:
        problem = f"the grid that starts here has {len(rows)} rows, and needs {side}"
        raise error_at(source, rows[0].line, problem)
    return rows[:side]


def _clue(cell: str, side: int, source: str, line: int) -> int | None:
    digits = cell.removesuffix(".0")
    if digits in _OPEN:
        return None
    if not (digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= side):
        problem = f"{cell[:20]!r} is not a clue; write 1 to {side}, and . or 0 for an open cell"
        raise error_at(source, line, problem)
    return int(digits)
