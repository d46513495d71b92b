"""The size and the number of stars, as plain text states them."""

import re
from collections.abc import Sequence

from .contents import Contents, LineError, number
from .text import Line

SIZE_KEYS = {"n", "size", "dim", "dimension", "side", "gridsize", "boardsize", "nqueens"}
SIZE_KEYS |= {"rows", "cols", "width", "height"}
STARS_KEYS = {"k", "stars", "numstars", "nstars", "starcount"}
STARS = re.compile(r"([1-9][0-9]?) ?\* ?(?=[^*]{15,}$)")  # as in `2*1,1,2,2,…`

_SETTING = re.compile(r"([A-Za-z_]+)(?: ?[:=,;\t] ?| )([0-9]{1,9})[,;\s]*")
_NUMBERS = re.compile(r"[0-9]{1,3}(?:(?: ?[x\u00d7] ?|[\s,;]+)[0-9]{1,3}){0,2}[\s,;]*")


def key_of(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def setting_of(text: str) -> tuple[str, int] | None:
    """`n = 8` or `stars: 2`."""
    setting = _SETTING.fullmatch(text)
    if setting and key_of(setting[1]) in SIZE_KEYS | STARS_KEYS:
        return key_of(setting[1]), int(setting[2])
    return None


def without_settings(lines: Sequence[Line], found: Contents) -> list[Line]:
    """The lines that are not settings. What the settings say goes to `found`."""
    rest = []
    for line, text in lines:
        if stars := STARS.match(text):
            found.stars = int(stars[1])
        if not (setting := setting_of(text)):
            rest.append(Line(line, text))
        elif setting[0] in SIZE_KEYS:
            found.state_size(number(setting[1], "the size", line), line)
        else:
            found.stars = number(setting[1], "stars", line)
    return rest


def header_numbers(text: str) -> list[int]:
    return list(map(int, re.findall("[0-9]+", text))) if _NUMBERS.fullmatch(text) else []


def is_header(text: str) -> bool:
    return bool(setting_of(text) or (header_numbers(text) and len(text.split()[0]) < 6))


def state_header(header: list[tuple[int, int]], found: Contents) -> None:
    """Each number comes with its line. They are `n`, `n k`, `rows cols` or `rows cols k`."""
    if len(header) > 3:
        raise LineError(header[3][1], "a header has at most three numbers: rows, columns and stars")
    if len(header) == 3 or (len(header) == 2 and header[1][0] * 2 <= header[0][0]):
        stars, line = header.pop()
        found.stars = number(stars, "stars", line)
    for size, line in header:
        found.state_size(number(size, "the size", line), line)
