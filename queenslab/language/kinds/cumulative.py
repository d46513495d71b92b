"""`cumulative(starts, durations, demands, capacity)`: tasks that share a resource."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from ..constraints import all_of
from ..expressions import Condition, Expr, as_expr
from ._inputs import amounts, numbers
from .base import Constraint, Item


class Cumulative(Constraint):
    """Its arguments are the starts, the durations, the demands, and last the capacity."""

    @property
    def starts(self) -> Sequence[Expr]:
        return _parts(self.arguments)[0]

    @property
    def durations(self) -> Sequence[Expr]:
        return _parts(self.arguments)[1]

    @property
    def demands(self) -> Sequence[Expr]:
        return _parts(self.arguments)[2]

    @property
    def capacity(self) -> Expr:
        return self.arguments[-1]

    def meaning(self, *values: int) -> bool:
        """The load rises only when a task starts, so those are the times to look at."""
        tasks, capacity = list(zip(*_parts(values), strict=True)), values[-1]
        loads = [sum(need for s, d, need in tasks if s <= t < s + d) for t, _, _ in tasks]
        return max(loads, default=0) <= capacity

    def decomposition(self, *xs: Expr) -> Condition:
        tasks, capacity = list(zip(*_parts(xs), strict=True)), xs[-1]
        loads = (sum(((s <= t) & (t < s + d)) * need for s, d, need in tasks) for t, _, _ in tasks)
        return all_of(capacity >= 0, (capacity >= load for load in loads))

    def prune(self, *domains: set[int]) -> list[set[int]]:
        """Timetabling. Wherever it starts, a task runs from its latest start to its earliest end.

        Those parts add up to a load that is certain, and no task can start where it would lift
        that load past the capacity.
        """
        starts, durations, demands = _parts(domains)
        lengths, needs = list(map(min, durations)), list(map(min, demands))
        certain = [range(max(s), min(s) + d) for s, d in zip(starts, lengths, strict=True)]
        times = sorted({t for part in certain if part for t in (part.start, part.stop)})
        load = {
            (t, end): sum(need for need, part in zip(needs, certain, strict=True) if t in part)
            for t, end in pairwise(times)
        }
        peak = max([0, *load.values(), *(n for n, d in zip(needs, lengths, strict=True) if d)])

        left = []
        for domain, length, need, own in zip(starts, lengths, needs, certain, strict=True):
            room = max(domains[-1]) - need
            full = [span for span, used in load.items() if used > room and span[0] not in own]
            left.append(
                {s for s in domain if not any(max(s, t) < min(s + length, end) for t, end in full)}
            )
        return [*left, *durations, *demands, {most for most in domains[-1] if most >= peak}]


def _parts(items: Sequence[Item]) -> tuple[Sequence[Item], Sequence[Item], Sequence[Item]]:
    n = len(items) // 3
    return items[:n], items[n : 2 * n], items[2 * n : 3 * n]


def cumulative(starts: Iterable[Any], durations: Any, demands: Any, capacity: Any) -> Condition:
    """At no time do the tasks that are running demand more than `capacity`.

    A task runs at the times `t` with `start <= t < start + duration`.
    """
    times = numbers(starts, "the starts")
    lengths = amounts(durations, "duration", len(times))
    return Cumulative(times, lengths, amounts(demands, "demand", len(times)), as_expr(capacity))
