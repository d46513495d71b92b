"""Tells from its content which form a file is in, and reads it."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from .axes import names_axes
from .brackets import parse_statements, parse_values
from .contents import Contents, Hints, LineError, naming
from .data import read_entries, read_value
from .diagrams import is_diagram, read_diagrams
from .headers import is_header
from .items import NUMBER_LIST
from .labels import Labelled
from .plain import read_plain
from .printed import scan
from .text import MAX_PUZZLE_BYTES, MAX_TITLE_LINES, Line, cleaned, has_words, lines_of, text_of
from .titles import without_tags

_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)+ (?=.{0,20}?[^\W\d_]{2}).*|^(?:[%$]+ ?|//)\w\w.*")
_BLOCK_COMMENTS = re.compile(r"(?ms)^(?:[ \t]*/\*.*?(?:\*/|\Z))+")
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
    lines = lines_of(text)
    start = _start_of_lists(lines)
    return _values(text, lines, start, Hints()) if start else []


def _read(text: str, hints: Hints, found: Contents) -> None:
    lines = lines_of(text)
    if not lines:
        raise LineError(0, "this is empty, so it holds no board or puzzle")
    if (untagged := without_tags(text, lines)) != text:
        text, lines = untagged, lines_of(untagged)
    if is_diagram(lines, hints):
        read_diagrams(lines, found)
        return
    if "/*" in text:
        text = _BLOCK_COMMENTS.sub(lambda comments: "\n" * comments[0].count("\n"), text)
        lines = lines_of(text)
    data = list(_without_comments(lines)) if re.search("[#%$]|//", text) else lines
    if (start := _start_of_statements(data)) and not _has_boards(data, start, hints):
        read_entries(parse_statements(_from_line(start, text)), start, hints, found, is_json=False)
    elif (start := _start_of_lists(data)) and (values := _values(text, data, start, hints)):
        read_value(values[0] if len(values) == 1 else values, start, hints, found)
    elif data:
        read_plain(data, hints, found)


def _without_comments(lines: Sequence[Line]) -> Iterator[Line]:
    """A comment stays if it is the header of some pairs, as `# col row` is."""
    for number, text in lines:
        rest = _COMMENT.sub("", text).strip(" ")
        if rest != text and names_axes(text):
            yield Line(number, text)
        elif rest.strip():
            yield Line(number, rest)


def _values(text: str, lines: Sequence[Line], start: int, hints: Hints) -> list[Any]:
    """The file as bracketed values; none if it is rather what a program might print."""
    above = [line for line in lines_of(text[:5000]) if line.number < start]
    if any(names_axes(text) for _, text in above) or _has_boards(lines, start, hints):
        return []
    ends_in_lists = len(lines) > 1 and all(NUMBER_LIST.fullmatch(text) for _, text in lines[-2:])
    if hints.answers and ends_in_lists and "{" not in text:
        return []
    if closing := list(takewhile(_is_closing_remark, reversed(lines))):
        text = "\n".join(text.split("\n")[: closing[-1].number - 1])
    values = parse_values(_from_line(start, text))
    is_printed = len(values) > 1 and not any(isinstance(value, dict) for value in values)
    return [] if is_printed and hints.answers else values


def _is_closing_remark(line: Line) -> bool:
    is_a_word = bool(re.fullmatch(r"[A-Z][a-z]{2,}[.!]?", line.text)) and line.text[0] != "Q"
    starts_as_prose = bool(re.match(r"(?:[0-9]+ )?[^\W\d_]", line.text))
    return starts_as_prose and (is_a_word or _is_remark(line.text))


def _has_boards(lines: Sequence[Line], start: int, hints: Hints) -> bool:
    """Is there a grid in what was taken for the title, or a board, as after a prompt?"""
    above = [line for line in lines[:9] if line.number < start and line.text[0] not in "%$"]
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
    rest = [line for line in lines if line.number > statements[-1].number]
    heads_grid = bool(rest) and not has_lists and not all(_is_remark(text) for _, text in rest)
    follows_grid = lines.index(statements[0]) > 1 and not has_words(lines[1].text)
    return None if heads_grid or (follows_grid and not has_lists) else statements[0].number


def _is_remark(text: str) -> bool:
    return has_words(text) and " " in text and not re.search(r":.*[0-9]\W+[0-9]|[a-z][0-9]\b", text)


def _start_of_lists(lines: Sequence[Line]) -> int | None:
    for number, text in lines[: MAX_TITLE_LINES + 1]:
        if _LIST.match(text):
            return number
        if is_header(text):
            break
    return None


def _from_line(start: int, text: str) -> str:
    """The text with the lines above `start` left blank, so that lines keep their numbers."""
    return "\n" * (start - 1) + text.split("\n", start - 1)[-1]
