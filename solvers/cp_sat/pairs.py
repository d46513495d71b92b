"""States a constraint on two variables with few values as clauses on their literals.

With x and y in 0 and 1, `x + y < 2` forbids one pair, and becomes the clause `x != 1 or y != 1`.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ortools.sat.python import cp_model

from queenslab import solver_api as ql

from .encoding import Encoded


class _Supports(NamedTuple):
    """The other variable's values that may go with one value, and those that may not."""

    allowed: list[int]
    forbidden: list[int]


_Relation = tuple[dict[int, _Supports], dict[int, _Supports]]
"""For each value of the first variable, and then for each value of the second."""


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
        forwards, backwards = self._known[key]
        first, second, add = x.literals, y.literals, self._cp.add_bool_or
        forbidden = sum(len(supports.forbidden) for supports in forwards.values())
        if 3 * forbidden <= 2 * len(first) * len(second):  # two thirds of all pairs, or fewer
            for value, supports in forwards.items():
                for other in supports.forbidden:
                    add([~first[value], ~second[other]])
            return
        for own, others, relation in ((first, second, forwards), (second, first, backwards)):
            for value, supports in relation.items():
                add([~own[value], *[others[other] for other in supports.allowed]])


def _relation(constraint: ql.Condition, first: Sequence[int], second: Sequence[int]) -> _Relation:
    (x, y), test = constraint.scope, ql.holds(constraint)
    forwards, backwards = ({v: _Supports([], []) for v in domain} for domain in (first, second))
    for a in first:
        for b in second:
            if test({x: a, y: b}):
                forwards[a].allowed.append(b)
                backwards[b].allowed.append(a)
            else:
                forwards[a].forbidden.append(b)
                backwards[b].forbidden.append(a)
    return forwards, backwards
