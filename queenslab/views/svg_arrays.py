"""Draws a model's arrays as SVG."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from ..language.grids import Grid, grids_of
from ..language.model import Model
from ..language.variables import name_or_number
from ..pictures.colours import NAMED
from .arrays import Layer, layers_of
from .text import one_line

CELL = 32
LETTER = 9  # the width that a character is given
_LONGEST_ROW = 20  # a longer list is wrapped
_PAINTED = {"#": "#1d2733", "\u2588": "#1d2733", ".": "#fff"}  # these are drawn, not written


class Panel(NamedTuple):
    """A part of a picture, and the room that it takes."""

    width: int
    height: int
    svg: str


@dataclass(frozen=True)
class ArrayPicture:
    """What is the same in every solution's picture of an array."""

    model: Model
    grid: Grid
    layers: list[Layer]
    margin: int  # for its name, on the left
    cell_width: int

    def panels(
        self, values: Mapping[int, int], marked: Collection[int], colour: str
    ) -> Iterator[Panel]:
        """A cell with no value is empty. Those that are `marked` get an outline in `colour`."""
        for layer in self.layers:
            rows = layer.rows
            if len(self.grid.shape) == 1:
                starts = range(0, len(rows[0]), _LONGEST_ROW)
                rows = [rows[0][start : start + _LONGEST_ROW] for start in starts]
            parts = [text(self.margin - 8, 21, layer.name, 'font-size="14" text-anchor="end"')]
            outlines = []
            for r, row in enumerate(rows):
                for c, index in enumerate(row):
                    corner = self.margin + c * self.cell_width, r * CELL
                    parts += self._cell(corner, index, values.get(index))
                    if index in marked:
                        outlines.append(outline(*corner, self.cell_width, colour))
            if layer.boxes:
                path = borders(layer.boxes, self.margin, self.cell_width)
                stroke = 'stroke="#333" stroke-width="2" stroke-linecap="square"'
                parts.append(f'<path d="{path}" fill="none" {stroke}/>')
            width = self.margin + self.cell_width * max(map(len, rows), default=0)
            yield Panel(width, CELL * max(1, len(rows)) + 6, "".join(parts + outlines))

    def _cell(self, corner: tuple[int, int], index: int, value: int | None) -> Iterator[str]:
        (x, y), variable = corner, self.model.variables[index]
        label = "" if value is None else str(name_or_number(variable, value))
        is_clue = index in self.grid.clues
        fill = f'fill="{_PAINTED.get(label, "#dfe6ee" if is_clue else "#fff")}"'
        if label.lower() in NAMED:
            fill = f'fill="{label.lower()}" fill-opacity=".35"'
        size = f'width="{self.cell_width}" height="{CELL}"'
        yield f'<rect x="{x}" y="{y}" {size} {fill} stroke="#98a4b2"/>'
        if label not in _PAINTED:
            style = ""
            if self.grid.clues:  # then the clues are bold, and what was found is blue
                style = 'font-weight="bold"' if is_clue else 'fill="#1560bd"'
            middle = x + self.cell_width // 2
            yield text(middle, y + 21, label, f'font-size="15" text-anchor="middle" {style}')


def pictures_of(model: Model, seen: Mapping[int, Collection[int]]) -> dict[str, ArrayPicture]:
    """All lists get cells of one width, so that they line up in columns."""
    grids = grids_of(model)
    layers = {grid.name: list(layers_of(model, grid)) for grid in grids}
    longest = max((len(layer.name) for each in layers.values() for layer in each), default=0)

    def width(grid: Grid) -> int:
        held = {value for index in grid.indices for value in seen.get(index, ())}
        labels = (str(name_or_number(model.variables[grid.indices[0]], value)) for value in held)
        return max(CELL, LETTER * max(map(len, labels), default=0) + 12)

    of_lists = max((width(grid) for grid in grids if len(grid.shape) == 1), default=CELL)
    return {
        grid.name: ArrayPicture(
            model,
            grid,
            layers[grid.name],
            LETTER * longest + 8,
            of_lists if len(grid.shape) == 1 else width(grid),
        )
        for grid in grids
    }


def borders(numbers: Sequence[Sequence[int]], left: int = 0, wide: int = CELL) -> str:
    """A path round a grid, and between each two cells whose numbers differ."""
    path = f"M{left} 0h{wide * len(numbers[0])}v{CELL * len(numbers)}H{left}z"
    for r, row in enumerate(numbers):
        for c, number in enumerate(row):
            corner = f"M{left + c * wide} {r * CELL}"
            if c > 0 and number != row[c - 1]:
                path += f"{corner}v{CELL}"
            if r > 0 and number != numbers[r - 1][c]:
                path += f"{corner}h{wide}"
    return path


def outline(x: int, y: int, width: int, colour: str) -> str:
    place = f'x="{x + 1.5}" y="{y + 1.5}" width="{width - 3}" height="{CELL - 3}"'
    return f'<rect {place} fill="none" stroke="{colour}" stroke-width="3"/>'


def text(x: int, y: int, words: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{clean(words)}</text>' if words else ""


def clean(words: str) -> str:
    """XML cannot hold control characters even when they are escaped."""
    return escape(one_line(words))
