"""Estimates the size of a model's search tree, in plain Python, in some hundredths of a second.

This is Knuth's estimator. On a random way down the tree, the product of the numbers of branches so
far is a fair guess at the nodes of that depth. Each probe is a short search with forward checking.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

from queenslab.solver_api import Condition, Job, Model, holds

from .._shapes import ByValue, Linear, as_distinct, as_linear, as_pairs, narrowed, pair_count

Remaining: TypeAlias = list[Sequence[int]]
Pruner: TypeAlias = Callable[[Remaining, int], None]
"""Narrows the domains, now that this variable has its value."""

_WORK = 40_000  # values looked at, after which no new search is begun
_MOST_WORK, _MOST_PER_VARIABLE = 100_000, 2_000  # past the greater, a search is broken off
_LEAST_SEARCHES, _MOST_SEARCHES = 3, 20
_NODES_PER_VARIABLE = 6  # in one search
_MAX_PAIRS = 2_000


class Estimate(NamedTuple):
    nodes: float
    solutions: set[tuple[int, ...]]


class _OutOfWork(Exception):
    pass


def estimate_tree(model: Model, job: Job, small: float = 0) -> Estimate:
    """It ends early if the nodes are clearly fewer than `small`."""
    prober = _Prober(model, job, Random(0))
    with suppress(_OutOfWork):
        for done in range(_MOST_SEARCHES):
            may_stop = done >= _LEAST_SEARCHES
            if may_stop and (prober.work > _WORK or 8 * fmean(prober.estimates) < small):
                break
            prober.search()
    return Estimate(fmean(prober.estimates), prober.solutions)


def search_in_order(model: Model, job: Job) -> set[tuple[int, ...]]:
    """What one short search finds that tries each variable's lowest value first."""
    prober = _Prober(model, job, None)
    with suppress(_OutOfWork):
        prober.search()
    return prober.solutions


class _Prober:
    def __init__(self, model: Model, job: Job, random: Random | None) -> None:
        self.work = 0
        self.estimates: list[float] = []  # of the tree's nodes: one from each probe
        self.solutions: set[tuple[int, ...]] = set()
        self._job, self._random = job, random
        self._domains, others = narrowed(model, job)
        self._most_work = max(_MOST_WORK, _MOST_PER_VARIABLE * len(self._domains))
        self._pruners: dict[int, list[Pruner]] = defaultdict(list)
        for constraint in others:
            self._watch(constraint)

    def search(self) -> None:
        self._nodes_left = _NODES_PER_VARIABLE * len(self._domains)
        self.estimates.append(0)
        self._descend(list(self._domains), set(range(len(self._domains))), weight=1)

    def _descend(self, domains: Remaining, unassigned: set[int], weight: float) -> bool:
        """True at a solution. The node stands for `weight` nodes, or for 0 after backtracking."""
        if not unassigned:
            self.solutions.add(tuple(values[0] for values in domains))
            return True
        x = min(unassigned, key=lambda x: len(domains[x]))
        values = self._random.sample(domains[x], len(domains[x])) if self._random else domains[x]
        for tried, value in enumerate(values):
            self._nodes_left -= 1
            below = self._after(domains, x, value) if self._nodes_left >= 0 else None
            if below is not None:
                self.estimates[-1] += weight * (len(values) - tried)
                if self._descend(below, unassigned - {x}, weight * (len(values) - tried)):
                    return True
                weight = 0
        return False

    def _after(self, domains: Remaining, x: int, value: int) -> Remaining | None:
        self._job.tick()
        domains = [*domains[:x], [value], *domains[x + 1 :]]
        for prune in self._pruners[x]:
            prune(domains, x)
            if self.work > self._most_work:
                raise _OutOfWork
            if not domains[x]:
                return None
        return domains if all(domains) else None

    def _watch(self, constraint: Condition) -> None:
        if items := as_distinct(constraint, self._domains, self._job):
            found = [(constraint.scope, self._distinct(items))]
        elif len(constraint.scope) > 2 and (
            sums := as_linear(constraint, self._domains, self._job)
        ):
            found = [(constraint.scope, self._linear(sums))]
        else:
            parts = as_pairs(constraint) if pair_count(constraint) <= _MAX_PAIRS else [constraint]
            found = [(part.scope, self._last_variable(part)) for part in parts]
        for scope, pruner in found:
            for x in scope:
                self._pruners[x].append(pruner)

    def _distinct(self, items: dict[int, ByValue]) -> Pruner:
        def prune(domains: Remaining, x: int) -> None:
            taken = items[x].get(domains[x][0])
            for y, results in items.items():
                self.work += 1 + len(domains[y]) // 4
                if y != x:
                    domains[y] = [value for value in domains[y] if results.get(value) != taken]

        return prune

    def _linear(self, linear: Linear) -> Pruner:
        work = sum(1 + len(term) // 4 for term in linear.terms.values())

        def prune(domains: Remaining, x: int) -> None:
            self.work += work
            is_open = all(domains[y] for y in linear.terms)
            hopeless = linear.hopeless(domains.__getitem__) if is_open else None
            if hopeless is None:
                domains[x] = []
                return
            for y, values in hopeless.items():
                domains[y] = [value for value in domains[y] if value not in values]

        return prune

    def _last_variable(self, constraint: Condition) -> Pruner:
        test, scope, size = holds(constraint), constraint.scope, constraint.size

        def prune(domains: Remaining, x: int) -> None:
            self.work += 1
            values = {y: domains[y][0] for y in scope if len(domains[y]) == 1}
            if len(values) >= len(scope) - 1:
                last = next((y for y in scope if y not in values), x)
                self.work += len(domains[last]) * size // 4
                domains[last] = [value for value in domains[last] if test(values | {last: value})]

        return prune
