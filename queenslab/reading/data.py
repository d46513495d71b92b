"""Reads nested lists, and named values such as `n`, `blocks` and `regions`."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from ..errors import unknown
from .boards import in_value, is_flat, read_boards, rows_of
from .brackets import Entry, entries_of, located
from .cells import Row, cells_of, characters, row_of
from .contents import Contents, Hints, LineError, Placement, number, shown, unquoted
from .headers import SIZE_KEYS, STARS_KEYS, key_of
from .notation import from_pairs, is_fen, is_square_name
from .plain import read_plain
from .regions import has_its_regions, regions_in, take_regions
from .solve_json import is_solve_json, read_solve_json
from .text import Line, lines_of

_BLOCKED_KEYS = {"blocks", "blocked", "block"}
_GIVEN_KEYS = {"init", "given", "givens"}
_DIAGONAL_KEYS = {"diags", "diagonals"}
_REGION_KEYS = {"regions", "sectors", "colorregions"}
_ANSWER_KEYS = {"solution", "solutions"}
_BOARD_KEYS = _ANSWER_KEYS | {"q", "queens", "columns", "boards", "fen"}
_PUZZLE_KEYS = _REGION_KEYS | {"board", "grid", "puzzle"}
_GRID_KEYS = _PUZZLE_KEYS | _BOARD_KEYS
_RULES_KEYS = {"model", "variant", "rules"}


def read_value(value: Any, line: int, hints: Hints, found: Contents) -> None:
    """Add to `found` the grid, the board or the many boards that `value` stands for."""
    if isinstance(value, dict) and not (value and all(map(str.isdecimal, value))):
        if is_solve_json(value):
            read_solve_json(value, line, found)
        elif hints.answers and value.keys() - SIZE_KEYS and {*map(type, value.values())} == {int}:
            found.boards.append(Placement(line, variables=dict(value)))
        else:
            read_entries(value, line, hints, found, is_json=True)
    elif isinstance(value, str) and value.strip():
        read_plain([Line(line + at - 1, text) for at, text in lines_of(value)], hints, found)
    elif not isinstance(value, list | dict) or not value:
        raise LineError(line, f"{shown(value)} is not a board or a puzzle")
    elif grid := _regions(value, line, hints):
        take_regions(grid, hints, found)
        if not is_flat(value) and len(value) > len(grid):
            read_value(value[len(grid) :], line, replace(hints, regions=found.regions), found)
    elif isinstance(value, list) and any(_is_puzzle(item, hints) for item in value):
        _read_each(list(located(value, line)), hints, found)
    else:
        hints = replace(hints, n=found.n or hints.n)
        found.boards += read_boards(in_value(value, line, hints), hints)


def read_entries(
    mapping: dict[str, Any], line: int, hints: Hints, found: Contents, is_json: bool
) -> None:
    entries = list(_flattened(mapping, line, hints, found))
    seen: set[str] = set()
    for name, value, at in entries:  # first what the squares are checked against
        key = key_of(name)
        if key in seen and key not in _BOARD_KEYS and not isinstance(value, str):
            raise LineError(at, f"{shown(name)} is given twice")
        seen.add(key)
        if key in SIZE_KEYS and not isinstance(value, list) and not _is_parameter(name, hints):
            found.state_size(number(unquoted(value), name, at), at)
        if key == "base" and value in (0, 1) and not _is_parameter(name, hints):
            hints = replace(hints, base=value if hints.base is None else hints.base)

    has_puzzle = bool(seen & (_PUZZLE_KEYS | _BLOCKED_KEYS))
    others = []
    for entry in entries:
        if has_puzzle and key_of(entry.key) in _ANSWER_KEYS and not hints.answers:
            found.notes.append(f"{shown(entry.key)} on line {entry.line} is left to `check`")
        elif not _read_entry(entry, hints, found, is_json):
            others.append(entry)
    for entry in others:
        _read_other(entry, hints, found, is_json)


def _read_entry(entry: Entry, hints: Hints, found: Contents, is_json: bool) -> bool:
    """Read a value whose name is known, and say whether it was."""
    name, value, line = entry
    key, n = key_of(name), found.n or hints.n
    if _is_parameter(name, hints):
        found.parameters[name] = value
    elif key in STARS_KEYS and not isinstance(value, list):
        found.stars = number(unquoted(value), name, line)
    elif key in _BLOCKED_KEYS:
        found.blocked += from_pairs(_listed(entry), n, hints.base, custom=0 if is_json else 1)
    elif key in _GIVEN_KEYS and all(_is_short(item) for item, _ in _listed(entry)):
        found.boards.append(Placement(line, marks=from_pairs(_listed(entry), n, hints.base, 0)))
    elif key in _DIAGONAL_KEYS:
        found.diagonals = _diagonals(entry, n)
    elif key in _GRID_KEYS | _GIVEN_KEYS and _may_be_grid(value, key):
        if key in _REGION_KEYS | _BOARD_KEYS:
            hints = replace(hints, expect="regions" if key in _REGION_KEYS else "boards")
        read_value(value, line, hints, found)
    else:
        is_size = key in SIZE_KEYS and not isinstance(value, list)
        return is_size or (key == "base" and value in (0, 1))
    return True


def _read_other(entry: Entry, hints: Hints, found: Contents, is_json: bool) -> None:
    """A grid may be under any name. Whatever else could be part of the puzzle is refused."""
    name, value, line = entry
    is_list = isinstance(value, list) and bool(value)
    is_grid = is_list and _is_grid(value)
    are_pairs = is_list and all(is_flat(item) and len(item) == 2 for item in value)
    are_words = is_list and all(isinstance(v, str) and not is_square_name(v) for v in value)
    is_misspelt = get_close_matches(name[:40], set(hints.parameters) - {"regions"}, cutoff=0.8)
    if key_of(name) == "numdiags" and found.diagonals is not None:
        if value != (listed := len(found.diagonals)):
            raise LineError(line, f"numdiags is {shown(value)}, but {listed} diagonals are listed")
    elif is_grid and not (are_pairs or is_misspelt or found.regions or found.boards):
        read_value(value, line, hints, found)
    elif is_grid or (is_list and not are_words) or not (is_json or hints.answers):
        names = [*hints.parameters, "blocks", "init", "diags", "regions"]
        problem = unknown("name", name[:40], dict.fromkeys(names))
        raise LineError(line, f"{problem} (--set ignore={name[:40]} leaves it out)")
    elif value and (not isinstance(value, str) or key_of(name) in _RULES_KEYS):
        found.notes.append(f"{shown(name)} on line {line} is not used")


def _read_each(items: list[tuple[Any, int]], hints: Hints, found: Contents) -> None:
    """The items of a list that has puzzles. Each may be followed by its board."""
    starts = [
        at
        for at, (item, _) in enumerate(items)
        if _is_puzzle(item, hints) and (not hints.answers or _has_regions(item, hints))
    ]
    if len(starts) > 1:
        chosen = found.choose([items[at][1] for at in starts], hints)
        ends = [*starts[1:], len(items)]
        items = items[starts[chosen] : ends[chosen]]
    for item, line in items:
        read_value(item, line, hints, found)


def _flattened(
    mapping: dict[str, Any], line: int, hints: Hints, found: Contents
) -> Iterator[Entry]:
    """The entries of nested objects, as one list. Of several puzzles, one is picked."""
    entries = [entry for entry in entries_of(mapping, line) if entry.key not in hints.ignore]
    puzzles = [entry for entry in entries if _holds_a_puzzle(entry, hints)]
    if len(puzzles) > 1 and not any(key_of(entry.key) in _GRID_KEYS for entry in puzzles):
        del puzzles[found.choose([entry.line for entry in puzzles], hints)]
        entries = [entry for entry in entries if not any(entry is other for other in puzzles)]
    for entry in entries:
        is_board = isinstance(entry.value, dict) and key_of(entry.key) in _BOARD_KEYS
        if isinstance(entry.value, dict) and not (is_board or _is_parameter(entry.key, hints)):
            yield from _flattened(entry.value, entry.line, hints, found)
        else:
            yield entry


def _regions(value: Any, line: int, hints: Hints) -> list[Row] | None:
    """The grid of labels that a list is, or starts with."""
    if not isinstance(value, list) or not value:
        return None
    if is_flat(value) and (not all(isinstance(v, str) for v in value) or _are_labels(value)):
        rows = [row_of(value, line)]
    elif (is_flat(value) and not _are_written_boards(value)) or (
        all(item and is_flat(item) for item in value) and not _are_grids(value, hints)
    ):
        rows = rows_of(value, line)
    else:
        return None
    return regions_in(rows, hints) if rows[0].cells else None


def _are_written_boards(texts: list[str]) -> bool:
    """Is each string a square's name or a whole board, rather than a row?"""
    return all(is_square_name(text) or "\n" in text or is_fen(text, Hints()) for text in texts)


