"""Reads the values of a model's arrays and other variables, and puts them in the model's order."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import unknown
from ..language.expressions import Var
from ..language.grids import Grid, cell_name, grids_of
from ..language.model import Model, named_variables
from ..language.parts import parts_of
from ..language.variables import numbers_by_name
from ..language.variables import shown as name_or_number
from .contents import LineError, Placement, shown
from .text import Line, has_words

_CELL = re.compile(r'"(?:[^"\\]|\\.)*+"|[^\s|\[\],;*\u2502\u2503\u2551]+')
_ASSIGNMENT = re.compile(r'(.{1,2000}?) *=(?: *((?:"(?:[^"\\]|\\.)*+"|[^="])*+))')
_FRAME = re.compile(r"[-+=|:\u2500-\u257f\s]+")


def assignment_in(text: str) -> tuple[str, list[Any]] | None:
    """The name and the cells of `x = 1 2 3`. A grid's name has none, and its rows follow it."""
    if "=" not in text or _FRAME.fullmatch(text) or text.startswith('"'):
        return None
    match = _ASSIGNMENT.fullmatch(text)
    return (match[1], cells_in(match[2])) if match else None


def cells_in(text: str) -> list[Any]:
    """`1* [2] | 3` as 1, 2 and 3, without the marks that `solve` and `check` add."""
    return [] if _FRAME.fullmatch(text) else [_unquoted(cell) for cell in _CELL.findall(text)]


def typed_grids(lines: Sequence[Line], grid: Grid, model: Model) -> list[Placement]:
    """An array's cells as people type them, with no name above: a row on a line, or all on one."""
    names = set((model.variables[grid.indices[0]].names or {}).values()) if grid.indices else set()
    rows = []
    for line, text in lines:
        cells = [cell.strip("'()") for cell in cells_in(text)]
        is_title = has_words(text) or text.startswith("#") or text.endswith(":")
        has_values = not names.isdisjoint(cells[1:] or cells) or set(text) <= names
        has_values |= len(cells) > 3 and sum(not cell.isdecimal() for cell in cells) == 1
        if cells and (has_values or not is_title):
            rows.append((line, _spread(cells, grid, model)))
    if len(grid.shape) == 1 or all(len(cells) == len(grid.indices) > 1 for _, cells in rows):
        if len(rows) == len(grid.indices) and {len(cells) for _, cells in rows} == {1}:
            rows = [(rows[0][0], [cells[0] for _, cells in rows])]  # it is written downwards
        return [Placement(line, variables={grid.name: cells}) for line, cells in rows]
    width = len(rows[0][1]) if rows else 0
    for line, cells in rows:
        if len(cells) != width:
            raise LineError(line, f"this row has {len(cells)} cells, and the first has {width}")
    height = len(grid.indices) // width if width == grid.shape[-1] else len(rows)
    return [
        Placement(
            rows[top][0], variables={grid.name: [cells for _, cells in rows[top : top + height]]}
        )
        for top in range(0, len(rows), height or 1)
    ]


def values_in(placement: Placement, model: Model) -> tuple[int, ...]:
    """The values of the variables that are not the board's."""
    variables = {variable.name.strip(): variable for variable in named_variables(model)}
    found: dict[str, Any] = {}
    for name, value in placement.variables.items():
        for cell, item in _by_variable(name.strip(), value, model, placement.line):
            if cell.strip() not in variables:
                known = [part.name for part in parts_of(model)]
                raise LineError(
                    placement.line, str(unknown(f"{model.name} variable", cell[:80], known))
                )
            if found.setdefault(cell.strip(), item) != item:
                raise LineError(placement.line, f"{cell} is given twice")
    for name in variables:
        if name not in found:
            array = name.rpartition("[")[0]
            is_all_missing = array and not any(cell.startswith(f"{array}[") for cell in found)
            wanted = f"{array} = VALUES" if is_all_missing else f"{name} = VALUE"
            raise LineError(placement.line, f"{model.name} also needs a line `{wanted}`")
    return tuple(
        _number(found[name], variable, placement.line) for name, variable in variables.items()
    )


def depth_of(value: Any) -> int:
    """0 for a number, 1 for a list, 2 for a list of lists."""
    if not isinstance(value, list):
        return 0
    return 1 + depth_of(value[0]) if value else 1


def _by_variable(name: str, value: Any, model: Model, line: int) -> Iterator[tuple[str, Any]]:
    """A value for an array, or for a part of one such as `x[0]`, as a value for each cell."""
    grids = {grid.name.strip(): grid for grid in grids_of(model)}
    at: tuple[int, ...] = ()
    part = re.fullmatch(r"(.+)\[([0-9]{1,9}(?:, ?[0-9]{1,9})*)\]", name)
    if name not in grids and part and part[1].strip() in grids:
        name, at = part[1].strip(), tuple(map(int, part[2].split(",")))
    if name in grids:
        yield from _cells(grids[name], at, value, line)
    else:
        yield name, value[0] if isinstance(value, list) and len(value) == 1 else value


def _cells(grid: Grid, at: tuple[int, ...], value: Any, line: int) -> Iterator[tuple[str, Any]]:
    name, shape = cell_name(grid.name, at) if at else grid.name, grid.shape[len(at) :]
    if not shape:
        yield name, value[0] if isinstance(value, list) and len(value) == 1 else value
    elif 0 not in shape:
        if isinstance(value, str) and len(value) == shape[0]:
            value = list(value)
        items = _regrouped(value, shape) if isinstance(value, list) else [value]
        if len(items) != shape[0]:
            what = "rows" if len(shape) > 1 else "cells"
            raise LineError(
                line, f"{name} has {len(items)} {what} here, and {shape[0]} in the model"
            )
        for place, item in enumerate(items):
            yield from _cells(grid, (*at, place), item, line)


def _regrouped(items: list[Any], shape: Sequence[int]) -> list[Any]:
    """`[1, 2, 3, 4]` as `[[1, 2], [3, 4]]`, for an array of 2 by 2."""
    if len(shape) == 1 and len(items) == 1 and isinstance(items[0], list):
        return items[0]
    are_rows_of_text = len(shape) == 2 and len(items) == shape[0] and shape[1] > 1
    if depth_of(items) >= len(shape) or are_rows_of_text or not items or len(items) % shape[0]:
        return items
    step = len(items) // shape[0]
    return [items[start : start + step] for start in range(0, len(items), step)]


def _number(value: Any, variable: Var, line: int) -> int:
    numbers = numbers_by_name(variable)
    if numbers and str(value) in numbers:
        return numbers[str(value)]
    if numbers:
        raise LineError(line, f"{variable.name}: {unknown('value', str(value)[:40], numbers)}")
    if isinstance(value, int) or re.fullmatch(r"-?[0-9]{1,100}(\.0)?", str(value)):
        return int(value) if isinstance(value, int) else int(str(value).removesuffix(".0"))
    raise LineError(line, f"{variable.name} is {shown(value)}, not a whole number")


def _spread(cells: list[str], grid: Grid, model: Model) -> list[str]:
    """`534 678 912` is nine cells, if no value of the array takes two characters."""
    if not grid.indices:
        return cells
    variable = model.variables[grid.indices[0]]
    values = variable.names or (variable.domain[0], variable.domain[-1])
    are_short = all(len(str(name_or_number(variable, value))) == 1 for value in values)
    return list("".join(cells)) if are_short and len(cells) < grid.shape[-1] else cells


def _unquoted(cell: str) -> str:
    try:
        return str(json.loads(cell)) if cell.startswith('"') else cell
    except ValueError:
        return cell
