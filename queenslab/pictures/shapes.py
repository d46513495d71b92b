"""From a mark to the shapes that are drawn: assigned is solid, possible faint, ruled out gone.

The replay's page does the same at each step, in picture-shapes.js. A test holds the two together.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from ..language.expressions import Var
from ..words import runs_of
from .attributes import Lookup, SoFar, Table
from .marks import Mark

MOST_COPIES = 100  # a mark that could be in more places is not drawn yet
MOST_TRIED = 10_000  # nor is one with more combinations of values
FAINT = 0.45


class Shape(NamedTuple):
    mark: Mark
    place: tuple[float, ...]
    colour: str | None
    fill: str | None
    words: str
    opacity: float = 1


def shapes_of(mark: Mark, assigned: Mapping[int, int]) -> list[Shape]:
    """A variable that is not `assigned` may have any value of its domain."""
    is_solid = all(index in assigned for index in mark.variables)
    if not mark.when or mark.shown not in ("always", "assigned" if is_solid else "unassigned"):
        return []

    def copies(options: Iterable[Sequence[int]]) -> list[Shape]:
        choices = (dict(zip(mark.variables, values, strict=True)) for values in product(*options))
        return [_shape(mark, choice, assigned) for choice in choices]

    left = [_left(mark, variable, assigned) for variable in mark.variables.values()]
    if is_solid:
        return copies(left)
    sliding = {index for index in mark.variables if _slides(mark, index)}
    spans = [
        _runs(values) if index in sliding else [(value,) for value in values[: MOST_TRIED + 1]]
        for index, values in zip(mark.variables, left, strict=True)
    ]
    if prod(map(len, spans)) > MOST_TRIED:
        return []
    possible = _agreeing([_covering(copies(ends)) for ends in product(*spans)])
    if not 0 < len(possible) <= MOST_COPIES:
        return []
    if sliding:  # all that it might cover, and then one to show its size
        first = copies(values[:1] for values in left)[0]._replace(opacity=FAINT)
        return [*(window._replace(opacity=FAINT / 2) for window in possible), first]
    return [shape._replace(opacity=min(FAINT, 1 / len(possible))) for shape in possible]


def _left(mark: Mark, variable: Var, assigned: Mapping[int, int]) -> Sequence[int]:
    values = [assigned[variable.index]] if variable.index in assigned else variable.domain
    is_condition = isinstance(mark.when, Table) and mark.when.variable.index == variable.index
    return list(filter(mark.when.at, values)) if is_condition else values


def _slides(mark: Mark, variable: int) -> bool:
    """Is it a box that moves in step with the variable, as a task does along a time axis?"""
    tables = (each for each in mark.attributes if isinstance(each, Table))
    return mark.shape == "box" and all(table.variable.index != variable for table in tables)


def _runs(values: Sequence[int]) -> list[tuple[int, ...]]:
    """The first and the last of each run of neighbouring values."""
    if isinstance(values, range):  # which may be too long to go through
        return [(values[0], values[-1])]
    return [(run[0], run[-1]) for run in runs_of(values)]


def _shape(mark: Mark, choice: Mapping[int, int], assigned: Mapping[int, int]) -> Shape:
    def value(attribute: Any) -> Any:
        if isinstance(attribute, Table) and attribute.is_least:
            return min(attribute.entries.values())
        if isinstance(attribute, Lookup):
            return attribute.at(choice[attribute.variable.index])
        return attribute.of(assigned) if isinstance(attribute, SoFar) else attribute

    words = "".join(str(value(word)) for word in mark.words)
    return Shape(mark, tuple(map(value, mark.place)), value(mark.colour), value(mark.fill), words)


def _agreeing(shapes: Sequence[Shape]) -> list[Shape]:
    """One shape for each place. If it might be red there or might be blue, it is not drawn."""
    by_place: dict[tuple[float, ...], set[Shape]] = {}
    for shape in shapes:
        by_place.setdefault(shape.place, set()).add(shape)
    return [alike.pop() for alike in by_place.values() if len(alike) == 1]


def _covering(boxes: Sequence[Shape]) -> Shape:
    """The least box that holds them all. One shape alone need not be a box."""
    if len(boxes) == 1:
        return boxes[0]
    places = [box.place for box in boxes]
    xs = [x + side for x, _, width, _ in places for side in (0, width)]
    ys = [y + side for _, y, _, height in places for side in (0, height)]
    return boxes[0]._replace(place=(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