def _are_grids(lists: list[list[Any]], hints: Hints) -> bool:
    """Is each list of strings a board or a puzzle of its own, rather than a row of labels?"""
    if isinstance(lists[0][0], str) and len(lists[0][0]) > 2 and _has_regions(lists[0], hints):
        return True
    texts = [item for items in lists for item in items]
    if all(map(is_square_name, texts)):
        return len(set(texts)) ** 2 != len(texts)
    are_rows = all(isinstance(text, str) and len(text) > 1 for text in texts)
    return are_rows and len(set("".join(texts)) - {" "}) <= 3 and len(texts[0]) >= len(lists[0])


def _are_labels(texts: list[str]) -> bool:
    """Are these strings single cells, or does each hold a row?"""
    if len(characters(texts[0])) == len(texts) or len(texts) == 1:
        return False
    is_folded_grid = len(texts) > 4 and len(set(texts)) ** 2 == len(texts)
    return is_folded_grid or all(len(characters(text)) == 1 for text in texts)


def _is_puzzle(item: Any, hints: Hints) -> bool:
    """Is this item of a list more than a board, or a part of one?"""
    if isinstance(item, dict):
        return not (all(map(str.isdecimal, item)) or ("row" in item and len(item) == 2))
    return _has_regions(item, hints)


