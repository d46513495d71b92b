"""Titles, comments and closing remarks: the lines of a file that are no part of its data."""

import re
from collections.abc import Iterator, Sequence

from .axes import names_axes
from .cells import cells_of
from .headers import setting_of
from .notation import is_square_name, is_squares
from .text import Line, has_words, lines_of

_TAG = re.compile(
    r"""[A-Za-z]{1,3} \.?\ ? [1-9][0-9]{0,2} (?:[a-z]|\ ?\([a-z]\))? [.)]?  # Q1, Ex. 2b, Q1 (a)
      | \(?[a-z]\)                                                         # a) or (a)
      | [0-9]{4}-[0-9]{2}-[0-9]{2}                                         # a date""",
    re.VERBOSE,
)
_COMMENT = re.compile(
    r"""(?:^|(?<=\s)) (?:\#|//)+ \  (?=.{0,20}?[^\W\d_]{2}) .*  # `# some words`, but not `# Q # #`
      | ^ (?:[%$]+\ ?|//) \w\w .*                               # MiniZinc's and Essence's""",
    re.VERBOSE,
)
_BLOCK_COMMENTS = re.compile(r"(?ms)^(?:[ \t]*/\*.*?(?:\*/|\Z))+")


def without_tags(text: str) -> str:
    """A title with no words, such as `Q1`, is blanked if it is the first line or the last."""
    lines = lines_of(text)
    if len(lines) < 2:
        return text
    texts = text.split("\n")
    if _is_tag(lines[0].text, lines[1:9]):
        texts[lines[0].number - 1] = ""
    if _is_tag(lines[-1].text, lines[-2:-10:-1]) and not _is_given(lines[-1], lines[-2]):
        texts[lines[-1].number - 1] = ""
    return "\n".join(texts)


def without_block_comments(text: str) -> str:
    """Each `/* comment */` leaves its line breaks, so that lines keep their numbers."""
    return _BLOCK_COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text)


def without_comments(lines: Sequence[Line]) -> Iterator[Line]:
    """A comment stays if it is the header of some pairs, as `# col row` is."""
    for number, text in lines:
        rest = _COMMENT.sub("", text).strip(" ")
        if rest != text and names_axes(text):
            yield Line(number, text)
        elif rest.strip():
            yield Line(number, rest)


def is_remark(text: str) -> bool:
    """Is this several words, with no list of numbers and no square among them?"""
    return has_words(text) and " " in text and not re.search(r":.*[0-9]\W+[0-9]|[a-z][0-9]\b", text)


def is_closing_remark(line: Line) -> bool:
    """Is this a line such as `Done.` or `92 solutions found`?"""
    is_a_word = bool(re.fullmatch(r"[A-PR-Z][a-z]{2,}[.!]?", line.text))  # `Qxxx` is a row
    starts_as_prose = bool(re.match(r"(?:[0-9]+ )?[^\W\d_]", line.text))
    return is_a_word or (starts_as_prose and is_remark(line.text))


def _is_tag(text: str, others: Sequence[Line]) -> bool:
    """`Q1` is a title. But beside `b4` it is a square, and beside `1Q` it is a row."""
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
