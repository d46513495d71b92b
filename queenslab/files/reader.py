"""Tells from its content which form a file is in, and reads it."""

import os
import re
from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from .brackets import parse_statements, parse_values
from .contents import Contents, Hints, LineError, naming
from .data import read_entries, read_value
from .diagrams import is_diagram, read_diagrams
from .notation import read_notation
from .rows import read_rows
from .text import MAX_PUZZLE_BYTES, MAX_TITLE_LINES, Line, cleaned, has_words, lines_of, read_text

_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)+ (?=.{0,20}?[^\W\d_]{2}).*|^(?:[%$]+ ?|//)\w\w.*")
_STATEMENT = re.compile(r"\s*+(?:letting\s|(?:int\s*+:\s*+)?[A-Za-z_]\w*+\s*+=(?!=))")
_LIST = re.compile(r"\s*+(?:(?:np\.)?array\()?[\[({](?![^\W\d]{3}[\w #]*[\])]\s*$|FEN )")


def read_file(
    path: str | os.PathLike[str], hints: Hints, limit: int = MAX_PUZZLE_BYTES
) -> Contents:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"a file is given by its path, not as {type(path).__name__}")
    return read_string(read_text(path, limit), hints, os.fspath(path))


def read_string(text: str, hints: Hints, source: str = "") -> Contents:
    found = Contents(source)
    with naming(source):
        _read(cleaned(text), hints, found)
        if not (found.model or found.n or found.boards or found.blocked or found.parameters):
            raise LineError(0, "this holds no board or puzzle")
    return found


def read_object(value: Any, hints: Hints) -> Contents:
    """A board, or a list of boards, made of lists, strings and numbers."""
    found = Contents()
    with naming(""):
        read_value(value, 0, hints, found)
    return found


def _read(text: str, hints: Hints, found: Contents) -> None:
    lines = lines_of(text)
    if not lines:
        raise LineError(0, "this is empty, so it holds no board or puzzle")
    if is_diagram(lines, hints):
        read_diagrams(lines, found)
        return
    bare = (Line(number, _COMMENT.sub("", text).strip(" ")) for number, text in lines)
    lines = [line for line in bare if line.text.strip()]
    if start := _start_of_statements(lines, text):
        entries = parse_statements(_from_line(start, text))
        read_entries(entries, start, hints, found, blocks_from=1)
    elif start := _start_of_lists(lines):
        values = parse_values(_from_line(start, text))
        read_value(values[0] if len(values) == 1 else values, start, hints, found)
    elif boards := read_notation(lines, hints):
        found.boards += boards
    else:
        read_rows(lines, hints, found)


def _start_of_statements(lines: Sequence[Line], text: str) -> int | None:
    """The line of the first statement, unless `n = 8` only heads a grid."""
    if len(text) <= MAX_PUZZLE_BYTES:  # a long comment may come first, and quote a statement
        hidden = re.sub(r"(?ms)^[ \t]*/\*.*?(?:\*/|\Z)", lambda m: "\n" * m[0].count("\n"), text)
        visible = {line.number for line in lines_of(hidden)}
        lines = [line for line in lines if line.number in visible and line.text[0] not in "%$"]
    statements = [line for line in lines if _STATEMENT.match(line.text)]
    if not statements or statements[0] not in lines[: MAX_TITLE_LINES + 1]:
        return None
    has_lists = any(re.search(r"^letting|\[|=\s*$", line.text) for line in statements)
    rest = [line for line in lines if line.number > statements[-1].number]
    is_header = bool(rest) and not has_lists and not all(has_words(t) and " " in t for _, t in rest)
    follows_grid = lines.index(statements[0]) > 1 and not has_words(lines[1].text)
    return None if is_header or (follows_grid and not has_lists) else statements[0].number


def _start_of_lists(lines: Sequence[Line]) -> int | None:
    for number, text in lines[: MAX_TITLE_LINES + 1]:
        if _LIST.match(text):
            return number
        if not has_words(text):
            break
    return None


def _from_line(start: int, text: str) -> str:
    """The text with the lines above `start` left blank, so that lines keep their numbers."""
    return "\n" * (start - 1) + text.split("\n", start - 1)[-1]
