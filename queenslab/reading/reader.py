"""Tells from its content which form a file is in, and reads it."""

import os
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from . import titles
from .axes import names_axes
from .brackets import parse_statements, parse_values
from .contents import Contents, Hints, LineError, naming
from .data import read_entries, read_value
from .headers import is_header
from .items import NUMBER_LIST
from .labels import Labelled
from .notation import is_fen, is_surely_squares
from .plain import read_plain
from .printed import scan
from .solve_text import is_solve_text, read_solve_text
from .text import MAX_PUZZLE_BYTES, MAX_TITLE_LINES, Line, cleaned, lines_of, text_of

_STATEMENT = re.compile(r"\s*+(?:letting\s|(?:int\s*+:\s*+)?[A-Za-z_]\w*+\s*+=(?!=))")
_LIST = re.compile(r"\s*+(?:(?:np\.)?array\()?[\[({](?![^\W\d]{3}[\w #]*[\])]\s*$|FEN )")


def read_file(path: str | os.PathLike[str], hints: Hints) -> Contents:
    return read_string(text_of(path, MAX_PUZZLE_BYTES), hints, os.fspath(path))


def read_string(text: str, hints: Hints, source: str = "") -> Contents:
    found = Contents(source)
    with naming(source):
        _read(cleaned(text), hints, found)
        if hints.pick is not None and not found.is_picked:
            chosen = found.choose([board.line for board in found.boards] or [0], hints)
            found.boards = found.boards[chosen : chosen + 1]
        if not (found.model or found.n or found.boards or found.blocked or found.parameters):
            raise LineError(0, "this holds no board or puzzle")
    return found


def read_object(value: Any, hints: Hints) -> Contents:
    """A board, or a list of boards, made of lists, strings and numbers."""
    found = Contents()
    with naming(""):
        read_value(value, 0, hints, found)
    return found


def bracketed_values(text: str) -> list[Any]:
    """The lists or objects that the text consists of, below any title; or else none."""
    return _values(text, lines_of(text), Hints())


def _read(text: str, hints: Hints, found: Contents) -> None:
    if not text.strip():
        raise LineError(0, "this is empty, so it holds no board or puzzle")
    text = titles.without_tags(text)
    if is_solve_text(lines := lines_of(text), hints):
        read_solve_text(lines, found)
        return
    if "/*" in text:
        text = titles.without_block_comments(text)
        lines = lines_of(text)
    if re.search("[#%$]|//", text):
        lines = list(titles.without_comments(lines))
    if (start := _start_of_statements(lines)) and not _has_boards_above(start, lines, hints):
        read_entries(parse_statements(_from_line(start, text)), start, hints, found, is_json=False)
    elif values := _values(text, lines, hints):
        whole = values[0] if len(values) == 1 else values
        read_value(whole, _start_of_lists(lines) or 0, hints, found)
    elif lines:
        read_plain(lines, hints, found)


def _values(text: str, lines: Sequence[Line], hints: Hints) -> list[Any]:
    """The file as lists and objects. Several lists as answers are left to the plain reader."""
    if not (start := _start_of_lists(lines)):
        return []
    above = [line for line in lines_of(text[:5000]) if line.number < start]
    if any(names_axes(text) for _, text in above) or _has_boards_above(start, lines, hints):
        return []
    ends_in_lists = len(lines) > 1 and all(NUMBER_LIST.fullmatch(text) for _, text in lines[-2:])
    if hints.answers and ends_in_lists and "{" not in text:
        return []
    if closing := list(takewhile(titles.is_closing_remark, reversed(lines))):
        text = "\n".join(text.split("\n")[: closing[-1].number - 1])
    values = parse_values(_from_line(start, text))
    is_printed = len(values) > 1 and not any(isinstance(value, dict) for value in values)
    return [] if is_printed and hints.answers else values


def _has_boards_above(start: int, lines: Sequence[Line], hints: Hints) -> bool:
    """Do the lines above line `start` hold a grid or a board? Then they are not just a title."""
    above = [line for line in lines[:9] if line.number < start and line.text[0] not in "%$"]
    if any(is_surely_squares(text) or is_fen(text, hints) for _, text in above):
        return True
    try:
        return len(Labelled(above).grid) > 2 or bool(scan(above, hints).boards)
    except LineError:
        return True


def _start_of_statements(lines: Sequence[Line]) -> int | None:
    """The line of the first statement, unless `n = 8` only heads a grid."""
    lines = [line for line in lines if line.text[0] not in "%$"]
    statements = [line for line in lines if _STATEMENT.match(line.text)]
    if not statements or statements[0] not in lines[: MAX_TITLE_LINES + 1]:
        return None
    has_lists = any(re.search(r"^letting|\[|=\s*$", line.text) for line in statements)
    below = [line for line in lines if line.number > statements[-1].number]
    if has_lists or all(titles.is_remark(text) for _, text in below):
        return statements[0].number
    return None


def _start_of_lists(lines: Sequence[Line]) -> int | None:
    """The line on which a bracket opens, if only a title is above it."""
    for number, text in lines[: MAX_TITLE_LINES + 1]:
        if _LIST.match(text):
            return number
        if is_header(text):
            break
    return None


def _from_line(start: int, text: str) -> str:
    """The text with the lines above `start` left blank, so that lines keep their numbers."""
    return "\n" * (start - 1) + text.split("\n", start - 1)[-1]
