"""Constraints between two variables: which values of one clash with a value of the other?"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from queenslab.solver_api import Condition, Expr, Job, Values, holds

from .propagators.terms import Lookup

_REMEMBERED_SETS = 500_000  # about 100 MB

Clashing = Callable[[int, Sequence[int]], Collection[int]]
"""From a value of one variable, to those of the other that clash: at least among those given."""


class Arcs:
    def __init__(self, domains: Sequence[Sequence[int]], job: Job) -> None:
        self._domains, self._job = domains, job
        # _between[x][y] has a rule's name and a Clashing for each constraint between x and y.
        self._between: list[dict[int, list[tuple[str, Clashing]]]] = [{} for _ in domains]
        self._lookups: dict[int, Lookup] = {}  # by the id of an expression, which each keeps alive
        # A search asks the same question thousands of times, so answers are remembered.
        self.clashes = lru_cache(_REMEMBERED_SETS // max(len(domains), 1))(self._clashes)

    def add(self, rule: str, constraint: Condition) -> None:
        (x, y), test = constraint.scope, holds(constraint)
        self._join(x, y, rule, partial(_failing, test, x, y))
        self._join(y, x, rule, partial(_failing, test, y, x))

    def add_different(self, rule: str, a: Expr, b: Expr) -> None:
        """`a != b`, where each has one variable. Its clashes can be looked up, not tested for."""
        self._job.tick()
        first, second = self._lookup(a), self._lookup(b)
        self._join(first.variable, second.variable, rule, partial(_equal, first, second))
        self._join(second.variable, first.variable, rule, partial(_equal, second, first))

    def _join(self, x: int, y: int, rule: str, clashing: Clashing) -> None:
        self._between[x].setdefault(y, []).append((rule, clashing))

    def _lookup(self, expression: Expr) -> Lookup:
        if id(expression) not in self._lookups:
            self._lookups[id(expression)] = Lookup(expression, self._domains, self._job)
        return self._lookups[id(expression)]

    def ends(self, x: int) -> Iterable[int]:
        """The variables that an arc joins to `x`."""
        return self._between[x].keys()

    def _clashes(self, x: int, value: int) -> dict[int, frozenset[int]]:
        """For each neighbour of `x`, its values that cannot go with `x = value`."""
        clashes = {}
        for y, between in sorted(self._between[x].items()):
            self._job.tick()
            if found := [w for _, clashing in between for w in clashing(value, self._domains[y])]:
                clashes[y] = frozenset(found)
        return clashes

    def clashes_with_all(
        self, x: int, values: Collection[int]
    ) -> Iterator[tuple[int, frozenset[int]]]:
        """For each neighbour of `x`, its values that can go with none of `values`."""
        self._job.tick()
        first, *others = values
        for y, clashing in self.clashes(x, first).items():
            for value in others:
                clashing &= self.clashes(x, value).get(y, frozenset())
                if not clashing:
                    break
            else:
                yield y, clashing

    def rules_against(self, x: int, value: int, y: int, values: Collection[int]) -> str:
        """The rules that stop `x = value` from going with any of `y`'s `values`."""
        rules = [
            next(rule for rule, clashing in self._between[x][y] if w in clashing(value, [w]))
            for w in sorted(values)
        ]
        return " and ".join(dict.fromkeys(rules))


def _failing(
    test: Callable[[Values], bool], x: int, y: int, value: int, among: Sequence[int]
) -> Collection[int]:
    return [w for w in among if not test({x: value, y: w})]


def _equal(ours: Lookup, theirs: Lookup, value: int, among: Sequence[int]) -> Collection[int]:
    if value not in ours.results:  # it divides by zero, and so goes with nothing
        return among
    return theirs.giving.get(ours.results[value], []) + theirs.undefined
