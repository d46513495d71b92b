"""A grid: which of a model's variables make up one of its arrays, for drawing and reading."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from ..errors import mistake
from .expressions import as_integer, is_bool

if TYPE_CHECKING:
    from .model import Model

Cell = tuple[int, ...]
"""A place in an array, such as `(row, col)`."""


@dataclass(frozen=True)
class Grid:
    name: str
    shape: tuple[int, ...]
    indices: range  # of its variables, in reading order
    clues: Mapping[int, int]  # the given value of some of those variables

    def cells(self) -> Iterator[tuple[Cell, int]]:
        """Each cell with its variable's index, in reading order."""
        return zip(product(*map(range, self.shape)), self.indices, strict=True)


def grids_of(model: "Model") -> tuple[Grid, ...]:
    return model._grids


def cell_name(array: str, cell: Cell) -> str:
    return f"{array}[{', '.join(map(str, cell))}]"


def nested(cells: Sequence[Any], shape: Sequence[int]) -> list[Any]:
    """Cells in reading order, as nested lists."""
    if len(shape) == 1:
        return list(cells)
    step = prod(shape[1:])
    return [nested(cells[i * step : (i + 1) * step], shape[1:]) for i in range(shape[0])]


def shape_of(shape: Any) -> tuple[int, ...]:
    sides = tuple(shape) if isinstance(shape, tuple | list) else (shape,)
    whole = all(hasattr(side, "__index__") and not is_bool(side) for side in sides)
    if not (sides and whole and min(sides) >= 0):
        raise mistake(f"a shape is a number or a tuple of numbers, such as (9, 9), not {shape!r}")
    return tuple(map(int, sides))


def numbered_clues(
    array: str,
    given: Any,
    shape: Sequence[int],
    domain: Sequence[int],
    names: Mapping[int, str] | None,
) -> dict[Cell, int]:
    """The value of each given cell, as solvers see it."""
    numbers = {name: number for number, name in (names or {}).items()}
    clues = {}
    for cell, clue in _clues_in(given, shape):
        is_integer = hasattr(clue, "__index__") or is_bool(clue)
        value = numbers.get(clue) if isinstance(clue, str) else None
        if is_integer and not names:
            value = as_integer(clue)
        if value is None or value not in domain:
            raise mistake(
                f"the clue {clue!r} for {cell_name(array, cell)} is not one of its values; "
                "an open cell is None"
            )
        clues[cell] = value
    return clues


def _clues_in(given: Any, shape: Sequence[int], at: Cell = ()) -> Iterator[tuple[Cell, Any]]:
    """Each cell of the nested lists `given` that is not None, with its value."""
    if not shape:
        if given is not None:
            yield at, given
        return
    part = cell_name("given", at) if at else "given"
    if isinstance(given, Mapping | set) or not isinstance(given, Iterable):
        raise mistake(f"{part} must be a list of {shape[0]}, not {type(given).__name__}")
    items = list(given)
    if len(items) != shape[0]:
        raise mistake(f"{part} has length {len(items)}, and the array needs {shape[0]}")
    for place, item in enumerate(items):
        yield from _clues_in(item, shape[1:], (*at, place))
