"""Writes a model's arrays and other variables as text: a grid as a grid, and a name as a name."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from typing import Any

from ..language.expressions import Var
from ..language.grids import Grid, cell_name, grids_of, nested
from ..language.model import Model
from ..language.parts import parts_of
from ..language.variables import name_or_number
from .boxes import box_numbers

CLUE = "*"
_PLAIN_NAME = re.compile(r'[^\s|"=\[\]*,;:+-][^\s|"=\[\]*,;:+]*')  # any other is put in quotes


@dataclass(frozen=True)
class Layer:
    """A flat part of an array: its name, and the indices of its variables, row by row."""

    name: str
    rows: list[range]
    boxes: list[list[int]] | None = None


def layers_of(model: Model, grid: Grid) -> Iterator[Layer]:
    """A list or a grid is one layer. A deeper array has `x[0]`, `x[1]` and so on."""
    *depth, height, width = grid.shape if len(grid.shape) > 1 else (1, *grid.shape)
    boxes = box_numbers(model, grid) if len(grid.shape) == 2 and grid.indices else None
    for number, at in enumerate(product(*map(range, depth))):
        cells = grid.indices[number * height * width :]
        rows = [cells[row * width : (row + 1) * width] for row in range(height)]
        name = cell_name(grid.name, at) if at else grid.name
        yield Layer(name, rows, nested(boxes, grid.shape) if boxes else None)


def draw_parts(
    model: Model, values: Sequence[int], marked: Collection[int] = (), colour: bool = False
) -> list[str]:
    """The lines of text. The cells whose variables are `marked` are put in brackets."""
    cells = _Cells(model, values, set(marked), colour)
    lines: list[str] = []
    for are_lists, group in groupby(parts_of(model), key=_is_list):
        parts: list[Any] = list(group)
        if are_lists:
            lines += _lists(parts, cells)
            continue
        for part in parts:
            if not isinstance(part, Grid):
                lines.append(f"{part.name} = {cells.text(part.index)}")
                continue
            for layer in layers_of(model, part):
                lines += [f"{layer.name} =", *_rows(layer, cells)]
    return lines


class _Cells:
    def __init__(self, model: Model, values: Sequence[int], marked: set[int], colour: bool) -> None:
        self._model, self._values, self._marked, self._colour = model, values, marked, colour
        self._clues = {index for grid in grids_of(model) for index in grid.clues}

    def text(self, index: int) -> str:
        value = name_or_number(self._model.variables[index], self._values[index])
        if not isinstance(value, str) or (_PLAIN_NAME.fullmatch(value) and value.isprintable()):
            return str(value)
        return json.dumps(value, ensure_ascii=not value.isprintable())

    def aligned(self, rows: Sequence[Sequence[int]], widths: Sequence[int]) -> list[list[str]]:
        """Each cell, padded to its column's width, with room for the marks that any cell has."""
        indices = {index for row in rows for index in row}
        has_clues = not self._colour and not self._clues.isdisjoint(indices)
        has_marks = not self._marked.isdisjoint(indices)

        def cell(index: int, width: int) -> str:
            text, is_clue = self.text(index), index in self._clues
            padding = " " * (width - len(text))
            if is_clue and self._colour:
                text = f"\x1b[1;34m{text}\x1b[0m"
            if has_marks:
                text = f"[{text}]" if index in self._marked else f" {text} "
            if has_clues:  # the star goes right after the value, or after its bracket
                text = (text.rstrip() + CLUE * is_clue).ljust(len(text) + 1)
            return text + padding if self._model.variables[index].names else padding + text

        return [list(map(cell, row, widths)) for row in rows]


def _is_list(part: Var | Grid) -> bool:
    return isinstance(part, Grid) and len(part.shape) == 1


def _lists(grids: Sequence[Grid], cells: _Cells) -> list[str]:
    """Lists that follow one another are lined up, in columns."""
    rows = [grid.indices for grid in grids]
    widths = [
        max(len(cells.text(row[col])) for row in rows if col < len(row))
        for col in range(max(map(len, rows)))
    ]
    margin = max(len(grid.name) for grid in grids)
    return [
        f"{grid.name:<{margin}} = {' '.join(row)}".rstrip()
        for grid, row in zip(grids, cells.aligned(rows, widths), strict=True)
    ]


def _rows(layer: Layer, cells: _Cells) -> Iterator[str]:
    if not (layer.rows and layer.rows[0]):
        return
    width = max(len(cells.text(index)) for row in layer.rows for index in row)
    down, across = _cuts(layer.boxes)
    rows = cells.aligned(layer.rows, [width] * len(layer.rows[0]))
    dashes = ["-" * len(re.sub(r"\x1b\[[0-9;]*m", "", cell)) for cell in rows[0]]
    rule = "-".join(f"+-{cell}" if c in across else cell for c, cell in enumerate(dashes))
    for r, row in enumerate(rows):
        if r in down:
            yield f"  {rule}"
        line = " ".join(f"| {cell}" if c in across else cell for c, cell in enumerate(row))
        yield f"  {line}".rstrip()


def _cuts(boxes: list[list[int]] | None) -> tuple[set[int], set[int]]:
    """The rows and the columns that have a line before them: {3, 6} and {3, 6} in a Sudoku."""

    def cuts(lines: Sequence[Sequence[int]]) -> set[int]:
        return {at for at in range(1, len(lines)) if set(lines[at]).isdisjoint(lines[at - 1])}

    return (cuts(boxes), cuts(list(zip(*boxes, strict=True)))) if boxes else (set(), set())
