"""Round numbers along an axis."""

from collections.abc import Iterator
from itertools import count

from .colours import QUIET
from .marks import Mark, line, text
from .panels import width_of

GRIDLINE = "#d9dfe7"


def ticks(first: int, last: int, scale: float) -> range:
    """Multiples of 1, 2, 5, 10, 20 and so on, far enough apart to label at `scale` pixels each."""
    room = 14 + max(width_of(str(end), 12) for end in (first, last))
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * scale >= room)
    return range(first + -first % step, last + 1, step)


def axis_across(first: int, last: int, scale: float, top: float, bottom: float) -> Iterator[Mark]:
    """An upright line for each tick, with its number below. `first` is at x = 0."""
    for tick in ticks(first, last, scale):
        x = (tick - first) * scale
        yield line(x, top, x, bottom + 3, colour=GRIDLINE, thickness=1)
        yield text(x, bottom + 12, tick, size=12, colour=QUIET)


def axis_down(first: int, last: int, scale: float, zero: float, width: float) -> Iterator[Mark]:
    """A level line for each tick, at `zero + scale * tick`, with its number to the left."""
    for tick in ticks(first, last, abs(scale)):
        y = zero + tick * scale
        yield line(-3, y, width, y, colour=GRIDLINE, thickness=1)
        yield text(-6, y, tick, size=12, colour=QUIET, align="right")