def _has_regions(value: Any, hints: Hints) -> bool:
    if isinstance(value, dict):
        return not is_solve_json(value) and any(
            _has_regions(item, hints) for item in value.values()
        )
    if not isinstance(value, list) or len(value) < 3 or not _is_grid(value):
        return False
    try:
        grid = _regions(value, 0, hints)
    except LineError:
        return False
    return grid is not None and has_its_regions(grid)


def _holds_a_puzzle(entry: Entry, hints: Hints) -> bool:
    """Is this an entry such as `"easy": ["AAB", ...]` or `"easy": {"n": 4}`?"""
    name, value, _ = entry
    has_size = isinstance(value, dict) and not is_solve_json(value) and "n" in value
    return not _is_parameter(name, hints) and (has_size or _has_regions(value, hints))


def _is_parameter(name: str, hints: Hints) -> bool:
    """Is this a parameter of the model's own, such as `weights`?"""
    return name in hints.parameters and name not in ("n", "regions", "stars")


def _is_short(item: Any) -> bool:
    """Is this a square, rather than a row of a board?"""
    return not isinstance(item, list) or len(item) <= 3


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


def _may_be_grid(value: Any, key: str) -> bool:
    """Could this be a grid? The values in `"puzzle": "Tuesday"` and `"solutions": 1` are not."""
    if isinstance(value, str):
        return key in _REGION_KEYS | {"fen"} or any(sign in value for sign in "|/\n")
    return isinstance(value, list | dict) and bool(value)


def _is_grid(value: list[Any]) -> bool:
    """Rows of one length; or more than one row's worth of cells, with some of them repeated."""
    if not is_flat(value):
        return True
    as_rows = all(isinstance(row, str) and len(cells_of(row)) == len(value) for row in value)
    return as_rows or (len(value) > 4 and len(set(value)) ** 2 == len(value))
