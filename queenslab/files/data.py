"""Reads nested lists, and named values such as `n`, `blocks` and `regions`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..errors import unknown
from .brackets import Entry, entries_of, located
from .contents import Contents, Hints, LineError, Placement, number, shown, unquoted
from .grids import QUEENS, Row, read_grids
from .notation import from_pairs, is_square_name, read_notation
from .reports import is_report, read_report
from .rows import SIZE_KEYS, STARS_KEYS, cells_of, characters, key_of, read_rows
from .text import Line

_BLOCKED_KEYS = {"blocks", "blocked", "block"}
_GIVEN_KEYS = {"init", "given", "givens"}
_DIAGONAL_KEYS = {"diags", "diagonals"}
_REGION_KEYS = {"regions", "sectors", "colorregions"}
_BOARD_KEYS = {"q", "queens", "columns", "solution", "solutions", "boards", "fen"}
_GRID_KEYS = _REGION_KEYS | _BOARD_KEYS | {"board", "grid", "puzzle"}


def read_value(value: Any, line: int, hints: Hints, found: Contents) -> None:
    """Add to `found` the grid, the board or the many boards that `value` stands for."""
    if isinstance(value, dict):
        if is_report(value):
            read_report(value, line, found)
        elif hints.answers and value.keys() - SIZE_KEYS and {*map(type, value.values())} == {int}:
            found.boards.append(Placement(line, variables=dict(value)))
        else:
            read_entries(value, line, hints, found, blocks_from=0)
    elif isinstance(value, str):
        _read_strings([Line(line, text) for text in value.split("\n")], hints, found)
    elif not isinstance(value, list) or not value:
        raise LineError(line, f"{shown(value)} is not a board or a puzzle")
    elif _is_flat(value):
        if all(isinstance(item, str) for item in value) and not _are_labels(value):
            _read_strings([Line(at, text) for text, at in located(value, line)], hints, found)
        else:
            read_grids([[_row(value, line)]], hints, found)
    elif all(map(_is_flat, value)) and not _are_boards(value):
        read_grids([[_row(row, at) for row, at in located(value, line)]], hints, found)
    else:
        for item, at in located(value, line):
            read_value(item, at, hints, found)


def read_entries(
    mapping: dict[str, Any], line: int, hints: Hints, found: Contents, blocks_from: int
) -> None:
    """`blocks_from` is the number that this kind of file counts blocked squares from."""
    entries = list(_flattened(mapping, line))
    seen: set[str] = set()
    for name, value, at in entries:  # first the size, which the squares are checked against
        key = key_of(name)
        if key in seen and key not in _BOARD_KEYS and not isinstance(value, str):
            raise LineError(at, f"{shown(name)} is given twice")
        seen.add(key)
        if key in SIZE_KEYS and not isinstance(value, list) and not _is_models(name, hints):
            found.state_size(number(unquoted(value), name, at), at)

    n, others = found.n or hints.n, []
    for entry in entries:
        name, value, at = entry
        key = key_of(name)
        if _is_models(name, hints):
            found.parameters[name] = value
        elif key in STARS_KEYS and not isinstance(value, list):
            found.stars = number(unquoted(value), name, at)
        elif key in _BLOCKED_KEYS:
            found.blocked += from_pairs(_listed(entry), n, hints.base, blocks_from)
        elif key in _GIVEN_KEYS and all(len(_row(v, at).cells) <= 3 for v, _ in _listed(entry)):
            found.boards.append(Placement(at, marks=from_pairs(_listed(entry), n, hints.base, 0)))
        elif key in _DIAGONAL_KEYS:
            found.diagonals = _diagonals(entry, n)
        elif key in _GRID_KEYS | _GIVEN_KEYS and _may_be_grid(value, key):
            expect = "regions" if key in _REGION_KEYS else hints.expect
            expect = "boards" if key in _BOARD_KEYS else expect
            read_value(value, at, replace(hints, expect=expect), found)
        elif key not in SIZE_KEYS or isinstance(value, list):
            others.append(entry)
    for entry in others:
        _read_other(entry, hints, found)


def _read_other(entry: Entry, hints: Hints, found: Contents) -> None:
    """A grid may be under any name. Anything else that could matter is reported."""
    name, value, line = entry
    is_list = isinstance(value, list) and bool(value)
    if key_of(name) == "numdiags":
        if value != (listed := len(found.diagonals or ())):
            raise LineError(line, f"numdiags is {shown(value)}, but {listed} diagonals are listed")
    elif is_list and all(_is_flat(item) and len(item) == 2 for item in value):
        raise LineError(line, str(unknown("list", name[:40], ["blocks", "init", "diags"])))
    elif is_list and not (found.regions or found.boards) and _is_grid(value):
        read_value(value, line, hints, found)
    elif value and not isinstance(value, str):
        found.notes.append(f"{shown(name)} on line {line} is not used")


def _flattened(mapping: dict[str, Any], line: int) -> Iterator[Entry]:
    for entry in entries_of(mapping, line):
        if isinstance(entry.value, dict):
            yield from _flattened(entry.value, entry.line)
        else:
            yield entry


def _is_models(name: str, hints: Hints) -> bool:
    """Is this a parameter of the model's own, such as `weights`?"""
    return name in hints.parameters and name not in ("n", "regions", "stars")


