"""Measures how badly each constraint is broken, and what moving one variable would change.

Each conflict has a weight, which grows while the search is stuck on it. That fills in the dip
that the search is caught in, until some move leads out (Morris's breakout method).
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from queenslab.solver_api import (
    AllDifferent,
    Arithmetic,
    Compare,
    Condition,
    Const,
    Expr,
    Predicate,
    evaluator,
    holds,
)

Values: TypeAlias = list[int]


class Distance:
    """Any constraint. A comparison is broken by the gap between its sides, anything else by 1."""

    def __init__(self, constraint: Condition) -> None:
        self.scope, self._holds, self._weight = constraint.scope, holds(constraint), 1
        is_comparison = isinstance(constraint, Compare)
        self._sides = [evaluator(side) for side in constraint.children] if is_comparison else []

    def costs(self, variable: int, options: Sequence[int], values: Values) -> list[int]:
        """The weighted conflicts for each of the variable's `options`, the rest staying put."""
        trial, costs = values.copy(), []
        for trial[variable] in options:
            costs.append(0 if self._holds(trial) else self._weight * self._gap(trial))
        return costs

    def update(self, variable: int, values: Values) -> None:
        """Take note that `variable` has a new value."""

    def conflicts(self, values: Values) -> int:
        return not self._holds(values)

    def culprit(self, random: Random) -> int:
        """A variable to move, when there is a conflict."""
        return random.choice(self.scope)

    def insist(self, variable: int) -> None:
        """Add weight to the conflicts that `variable` is in."""
        self._weight += 1

    def _gap(self, values: Values) -> int:
        try:
            return (
                max(abs(self._sides[0](values) - self._sides[1](values)), 1) if self._sides else 1
            )
        except ZeroDivisionError:
            return 1


class Clashes:
    """An all-different, with the same methods. Knowing who holds each value makes a move cheap."""

    def __init__(self, items: Sequence[Expr], values: Values) -> None:
        self._items = [(item.scope, evaluator(item)) for item in items]
        self._using: dict[int, list[int]] = defaultdict(list)
        for place, item in enumerate(items):
            for variable in item.scope:
                self._using[variable].append(place)
        self.scope = tuple(self._using)
        self._held = [value(values) for _, value in self._items]
        self._holders = Counter(self._held)
        self._extra_weight: Counter[int] = Counter()

    def costs(self, variable: int, options: Sequence[int], values: Values) -> list[int]:
        moving = self._using[variable]
        staying = self._holders.copy()
        staying.subtract(self._held[place] for place in moving)
        trial, costs = values.copy(), []
        for trial[variable] in options:
            cost, taken = 0, list[int]()
            for place in moving:
                value = self._items[place][1](trial)
                if rivals := staying.get(value, 0) + taken.count(value):
                    cost += rivals * (1 + self._extra_weight.get(value, 0))
                taken.append(value)
            costs.append(cost)
        return costs

    def update(self, variable: int, values: Values) -> None:
        for place in self._using[variable]:
            self._held[place] = self._items[place][1](values)
        self._holders = Counter(self._held)

    def conflicts(self, values: Values) -> int:
        return len(self._held) - len(self._holders)

    def culprit(self, random: Random) -> int:
        clashing = [place for place, value in enumerate(self._held) if self._holders[value] > 1]
        return random.choice([x for place in clashing for x in self._items[place][0]] or self.scope)

    def insist(self, variable: int) -> None:
        held = (self._held[place] for place in self._using[variable])
        self._extra_weight.update(value for value in held if self._holders[value] > 1)


def measure(constraint: Condition, values: Values) -> Distance | Clashes:
    if isinstance(constraint, AllDifferent):
        items = list(constraint.items)
        if not any(map(_may_divide_by_zero, items)):
            return Clashes(items, values)
    return Distance(constraint)


def _may_divide_by_zero(expression: Expr) -> bool:
    match expression:
        case Arithmetic("//" | "%", _, divisor) if not (
            isinstance(divisor, Const) and divisor.value
        ):
            return True
        case Predicate():
            return True
    return any(map(_may_divide_by_zero, expression.children))
