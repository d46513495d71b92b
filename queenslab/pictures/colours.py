"""The colours that a mark can have. Each ends as `#rrggbb`, so no user's text reaches a style."""

import colorsys
import re
from typing import Any

from ..errors import mistake, unknown

INK, QUIET, RULED, PAPER = "#17202b", "#515e6e", "#b4c0ce", "#ffffff"

NAMED = {
    "black": "#000000", "blue": "#1c62c4", "brown": "#8b5a2b", "cyan": "#00b8d4",
    "gold": "#e6b800", "gray": "#808080", "green": "#0b8f4d", "grey": "#808080",
    "indigo": "#4b0082", "ivory": "#fffff0", "magenta": "#d5009f", "orange": "#f08c00",
    "pink": "#f78fb3", "purple": "#7b3fb8", "red": "#d92d20", "silver": "#c0c0c0",
    "teal": "#008080", "violet": "#9b6bdf", "white": PAPER, "yellow": "#f5d90a",
}  # fmt: skip

# Light enough to write on. The first six follow Okabe and Ito's, for colour-blind readers.
_PALETTE = (
    *("#6cb8ee", "#f2b134", "#4fc9a3", "#e79ac6", "#f3e95f", "#f08a5d"),
    *("#b39ded", "#b5d96a", "#c9a78a", "#a9e8f0", "#d4c070", "#ffc9c2"),
)


def numbered(number: int) -> str:
    """A colour for each number. Past the palette, the hue turns by the golden angle."""
    if 0 <= number < len(_PALETTE):
        return _PALETTE[number]
    return _written(*(255 * part for part in colorsys.hls_to_rgb(number * 0.382 % 1, 0.75, 0.6)))


def lightened(colour: str) -> str:
    """Halfway to white, so that black text can be read on it."""
    return _written(*((part + 255) / 2 for part in bytes.fromhex(colour[1:])))


def as_colour(value: Any) -> str | None:
    """From a name, `#rgb`, `#rrggbb`, or a whole number. None is no colour."""
    if value is None:
        return None
    if hasattr(value, "__index__"):
        return numbered(int(value))
    if not isinstance(value, str):
        raise mistake(f"a colour is a name, '#rrggbb' or a whole number, not {value!r}")
    if re.fullmatch(r"#[0-9a-fA-F]{3}", value):
        return "#" + "".join(2 * digit for digit in value[1:])
    if re.fullmatch(r"#[0-9a-fA-F]{6}", value):
        return value
    if value.lower() not in NAMED:
        raise mistake(f"{unknown('colour', value, NAMED)} (any other is written '#rrggbb')")
    return NAMED[value.lower()]


def _written(*parts: float) -> str:
    return "#" + bytes(map(round, parts)).hex()
