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
        tasks, capacity = _tasks(values), values[-1]
        loads = [
            sum(demand for start, end, demand in tasks if start <= time < end)
            for time, _, _ in tasks
        ]
        return max(loads, default=0) <= capacity

    def decomposition(self, *xs: Expr) -> Condition:
        tasks, capacity = _tasks(xs), xs[-1]
        loads = (
            sum(((start <= time) & (time < end)) * demand for start, end, demand in tasks)
            for time, _, _ in tasks
        )
        return all_of(capacity >= 0, (capacity >= load for load in loads))

    def prune(self, *domains: set[int]) -> list[set[int]]:
        """Timetabling. A task of length 5 that starts at 0, 1 or 2 is certain to run from 2 to 5.

        Such parts add up to a load that is certain. No task can start where it would lift that
        load past the capacity.
        """
        starts, durations, demands = _parts(domains)
        capacities = domains[-1]
        lengths, needs = list(map(min, durations)), list(map(min, demands))
        certain = [
            range(max(start), min(start) + length)
            for start, length in zip(starts, lengths, strict=True)
        ]
        loads = _loads(certain, needs)

        left = []
        for domain, length, need, own in zip(starts, lengths, needs, certain, strict=True):
            room = max(capacities) - need
            full = [span for span, load in loads.items() if load > room and span.start not in own]
            left.append({start for start in domain if not _meets(start, start + length, full)})

        running = [need for need, length in zip(needs, lengths, strict=True) if length > 0]
        peak = max([0, *loads.values(), *running])
        return [*left, *durations, *demands, {most for most in capacities if most >= peak}]


def _loads(parts: Sequence[range], needs: Sequence[int]) -> dict[range, int]:
    """Cut time wherever a part begins or ends, and give the total need in each span."""
    cuts = sorted({time for part in parts if part for time in (part.start, part.stop)})
    return {
        range(begin, end): sum(n for n, part in zip(needs, parts, strict=True) if begin in part)
        for begin, end in pairwise(cuts)
    }


def _meets(start: int, end: int, spans: Iterable[range]) -> bool:
    return any(max(start, span.start) < min(end, span.stop) for span in spans)


def _tasks(arguments: Sequence[Any]) -> list[tuple[Any, Any, Any]]:
    """The start, the end and the demand of each."""
    tasks = zip(*_parts(arguments), strict=True)
    return [(start, start + duration, demand) for start, duration, demand in tasks]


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
