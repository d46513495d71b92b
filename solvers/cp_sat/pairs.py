"""States a constraint on two variables with few values as clauses on their literals.

With x and y in 0 and 1, `x + y < 2` forbids one pair, and becomes the clause `x != 1 or y != 1`.
"""

from collections.abc import Hashable, Sequence
from itertools import product
from typing import NamedTuple

from ortools.sat.python import cp_model

from queenslab import solver_api as ql

from .encoding import Encoded


class _Relation(NamedTuple):
    forbidden: list[tuple[int, int]]
    forwards: dict[int, list[int]]  # for each value of the first variable, those that go with it
    backwards: dict[int, list[int]]  # the same for the second


class Pairs:
    def __init__(self, cp: cp_model.CpModel, variables: list[Encoded]) -> None:
        self._cp, self._variables = cp, variables
        self._known: dict[Hashable, _Relation] = {}  # most models repeat a few relations

    def require(self, constraint: ql.Condition) -> None:
        """Name the pairs that are forbidden, or each value's supports if they are far fewer."""
        x, y = (self._variables[index] for index in constraint.scope)
        key = ql.structure_of(constraint, renamed=True), tuple(x.domain), tuple(y.domain)
        if key not in self._known:
            self._known[key] = _relation(constraint, x.domain, y.domain)
        forbidden, forwards, backwards = self._known[key]
        first, second, add = x.literals, y.literals, self._cp.add_bool_or
        if 3 * len(forbidden) <= 2 * len(first) * len(second):  # two thirds of all pairs, or fewer
            for a, b in forbidden:
                add([~first[a], ~second[b]])
            return
        for own, others, supports in ((first, second, forwards), (second, first, backwards)):
            for value, allowed in supports.items():
                add([~own[value], *[others[other] for other in allowed]])


def _relation(constraint: ql.Condition, first: Sequence[int], second: Sequence[int]) -> _Relation:
    (x, y), test = constraint.scope, ql.holds(constraint)
    relation = _Relation([], {a: [] for a in first}, {b: [] for b in second})
    for a, b in product(first, second):
        if test({x: a, y: b}):
            relation.forwards[a].append(b)
            relation.backwards[b].append(a)
        else:
            relation.forbidden.append((a, b))
    return relation
