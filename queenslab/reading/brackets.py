"""Parses nested lists as JSON, Python, NumPy, Essence and MiniZinc write them.

One forgiving parser serves them all. Unlike `json`, it remembers the line of each item.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat
from typing import Any, NamedTuple

from .contents import LineError, shown
from .text import MAX_PUZZLE_BYTES

MAX_DEPTH = 16

_LONG = 200_000
_CLOSERS = {"[": "]", "(": ")", "{": "}", "[|": "|]"}
_TOKEN = re.compile(
    r"""(?P<skip> \s+ | (?:[%$]|//|\#(?!\w{3,8}\b[,\]])).* | /\*(?s:.*?)(?:\*/|\Z)
                | language\ .* | ^[-=]{5,}$ )
      | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*' | \[\| | \|\] | [^\s\[\](){},;:=|"'%$]+ | .""",
    re.VERBOSE | re.MULTILINE,
)
# One line of lists, two deep, as Python prints `[(0, 1), (1, 3)]` or `['.Q', 'Q.']`.
_SIMPLE_ITEM = r"(?:[0-9]{1,18}+|'[\w.*#-]*+'|[, ])"
_SIMPLE_LIST = re.compile(rf"\[(?:{_SIMPLE_ITEM}|\({_SIMPLE_ITEM}*+\)|\[{_SIMPLE_ITEM}*+\])*+\]")
_AS_JSON = str.maketrans("()'", '[]"')
_CONSTANTS = {"null": None, "None": None, "true": True, "True": True}
_CONSTANTS |= {"false": False, "False": False}


class Items(list[Any]):
    """A list that knows the line of each item."""

    def __init__(self) -> None:
        self.lines: list[int] = []

    def add(self, item: Any, line: int) -> None:
        self.append(item)
        self.lines.append(line)


class Entry(NamedTuple):
    key: str
    value: Any
    line: int


class Entries(dict[str, Any]):
    """A mapping that also lists its entries as written, with their lines and any repeats."""

    def __init__(self) -> None:
        self.written: list[Entry] = []

    def add(self, key: str, value: Any, line: int) -> None:
        self[key] = value
        self.written.append(Entry(key, value, line))


def located(items: list[Any], line: int) -> Iterator[tuple[Any, int]]:
    """Each item with its own line if that is known, or else with `line`."""
    return zip(items, items.lines if isinstance(items, Items) else repeat(line), strict=False)


def entries_of(mapping: dict[str, Any], line: int) -> list[Entry]:
    if isinstance(mapping, Entries):
        return mapping.written
    return [Entry(str(key), value, line) for key, value in mapping.items()]


def leaves(value: Any) -> Iterator[Any]:
    """What nested lists and objects hold, in order."""
    if not isinstance(value, list | dict):
        yield value
        return
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, list | dict):
            yield from leaves(item)
        else:
            yield item


def too_deep(line: int) -> LineError:
    return LineError(line, f"lists are nested deeper than the limit of {MAX_DEPTH}")


def parse_values(text: str, line: int = 1) -> Items:
    """The bracketed values in `text`; none, if there is anything else between them."""
    values = Items()
    if len(text) > _LONG and (value := _long_json(text)):
        values.add(value, 0)
        return values
    if _SIMPLE_LIST.fullmatch(text):  # a program may print thousands, and `json` is far quicker
        with suppress(ValueError):
            values.add(json.loads(text.translate(_AS_JSON)), line)
            return values
    parser = _Parser(text, line)
    while parser.token:
        line = parser.line
        if parser.token in (*_CLOSERS, "array", "np.array"):
            values.add(parser.value(), line)
        elif parser.token in (",", ";"):
            parser.advance()
        elif values and isinstance(values[0], dict) and not "".join(values[0]).isdecimal():
            raise parser.unexpected("the end of the file")
        else:
            return Items()
    return values


def parse_statements(text: str) -> Entries:
    """`letting n be 8`, `letting n = 8`, `n = 8;` and `n: 8`."""
    parser, entries = _Parser(text), Entries()
    while parser.token:
        parser.skip("letting")
        if parser.skip("int"):
            parser.skip(":")
        line, key = parser.line, parser.token
        if not key.isidentifier():
            raise parser.unexpected("a name, as in n = 8")
        parser.advance()
        if not parser.skip("=", "be", ":"):
            raise parser.unexpected(f"= after {shown(key)}")
        entries.add(key, parser.value(), line)
        while parser.skip(";", ","):
            pass
    return entries


class _Parser:
    def __init__(self, text: str, line: int = 1) -> None:
        if len(text) > MAX_PUZZLE_BYTES:
            limit = f"the limit of {MAX_PUZZLE_BYTES:,} bytes"
            raise LineError(0, f"this is not valid JSON, and other lists have {limit}")
        self._matches = _TOKEN.finditer(text)
        self.token, self.line = "", line
        self.advance()

    def advance(self) -> None:
        line = self.line
        for match in self._matches:
            if not match["skip"]:
                self.token, self.line = match[0], line
                return
            line += match[0].count("\n")
        self.token = ""

    def skip(self, *tokens: str) -> bool:
        if found := self.token in tokens:
            self.advance()
        return found

    def unexpected(self, wanted: str) -> LineError:
        found = shown(self.token) if self.token else "the end of the file"
        return LineError(self.line, f"expected {wanted}, not {found}")

    def value(self, depth: int = 0) -> Any:
        token, line = self.token, self.line
        if depth > MAX_DEPTH or (depth == MAX_DEPTH and token in _CLOSERS):
            raise too_deep(line)
        if token in ("", "|]", *"])},;:=|\"'"):
            raise self.unexpected("a value")
        self.advance()
        if token in _CLOSERS:
            return self._rest_of_list(token, line, depth + 1)
        if re.fullmatch(r"(np\.)?array(\dd)?", token) and self.token == "(":
            arguments = self.value(depth + 1)  # index ranges, and then the data
            return _shaped(arguments, line) if isinstance(arguments, list) else arguments
        return _scalar(token)

    def _rest_of_list(self, opener: str, opened: int, depth: int) -> Items | Entries:
        rows, items, entries = Items(), Items(), Entries()
        while not self.skip(_CLOSERS[opener]):
            if not self.token or self.token in _CLOSERS.values():
                raise self.unexpected(f"{_CLOSERS[opener]} to close the {opener} of line {opened}")
            if opener == "[|" and self.skip("|"):
                if items:
                    rows.add(items, items.lines[0])
                items = Items()
                if self.skip("]"):
                    break
                continue
            line, item = self.line, self.value(depth)
            if opener == "{" and not items and self.skip(":"):
                entries.add(str(item), self.value(depth), line)
            elif entries:
                raise self.unexpected(f": after {shown(item)}")
            else:
                items.add(item, line)
            if self.skip(";") and self.skip("int"):  # Essence's index domain
                _require_length(items, self.value(depth), line)
            self.skip(",")
        if opener == "[|" and items:
            rows.add(items, items.lines[0])
        return entries if opener == "{" and not items else rows or items


def _shaped(arguments: list[Any], line: int) -> Any:
    """`array2d(1..2, 1..2, [a, b, c, d])` is `[[a, b], [c, d]]`."""
    cells = arguments[-1] if arguments else arguments
    sides = [_length(indices) for indices in arguments[:-1]]
    if len(sides) != 2 or not (isinstance(cells, Items) and any(sides)):
        return cells
    width = sides[1] or len(cells) // (sides[0] or 1)
    if not width or len(cells) % width or sides[0] not in (None, len(cells) // width):
        raise LineError(line, f"these {len(cells)} items do not fill the array's index ranges")
    rows = Items()
    for start in range(0, len(cells), width):
        rows.add(cells[start : start + width], cells.lines[start])
    return rows


def _require_length(items: list[Any], domain: Any, line: int) -> None:
    length = _length(domain[0]) if isinstance(domain, list) and len(domain) == 1 else None
    if length not in (None, len(items)):
        raise LineError(line, f"this list has {len(items)} items, but {length} indices")


def _length(indices: Any) -> int | None:
    """Of a range such as `1..4`; None if it is named, as `1..n` is."""
    ends = re.fullmatch(r"(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})", str(indices))
    return int(ends[2]) - int(ends[1]) + 1 if ends else None


def _scalar(token: str) -> Any:
    if re.fullmatch(r"-?[0-9]{1,100}(\.0*)?", token):
        return int(token.partition(".")[0])
    if token[0] == "'":
        return token[1:-1]
    try:
        return _CONSTANTS[token] if token in _CONSTANTS else json.loads(token, strict=False)
    except ValueError:
        return token.strip('"')


def _long_json(text: str) -> Any:
    """The standard library's parser is far quicker on a long file, though it keeps no lines."""
    try:
        value = json.loads(text)
    except RecursionError:
        raise too_deep(0) from None
    except ValueError:
        return None
    level = [value]
    for _ in range(MAX_DEPTH):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inside for item in items if type(item) in (list, dict)]
    if level:
        raise too_deep(0)
    return value
