"""Draws some of an array's cells, with the indices that the sentences call them by."""

from collections.abc import Collection, Iterator, Mapping
from itertools import product

from ..language.grids import Grid
from ..language.pieces import EMPTY_SIGN


def draw_cells(grid: Grid, texts: Mapping[int, str], marked: Collection[int]) -> str:
    """`texts` is by variable, and those `marked` are put in brackets. Other cells get a dot."""
    *outer, cols = grid.shape
    width = max(len(str(cols - 1)), *(len(texts.get(x, EMPTY_SIGN)) for x in grid.indices))

    def cell(x: int) -> str:
        text = texts.get(x, EMPTY_SIGN)
        return (f"[{text}]" if x in marked else f" {text} ").rjust(width + 2)

    def rows() -> Iterator[tuple[str, str]]:
        yield grid.name, "".join(f" {col:>{width}} " for col in range(cols))
        for number, place in enumerate(product(*map(range, outer))):
            row = grid.indices[number * cols : (number + 1) * cols]
            yield ", ".join(map(str, place)), "".join(map(cell, row))

    margin = max(len(label) for label, _ in rows())
    header, *body = [f"{label:>{margin}} |{cells}" for label, cells in rows()]
    rule = f"{'-' * (margin + 1)}+{'-' * (cols * (width + 2))}"
    return "\n".join(line.rstrip() for line in [header, rule, *body])
