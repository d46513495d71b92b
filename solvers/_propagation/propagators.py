"""Propagators for the constraints that are not between exactly two variables."""

from typing import Protocol

from queenslab.solver_api import Condition, Job, may_hold

from .._shapes import Linear

Domains = list[frozenset[int]]


class Propagator(Protocol):
    rule: str
    scope: tuple[int, ...]

    def hopeless(self, domains: Domains) -> dict[int, list[int]] | None:
        """The values to prune, by variable; None if the constraint cannot hold at all."""


class SumPropagator:
    """A bounded sum: prunes a value if the total misses the bounds however the others go."""

    def __init__(self, rule: str, linear: Linear) -> None:
        self.rule, self.scope, self._linear = rule, tuple(linear.tables), linear

    def hopeless(self, domains: Domains) -> dict[int, list[int]] | None:
        return self._linear.hopeless(domains.__getitem__)


class TrialPropagator:
    """Any constraint: once a single variable is still open, tries each of its values."""

    def __init__(self, rule: str, constraint: Condition, job: Job) -> None:
        self.rule, self.scope = rule, constraint.scope
        self._may_hold, self._job = may_hold(constraint), job

    def hopeless(self, domains: Domains) -> dict[int, list[int]] | None:
        low = {x: min(domains[x]) for x in self.scope}
        high = {x: max(domains[x]) for x in self.scope}
        still_open = [x for x in self.scope if low[x] < high[x]]
        if len(still_open) != 1:
            return {} if self._may_hold(low, high) else None
        (x,), failing = still_open, []
        for value in domains[x]:
            self._job.tick()
            low[x] = high[x] = value
            if not self._may_hold(low, high):
                failing.append(value)
        return {x: failing} if failing else {}
