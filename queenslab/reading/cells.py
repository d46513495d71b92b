"""From a line of text to a row of cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from math import isqrt
from statistics import median_low
from typing import Any, NamedTuple

from ..language.pieces import EMPTY_SIGN
from .contents import LineError

CHESS_SIGNS = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟👑👸★⭐", "KQRBNPkqrbnpQQ**", strict=True))
QUEENS = {"Q", "q", *CHESS_SIGNS}
BITS = {"0", "1"}
DIVIDER = re.compile(r"[-=_+|:~`\u2500-\u257f\s]+")  # a frame, or a line between boards

# One character as people see it: a flag, or a sign with its accents, skin tones and joined parts.
_CHARACTER = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}|.(?:[\u0300-\u036f\u20e3\U0001f3fb-\U0001f3ff]|\u200d.)*"
)
_DECIMAL = re.compile(r"[0-9]+\.[0-9]*(?:[eE][-+]?[0-9]+)?|[0-9][eE][-+][0-9]+")
_NUMBERS = re.compile(r"(?:-?[0-9]{1,18}+\0)*+")  # each is ended by a character that no file has
_SPACED = re.compile(r"(?:[0-9]++|[A-Za-z.])(?: ++(?:[0-9]++|[A-Za-z.]))++")
_SIDES = "|\u2502\u2503\u2551"


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool = False  # a blank line or a divider stands above it


def cells_of(text: str) -> list[str]:
    """Cells are parted by tabs, commas, semicolons, bars or spaces; or else each is a character."""
    if _SPACED.fullmatch(text):  # the usual row needs none of the rest
        return text.split()
    text = text if text.isascii() else unicodedata.normalize("NFC", text)
    text = re.sub(f"[{_SIDES}]", "|", text)
    if len(text) > 2 and text[0] == text[-1] == "|" and not re.fullmatch(r"[|Qq]+", text):
        text = text[1:-1]
    if separators := [sign for sign in "\t,;|" if sign in text.rstrip(",;") or sign * 2 in text]:
        cells = [cell.strip().strip("\"'") for cell in text.split(separators[0])]
        filled = [at for at, cell in enumerate(cells) if cell]
        if 0 < len(filled) < len(cells) / 2 and {cells[at] for at in filled} <= QUEENS:  # `,Q,,`
            return [cell or EMPTY_SIGN for cell in cells]
        cells = cells[filled[0] : filled[-1] + 1] if filled else []
    else:
        cells = text.rstrip(",;").strip("\"'").split()
    if len(cells) == 1:
        return cells[0].split() if " " in cells[0] else characters(cells[0])
    # Spreadsheets and NumPy write 1 as 1.0 or 1.00e+00.
    return [f"{float(cell):.15g}" if _DECIMAL.fullmatch(cell) else cell for cell in cells]


def characters(text: str) -> list[str]:
    return list(text) if text.isascii() else _CHARACTER.findall(text)


def joiners_in(texts: Iterable[str]) -> list[str]:
    """The signs that may join rows. One that is on many lines parts cells instead."""
    lines = Counter(sign for text in texts for sign in "|/;" if sign in text)
    return [sign for sign in "|/;" if 0 < lines[sign] <= 2]


def joined_rows(text: str, joiners: Iterable[str]) -> list[str]:
    """The rows of a grid that is written on one line, as `AAB|CAB|CCB`."""
    for joiner in joiners:
        parts = text.strip(joiner).split(joiner)
        if 2 < len(parts) <= 1000:
            width = median_low(len(cells_of(part.strip())) for part in parts)
            if width > 1 and len(parts) / 2 <= width <= 2 * len(parts):
                return [part.strip() for part in parts]
    return [text]


def row_of(items: Iterable[Any], line: int) -> Row:
    """A list's items as cells. True is 1, and so is 1.0."""
    return Row(line, [str(item) if type(item) is int else _cell(item) for item in items])


def symbols_of(rows: Iterable[Row]) -> set[str]:
    return set().union(*[row.cells for row in rows])


def are_numbers(cells: Iterable[str]) -> bool:
    return bool(_NUMBERS.fullmatch("\0".join([*cells, ""])))  # one match is quicker than many


def is_matrix(symbols: set[str], width: int) -> bool:
    """Do these numbers stand for what is on a square, as in `0 1 0 0`, and not for columns?"""
    return symbols <= BITS or (symbols <= {"0", "1", "2"} and width > 3)


def common_width(rows: Sequence[Row]) -> int:
    """The length of every row, or an error for the first that differs from most."""
    widths = Counter(len(row.cells) for row in rows)
    width = widths.most_common(1)[0][0]
    if len(widths) > 2 and widths[width] <= len(rows) / 2:
        raise LineError(rows[0].line, "this is not a form that I know: its lines make no grid")
    for row in rows:
        if len(row.cells) != width or not width:
            problem = f"has {len(row.cells)} cells, and the others have {width}"
            raise LineError(row.line, f"this row {problem if width else 'is empty'}")
    return width


def is_square(count: int) -> bool:
    return isqrt(count) ** 2 == count


def folded(row: Row, width: int | None = None) -> list[Row]:
    """The rows of a grid that is written as one; by default, of a square one."""
    if width is None and not is_square(len(row.cells)):
        raise LineError(row.line, f"these {len(row.cells)} cells do not make a square grid")
    width = width or isqrt(len(row.cells))
    return [Row(row.line, row.cells[at : at + width]) for at in range(0, len(row.cells), width)]


def _cell(item: Any) -> str:
    if isinstance(item, bool) or (isinstance(item, float) and item.is_integer()):
        return str(int(item))
    return "" if item is None else str(item)
