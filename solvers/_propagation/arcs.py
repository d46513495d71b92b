"""Constraints between two variables: which values of one clash with a value of the other?"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from queenslab.solver_api import Condition, Expr, Job, Values, holds

from .propagators.terms import Lookup

_REMEMBERED_SETS = 500_000  # about 100 MB
_VALUES_IN_A_SET = 300  # a larger domain counts as several sets


@dataclass(slots=True)
class Tested:
    """Any constraint on `x` and `y`, seen from `x`."""

    rule: str
    test: Callable[[Values], bool]
    x: int
    y: int

    def clashing(self, value: int, others: Sequence[int]) -> Sequence[int]:
        """The values of `y`, among `others`, that cannot go with `x = value`."""
        test, x, y = self.test, self.x, self.y
        return [other for other in others if not test({x: value, y: other})]


@dataclass(slots=True)
class Different:
    """A constraint such as `x + 1 != y + 2`. What clashes is looked up, which is faster."""

    rule: str
    x_side: Lookup
    y_side: Lookup

    def clashing(self, value: int, others: Sequence[int]) -> Sequence[int]:
        """As for `Tested`, except that it may also give values that are not among `others`."""
        if value not in self.x_side.results:  # it divides by zero, and so goes with nothing
            return others
        return self.y_side.giving.get(self.x_side.results[value], []) + self.y_side.undefined


class Arcs:
    def __init__(self, declared: Sequence[Sequence[int]], job: Job) -> None:
        self._declared, self._job = declared, job
        # _between[x][y] is the arc from x to y: each constraint on the two, seen from x.
        self._between: list[dict[int, list[Tested | Different]]] = [{} for _ in declared]
        self._lookups: dict[int, Lookup] = {}  # by the id of an expression, which each keeps alive
        # A search asks the same question thousands of times, so answers are remembered.
        sets = max(len(declared), sum(map(len, declared)) // _VALUES_IN_A_SET, 1)  # in one answer
        self.clashes = lru_cache(_REMEMBERED_SETS // sets)(self._clashes)

    def add(self, rule: str, constraint: Condition) -> None:
        x, y = constraint.scope
        test = holds(constraint)
        self._join(x, y, Tested(rule, test, x, y))
        self._join(y, x, Tested(rule, test, y, x))

    def add_different(self, rule: str, a: Expr, b: Expr) -> None:
        """Add `a != b`, where each side has one variable."""
        self._job.tick()
        left, right = self._lookup(a), self._lookup(b)
        self._join(left.variable, right.variable, Different(rule, left, right))
        self._join(right.variable, left.variable, Different(rule, right, left))

    def _join(self, x: int, y: int, constraint: Tested | Different) -> None:
        self._between[x].setdefault(y, []).append(constraint)

    def _lookup(self, expression: Expr) -> Lookup:
        if id(expression) not in self._lookups:
            self._lookups[id(expression)] = Lookup(expression, self._declared, self._job)
        return self._lookups[id(expression)]

    def ends(self, x: int) -> Iterable[int]:
        """The variables that an arc joins to `x`."""
        return self._between[x].keys()

    def test(self, x: int, y: int) -> Callable[[Values], bool]:
        """A function that says whether values satisfy the arc between the two."""
        return lambda values: values[y] not in self.clashes(x, values[x]).get(y, ())

    def _clashes(self, x: int, value: int) -> dict[int, frozenset[int]]:
        """For each neighbour of `x`, its values that cannot go with `x = value`."""
        clashes = {}
        for y, arc in sorted(self._between[x].items()):
            self._job.tick()
            found: list[int] = []
            for constraint in arc:
                found += constraint.clashing(value, self._declared[y])
            if found:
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
            if clashing:
                yield y, clashing

    def rule_against(self, x: int, value: int, y: int, others: Collection[int]) -> str:
        """The rule that parts `x = value` from the most of `others`, which are values of `y`."""
        parted: dict[str, set[int]] = {}
        for constraint in self._between[x][y]:
            clashing = set(constraint.clashing(value, list(others))).intersection(others)
            parted.setdefault(constraint.rule, set()).update(clashing)
        return max(parted, key=lambda rule: len(parted[rule]))
