"""Takes off a title that has no words, such as `Q1`, where it cannot be a board's data."""

import re
from collections.abc import Sequence

from .cells import cells_of
from .headers import setting_of
from .notation import is_square_name, is_squares
from .text import Line

_TAG = re.compile(
    r"""[A-Za-z]{1,3} \.?\ ? [1-9][0-9]{0,2} (?:[a-z]|\ ?\([a-z]\))? [.)]?  # Q1, Ex. 2b, Q1 (a)
      | \(?[a-z]\)                                                         # a) or (a)
      | [0-9]{4}-[0-9]{2}-[0-9]{2}                                         # a date""",
    re.VERBOSE,
)


def without_tags(text: str, lines: Sequence[Line]) -> str:
    """The text with its first line and its last left blank, if they are such titles."""
    if len(lines) < 2:
        return text
    tags = [lines[0]] if _is_tag(lines[0].text, lines[1:9]) else []
    if _is_tag(lines[-1].text, lines[-2:-10:-1]) and not _is_given(lines[-1], lines[-2]):
        tags.append(lines[-1])
    if not tags:
        return text
    texts = text.split("\n")
    for tag in tags:
        texts[tag.number - 1] = ""
    return "\n".join(texts)


def _is_tag(text: str, others: Sequence[Line]) -> bool:
    """Among names it is a square, and beside a row as long as itself it is a row."""
    if not _TAG.fullmatch(text) or setting_of(text) or _TAG.fullmatch(others[0].text):
        return False
    if is_square_name(text) and any(is_squares(other.text) for other in others):
        return False
    beside = others[0].text
    return not (len(beside) == len(text) == len(cells_of(beside)))


def _is_given(last: Line, above: Line) -> bool:
    """Below a size, or written as `b4` is, the name of a square is taken at its word."""
    is_usual = bool(re.fullmatch("[a-p][0-9]+", last.text))
    return is_usual or (is_square_name(last.text) and bool(setting_of(above.text)))
