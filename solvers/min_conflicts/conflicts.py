"""Measures how badly each constraint is broken, and what moving one variable would change.

Each conflict has a weight, which grows while the search is stuck on it. In time some move
costs less than staying put, and the search leaves its local minimum (Morris's breakout method).
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from queenslab.solver_api import (
    AllDifferent,
    Arithmetic,
    Compare,
    Condition,
    Const,
    Expr,
    NoValue,
    Predicate,
    evaluator,
    holds,
)


class Distance:
    """Any constraint. `x + y == 9` costs 3 if the sum is 12. One that is no comparison costs 1."""

    def __init__(self, constraint: Condition) -> None:
        self.scope = constraint.scope
        self._holds = holds(constraint)
        self._weight = 1
        is_comparison = isinstance(constraint, Compare)
        self._sides = [evaluator(side) for side in constraint.children] if is_comparison else []

    def costs(self, variable: int, options: Sequence[int], values: list[int]) -> list[int]:
        """The weighted conflicts for each of the variable's `options`, the rest staying put."""
        trial, costs = values.copy(), []
        for option in options:
            trial[variable] = option
            costs.append(0 if self._holds(trial) else self._weight * self._gap(trial))
        return costs

    def update(self, variable: int, values: list[int]) -> None:
        """Take note that `variable` has a new value."""

    def conflicts(self, values: list[int]) -> int:
        return not self._holds(values)

    def conflicted_variable(self, random: Random) -> int:
        """A variable to move, when there is a conflict."""
        return random.choice(self.scope)

    def add_weight(self, variable: int) -> None:
        """Add weight to the conflicts that `variable` is in."""
        self._weight += 1

    def _gap(self, values: list[int]) -> int:
        if not self._sides:
            return 1
        left, right = self._sides
        try:
            return max(abs(left(values) - right(values)), 1)
        except NoValue:
            return 1


class Clashes:
    """An all-different, with the same methods. Knowing who holds each value makes a move cheap."""

    def __init__(self, items: Sequence[Expr], values: list[int]) -> None:
        self._scopes = [item.scope for item in items]
        self._evaluators = [evaluator(item) for item in items]
        self._using: dict[int, list[int]] = defaultdict(list)  # the places of a variable's items
        for place, item in enumerate(items):
            for variable in item.scope:
                self._using[variable].append(place)
        self.scope = tuple(self._using)
        self._held = [value_of(values) for value_of in self._evaluators]  # each item's value
        self._holders = Counter(self._held)  # how many items have each value
        self._extra_weight: Counter[int] = Counter()  # by value

    def costs(self, variable: int, options: Sequence[int], values: list[int]) -> list[int]:
        moving = self._using[variable]
        staying = self._holders.copy()
        staying.subtract(self._held[place] for place in moving)
        trial, costs = values.copy(), []
        for option in options:
            trial[variable] = option
            cost = 0
            taken: list[int] = []  # by the moving items, which may also clash with each other
            for place in moving:
                value = self._evaluators[place](trial)
                if rivals := staying.get(value, 0) + taken.count(value):
                    cost += rivals * (1 + self._extra_weight.get(value, 0))
                taken.append(value)
            costs.append(cost)
        return costs

    def update(self, variable: int, values: list[int]) -> None:
        for place in self._using[variable]:
            self._held[place] = self._evaluators[place](values)
        self._holders = Counter(self._held)

    def conflicts(self, values: list[int]) -> int:
        return len(self._held) - len(self._holders)

    def conflicted_variable(self, random: Random) -> int:
        clashing = [place for place, value in enumerate(self._held) if self._holders[value] > 1]
        variables = [x for place in clashing for x in self._scopes[place]]
        return random.choice(variables or self.scope)  # two constants may be all that clashes

    def add_weight(self, variable: int) -> None:
        held = (self._held[place] for place in self._using[variable])
        self._extra_weight.update(value for value in held if self._holders[value] > 1)


Measure = Distance | Clashes


def measure_of(constraint: Condition, values: list[int]) -> Measure:
    if isinstance(constraint, AllDifferent):
        items = list(constraint.items)
        if not any(map(_may_divide_by_zero, items)):
            return Clashes(items, values)
    return Distance(constraint)


def _may_divide_by_zero(expression: Expr) -> bool:
    match expression:
        case Arithmetic("//" | "%", dividend, Const(divisor)) if divisor != 0:
            return _may_divide_by_zero(dividend)
        case Arithmetic("//" | "%") | Predicate():
            return True
    return any(map(_may_divide_by_zero, expression.children))
