"""Constraints between two variables: which values of one clash with a value of the other?"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache

from queenslab.solver_api import Condition, Job, Values, holds

_REMEMBERED_SETS = 500_000  # about 100 MB


class Arcs:
    def __init__(self, domains: Sequence[Sequence[int]], job: Job) -> None:
        self._domains, self._job = domains, job
        # _tests[x][y] has a rule's name and a test for each constraint between x and y.
        self._tests: list[dict[int, list[tuple[str, Callable[[Values], bool]]]]]
        self._tests = [{} for _ in domains]
        # A search asks the same question thousands of times, so answers are remembered.
        self.clashes = lru_cache(_REMEMBERED_SETS // max(len(domains), 1))(self._clashes)

    def add(self, rule: str, constraint: Condition) -> None:
        (x, y), test = constraint.scope, holds(constraint)
        self._tests[x].setdefault(y, []).append((rule, test))
        self._tests[y].setdefault(x, []).append((rule, test))

    def _clashes(self, x: int, value: int) -> dict[int, frozenset[int]]:
        """For each neighbour of `x`, its values that cannot go with `x = value`."""
        clashes = {}
        for y, tests in sorted(self._tests[x].items()):
            self._job.tick()
            clashing = frozenset(
                w for _, test in tests for w in self._domains[y] if not test({x: value, y: w})
            )
            if clashing:
                clashes[y] = clashing
        return clashes

    def clashes_with_all(
        self, x: int, values: Collection[int]
    ) -> Iterator[tuple[int, frozenset[int]]]:
        """For each neighbour of `x`, its values that can go with none of `values`."""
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
            next(rule for rule, test in self._tests[x][y] if not test({x: value, y: w}))
            for w in sorted(values)
        ]
        return " and ".join(dict.fromkeys(rules))
