"""From a mark to the shapes that are drawn: assigned is solid, possible faint, ruled out gone.

The replay's page does the same at each step, in picture-shapes.js. A test holds the two together.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from .attributes import Linear, Lookup, SoFar, Table
from .marks import Mark

MOST_COPIES = 10_000  # a mark that could be in more places is not drawn yet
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
    left = {
        index: _worth_drawing(mark, index, [assigned[index]] if index in assigned else x.domain)
        for index, x in mark.variables.items()
    }
    if prod(len(values[: MOST_COPIES + 1]) for values in left.values()) > MOST_COPIES:
        return []
    choices = (dict(zip(left, values, strict=True)) for values in product(*left.values()))
    copies = _agreeing([_shape(mark, choice, assigned) for choice in choices])
    if is_solid or not copies:
        return copies
    if mark.shape == "box" and len(copies) > 1:  # all that it might cover, and one to show its size
        return [_covering(copies)._replace(opacity=FAINT / 2), copies[0]._replace(opacity=FAINT)]
    return [copy._replace(opacity=min(FAINT, 1 / len(copies))) for copy in copies]


def _worth_drawing(mark: Mark, index: int, values: Sequence[int]) -> Sequence[int]:
    if isinstance(mark.when, Table) and mark.when.variable.index == index:
        values = [value for value in values if mark.when.at(value)]
    looks = [a for a in mark.attributes if isinstance(a, Lookup) and a is not mark.when]
    slides = all(isinstance(a, Linear) for a in looks if a.variable.index == index)
    return [values[0], values[-1]] if values and slides and mark.shape == "box" else values


def _shape(mark: Mark, choice: Mapping[int, int], assigned: Mapping[int, int]) -> Shape:
    def value(attribute: Any) -> Any:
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
    places = [box.place for box in boxes]
    xs = [x + side for x, _, width, _ in places for side in (0, width)]
    ys = [y + side for _, y, _, height in places for side in (0, height)]
    return boxes[0]._replace(place=(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
