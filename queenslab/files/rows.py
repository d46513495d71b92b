"""Finds the rows of cells in plain text, among titles, headers, frames and blank lines."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isqrt
from statistics import median_low

from ..views.text import EMPTY
from .contents import Contents, Hints, LineError, number, shown
from .grids import QUEENS, Row, ragged, read_grids
from .text import Line, has_words

SIZE_KEYS = {"n", "size", "dim", "dimension", "side", "gridsize", "boardsize", "nqueens"}
SIZE_KEYS |= {"rows", "cols", "width", "height"}
STARS_KEYS = {"k", "stars", "numstars", "nstars", "starcount"}

# One character as people see it: a flag, or a sign with its accents, skin tones and joined parts.
_CHARACTER = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}|.(?:[\u0300-\u036f\u20e3\U0001f3fb-\U0001f3ff]|\u200d.)*"
)
_RULE = re.compile(r"[-=_+|:~`\u2500-\u257f\s]+")
_DECIMAL = re.compile(r"[0-9]+\.[0-9]*(?:[eE][-+]?[0-9]+)?|[0-9][eE][-+][0-9]+")
_SIDES = "|\u2502\u2551"


def read_rows(lines: Sequence[Line], hints: Hints, found: Contents) -> None:
    texts = {line.number: line.text for line in lines}
    rows = list(_rows(lines, found))
    width = _grid_width(rows, texts)
    grid = [row for row in rows if len(row.cells) == width]
    prose = {row.line for row in grid if " " in texts[row.line] and has_words(texts[row.line])}
    if len(prose) < len({row.line for row in grid}) / 2:
        grid = [row for row in grid if row.line not in prose]
    if _is_title(grid[0], grid[1:], texts):
        grid.pop(0)
    labels = {cell for row in grid for cell in row.cells}
    in_grid = {row.line for row in grid}
    groups: list[list[Row]] = [[]]
    header: list[tuple[int, int]] = []
    for row in rows:
        text = texts[row.line]
        if len(row.cells) == width and row.line in in_grid:
            groups[-1].append(row)
        elif row.line < grid[0].line and (numbers := _header(text)):
            header += [(value, row.line) for value in numbers]
        elif _is_heading(row, text, labels, first=row.line < grid[0].line):
            groups.append([])
        elif len(row.cells) == width:
            groups[-1].append(row)
        else:
            raise ragged(row, width)
    _apply(header, found)
    read_grids([group for group in groups if group], hints, found)


def cells_of(text: str) -> list[str]:
    """Cells are parted by tabs, commas, semicolons, bars or spaces; or else each is a character."""
    text = text if text.isascii() else unicodedata.normalize("NFC", text)
    text = re.sub(f"[{_SIDES}]", "|", text)
    if len(text) > 2 and text[0] == text[-1] == "|" and not re.fullmatch(r"[|Qq]+", text):
        text = text[1:-1]
    if separator := next((s for s in "\t,;|" if s in text.rstrip(",;") or s * 2 in text), None):
        cells = [cell.strip().strip("\"'") for cell in text.split(separator)]
        filled = [at for at, cell in enumerate(cells) if cell]
        if 0 < len(filled) < len(cells) / 2 and {cells[at] for at in filled} <= QUEENS:
            return [cell or EMPTY for cell in cells]
        cells = cells[filled[0] : filled[-1] + 1] if filled else []
    else:
        cells = text.rstrip(",;").strip("\"'").split()
    if len(cells) == 1:
        return cells[0].split() if " " in cells[0] else characters(cells[0])
    # Spreadsheets and NumPy write 1 as 1.0 or 1.00e+00.
    return [f"{float(cell):.15g}" if _DECIMAL.fullmatch(cell) else cell for cell in cells]


def characters(text: str) -> list[str]:
    return list(text) if text.isascii() else _CHARACTER.findall(text)


def key_of(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def _rows(lines: Sequence[Line], found: Contents) -> Iterator[Row]:
    with_queens = [text for _, text in lines[:300] if QUEENS & set(text[:300])]
    # `----` is no frame on a board drawn as `-Q--`, nor `,,,` a blank line beside `,Q,,`.
    empty_rows = {_emptied(text): len(cells_of(text)) for text in with_queens if len(text) < 999}
    joiners = [sign for sign in "|/;" if sum(sign in text for _, text in lines) <= 2]
    for line, text in lines:
        if not text.strip(" \t,;|") and (width := empty_rows.get(text)):
            yield Row(line, [EMPTY] * width)
            continue
        if _RULE.fullmatch(text) and text not in empty_rows:
            continue
        if setting := re.fullmatch(r"([A-Za-z_]+)(?: ?[:=,;\t] ?| )([0-9]{1,9})[,;\s]*", text):
            key, value = key_of(setting[1]), int(setting[2])
            if key in SIZE_KEYS:
                found.state_size(number(value, "the size", line), line)
                continue
            if key in STARS_KEYS:
                found.stars = number(value, "stars", line)
                continue
        if stars := re.match(r"([1-9][0-9]?) ?\* ?(?=[^*]{15,}$)", text):
            found.stars, text = int(stars[1]), text[stars.end() :]
        text = re.sub(r"^[^\W\d][\w #]{2,30}: *[\[(]?(?=[0-9][0-9, ]{6,}[\])]?$)", "", text)
        for part in _joined_rows(text.rstrip("])") if text[:1].isdigit() else text, joiners):
            if cells := cells_of(part):
                yield Row(line, cells)


def _emptied(text: str) -> str:
    """A row of a drawn board, as it would be written without its queens."""
    filler = next((sign for sign in text if sign not in QUEENS and sign not in " \t,;|"), None)
    filler = filler or (" " if "|" in text else "")
    return "".join(filler if sign in QUEENS else sign for sign in text)


def _joined_rows(text: str, joiners: Sequence[str]) -> list[str]:
    """The rows of a grid that is written on one line, as `AAB|CAB|CCB`."""
    for joiner in joiners:
        parts = text.strip(joiner).split(joiner)
        if 2 < len(parts) <= 1000:
            width = median_low(len(cells_of(part.strip())) for part in parts)
            if width > 1 and len(parts) / 2 <= width <= 2 * len(parts):
                return [part.strip() for part in parts]
    return [text]


def _grid_width(rows: Sequence[Row], texts: dict[int, str]) -> int:
    """The length of the rows that hold the most cells, leaving out what reads like prose."""
    by_width = defaultdict(list)
    for row in rows:
        by_width[len(row.cells)].append(row)

    def weight(width: int) -> tuple[bool, int]:
        group = by_width[width]
        labels = {cell for row in group for cell in row.cells}
        repeats = len(labels) <= isqrt(width * len(group)) + 1 < width * len(group)
        is_data = repeats or not has_words(texts[group[0].line].rpartition(":")[2] or "title")
        return is_data, width * len(group) + (len(group) > 1)

    if not rows:
        raise LineError(0, "this holds no board or puzzle")
    width = max(reversed(by_width), key=weight)
    if not weight(width)[0] and len(by_width[width]) < max(3, width - 1):
        line = rows[0].line
        raise LineError(line, f"{shown(texts[line])} is not a board or a puzzle in a known form")
    return width


def _is_title(first: Row, rest: Sequence[Row], texts: dict[int, str]) -> bool:
    """A title or a header may happen to be as long as a row. Then there is a row too many."""
    if not rest or len(rest) % len(first.cells):
        return False
    labels, text = {cell for row in rest for cell in row.cells}, texts[first.line]
    if numbers := _header(text):
        return len(numbers) == 3 and numbers[0] == numbers[1] == len(rest)
    return _is_heading(first, text, labels, first=True) and not text[0].isdigit()


def _is_heading(row: Row, text: str, labels: set[str], first: bool) -> bool:
    """As against a row with a cell too many or too few, which uses the grid's own labels."""
    familiar = sum(cell in labels for cell in row.cells)
    if has_words(text) or text.endswith(":"):
        return familiar <= len(row.cells) * 0.6
    is_caption = (first and len(text) < 20) or text.startswith("#")
    return is_caption and not (set(text) - set(" \t,;") <= labels or familiar > len(row.cells) - 2)


def _header(text: str) -> list[int]:
    if not re.fullmatch(r"[0-9]{1,3}(?:(?: ?[x\u00d7] ?|[\s,;]+)[0-9]{1,3}){0,2}[\s,;]*", text):
        return []
    return [int(digits) for digits in re.findall("[0-9]+", text)]


def _apply(header: list[tuple[int, int]], found: Contents) -> None:
    """A header is `n`, `n k`, `rows cols` or `rows cols k`."""
    if len(header) > 3:
        raise LineError(header[3][1], "a header has at most three numbers: rows, columns and stars")
    if len(header) == 3 or (len(header) == 2 and header[1][0] * 2 <= header[0][0]):
        stars, line = header.pop()
        found.stars = number(stars, "stars", line)
    for size, line in header:
        found.state_size(number(size, "the size", line), line)
