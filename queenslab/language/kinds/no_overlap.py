"""`no_overlap(starts, durations)`: tasks that share a machine."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ..constraints import all_of
from ..expressions import Condition, Expr
from ._inputs import amounts, numbers
from .base import Constraint, halves


class NoOverlap(Constraint):
    @property
    def starts(self) -> Sequence[Expr]:
        return halves(self.arguments)[0]

    @property
    def durations(self) -> Sequence[Expr]:
        return halves(self.arguments)[1]

    def meaning(self, *values: int) -> bool:
        return all(a.end <= b.start or b.end <= a.start for a, b in combinations(_tasks(values), 2))

    def decomposition(self, *xs: Expr) -> Condition:
        pairs = combinations(_tasks(xs), 2)
        return all_of((a.end <= b.start) | (b.end <= a.start) for a, b in pairs)


class _Task(NamedTuple):
    start: Any
    end: Any


def _tasks(arguments: Sequence[Any]) -> list[_Task]:
    starts, durations = halves(arguments)
    return [_Task(start, start + length) for start, length in zip(starts, durations, strict=True)]


def no_overlap(starts: Iterable[Any], durations: Any) -> Condition:
    """Of each two tasks, one ends no later than the other starts."""
    times = numbers(starts, "the starts")
    return NoOverlap(times, amounts(durations, "duration", len(times)))
