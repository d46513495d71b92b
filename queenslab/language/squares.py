"""Names of squares: `a8` for people, `(0, 0)` for programs."""

import re
from string import ascii_lowercase
from typing import TypeAlias

from ..errors import InputError

Square: TypeAlias = tuple[int, ...]
"""`(row, col)` from 0, top left first; `(layer, row, col)` in a cube."""

_NAME = re.compile(r"([a-z]{1,6})([0-9]{1,9})")


def column_name(col: int) -> str:
    """a to z, then aa, ab and so on."""
    rest, letter = divmod(col, 26)
    return (column_name(rest - 1) if rest else "") + ascii_lowercase[letter]


def is_square_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name.strip().lower()))


def parse_square(name: str, rows: int) -> Square:
    """The square with this name. It may lie off the board: the caller checks."""
    match = _NAME.fullmatch(name.strip().lower())
    if not match:
        raise InputError(f"{name!r} is not a square; write a column and a row, such as b4")
    col = 0
    for letter in match[1]:
        col = col * 26 + ascii_lowercase.index(letter) + 1
    return rows - int(match[2]), col - 1