def _listed(entry: Entry) -> Iterator[tuple[Any, int]]:
    if not isinstance(entry.value, list):
        raise LineError(entry.line, f"{entry.key} must be a list, not {shown(entry.value)}")
    return located(entry.value, entry.line)


def _diagonals(entry: Entry, n: int | None) -> list[tuple[int, int]]:
    if n is None:
        raise LineError(entry.line, "diagonals are numbered by the board's size; give it with -n")
    for item, line in _listed(entry):
        is_pair = isinstance(item, list) and [type(part) for part in item] == [int, int]
        if not (is_pair and 0 <= item[0] <= 2 * n - 2 and item[1] in (0, 1)):
            form = f"[v, 0] or [v, 1], with v from 0 to {2 * n - 2}"
            raise LineError(line, f"{shown(item)} is not a diagonal; write {form}")
    return [(v, direction) for v, direction in entry.value]


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)


def _may_be_grid(value: Any, key: str) -> bool:
    """As against `"puzzle": "Tuesday"` or `"solutions": 1`."""
    if isinstance(value, str):
        return key in _REGION_KEYS | {"fen"} or any(sign in value for sign in "|/\n")
    return isinstance(value, list) and bool(value)


def _is_grid(value: list[Any]) -> bool:
    """Rows of one length; or more than one row's worth of cells, with some of them repeated."""
    if not _is_flat(value):
        return True
    as_rows = all(isinstance(row, str) and len(cells_of(row)) == len(value) for row in value)
    return as_rows or (len(value) > 4 and len(set(value)) ** 2 == len(value))


def _are_labels(texts: list[str]) -> bool:
    """Are these strings single cells, or does each hold a row, a square's name or a FEN?"""
    if len(characters(texts[0])) == len(texts) or len(texts) == 1:
        return False
    is_folded_grid = len(texts) > 4 and len(set(texts)) ** 2 == len(texts)
    return is_folded_grid or all(len(characters(text)) == 1 for text in texts)


def _are_boards(lists: list[list[Any]]) -> bool:
    """Is each list of strings a board of its own, rather than a row of labels?"""
    texts = [item for items in lists for item in items]
    if all(map(is_square_name, texts)):
        return len(set(texts)) ** 2 != len(texts)
    are_rows = all(isinstance(text, str) and len(text) > 1 for text in texts)
    signs = set("".join(texts)) - {" "} if are_rows else set()
    return 0 < len(signs) <= 3 and bool(signs & QUEENS or signs == {"0", "1"})


def _read_strings(lines: list[Line], hints: Hints, found: Contents) -> None:
    if all(is_square_name(text) for _, text in lines) and len(set(lines)) == len(lines):
        marks = from_pairs([(text, at) for at, text in lines], None, None)
        found.boards.append(Placement(lines[0].number, marks=marks))
    elif boards := read_notation(lines, hints):
        found.boards += boards
    elif len(lines) == 1 or not lines[-1].text:
        read_rows([line for line in lines if line.text], hints, found)
    else:
        as_written = all(len(text) == len(lines) for _, text in lines)  # a space may be a square
        split = characters if as_written else cells_of
        read_grids([[Row(at, split(text)) for at, text in lines]], hints, found)


def _row(items: Any, line: int) -> Row:
    items = items if isinstance(items, list) else [items]
    cells = (int(item) if isinstance(item, bool) else item for item in items)
    return Row(line, ["" if cell is None else str(cell) for cell in cells])
