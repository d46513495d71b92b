"""`no_overlap(starts, durations)`: tasks that share a machine."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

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
        pairs = combinations(zip(*halves(values), strict=True), 2)
        return all(s + d <= t or t + e <= s for (s, d), (t, e) in pairs)

    def decomposition(self, *xs: Expr) -> Condition:
        pairs = combinations(zip(*halves(xs), strict=True), 2)
        return all_of((s + d <= t) | (t + e <= s) for (s, d), (t, e) in pairs)


def no_overlap(starts: Iterable[Any], durations: Any) -> Condition:
    """Of each two tasks, one ends no later than the other starts."""
    times = numbers(starts, "the starts")
    return NoOverlap(times, amounts(durations, "duration", len(times)))
