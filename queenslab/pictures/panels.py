"""A panel is some marks in a frame. A ready picture makes its panel only when it is drawn."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from ..errors import InputError
from ..language.drawable import Drawable
from .attributes import Linear, SoFar, Table, bounds
from .marks import ALIGNED, Mark

_MARGIN = 6
_LONGEST_LABEL = 14  # characters


@dataclass(frozen=True)
class Occasion:
    """What a picture is drawn for. A time axis, for one, ends where the tasks that are seen do."""

    is_search: bool  # will some variables be unassigned?
    seen: Mapping[int, Collection[int]] = field(default_factory=dict)  # their assigned values


class Panel(NamedTuple):
    marks: list[Mark]
    left: float
    top: float
    width: float
    height: float


class Picture(Drawable):
    """A ready picture. It holds its data, so a model that is never drawn pays almost nothing."""

    def panel(self, occasion: Occasion) -> Panel:
        raise NotImplementedError


class TooLarge(InputError):
    """A picture past its limit. The values are then shown in a table."""


def require_at_most(most: int, count: int, things: str) -> None:
    if count > most:
        raise TooLarge(f"a picture has a limit of {most:,} {things}, and this has {count:,}")


def framed(marks: Iterable[Mark], occasion: Occasion, right: float | None = None) -> Panel:
    """The marks in a frame that holds them wherever they go, but cuts off what passes `right`."""
    marks = list(marks)
    seen = {} if occasion.is_search else occasion.seen
    shown = ("always", "assigned", "unassigned", "in focus")[: 4 if occasion.is_search else 2]
    marks = [mark for mark in marks if mark.shown in shown]
    corners = [corner for mark in marks for corner in _corners(mark, seen)] or [(0, 0)]
    xs, ys = zip(*corners, strict=True)
    left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
    right = max(xs) + _MARGIN if right is None else right
    return Panel(marks, left, top, right - left, max(ys) + _MARGIN - top)


def width_of(words: str, size: float) -> float:
    """An estimate, on the wide side, since the font is the viewer's."""
    return size * sum(1 if east_asian_width(letter) in "WF" else 0.62 for letter in words)


def shortened(label: object) -> str:
    words = str(label)
    return words if len(words) <= _LONGEST_LABEL else words[: _LONGEST_LABEL - 1] + "…"


def _corners(mark: Mark, seen: Mapping[int, Collection[int]]) -> Iterator[tuple[float, float]]:
    xs, ys, *more = (bounds(attribute, seen) for attribute in mark.place)
    if mark.shape == "line":
        yield from zip(*more, strict=True)
        before, after = (0.0, 0.0), (0.0, 0.0)
    elif mark.shape == "box":
        (narrowest, widest), (lowest, highest) = more
        before, after = (max(-narrowest, 0), max(-lowest, 0)), (max(widest, 0), max(highest, 0))
    elif mark.shape == "disc":
        before = after = (more[0][1], more[0][1])
    else:
        width = sum(_widest(word, seen, mark.size) for word in mark.words)
        share = ALIGNED.index(mark.align) / 2
        before, after = (share * width, mark.size / 2), ((1 - share) * width, mark.size / 2)
    yield xs[0] - before[0], ys[0] - before[1]
    yield xs[1] + after[0], ys[1] + after[1]


def _widest(word: Any, seen: Mapping[int, Collection[int]], size: float) -> float:
    if isinstance(word, Table):
        return max(width_of(entry, size) for entry in set(word.entries.values()))
    if isinstance(word, Linear | SoFar):
        return max(width_of(str(number), size) for number in bounds(word, seen))
    return width_of(word, size)
