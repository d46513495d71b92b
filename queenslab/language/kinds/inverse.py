"""`inverse(f, g)`: two permutations that undo each other."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...errors import mistake
from ..constraints import all_of
from ..expressions import Condition, Expr
from ._inputs import numbers
from .base import Constraint, halves


class Inverse(Constraint):
    @property
    def f(self) -> Sequence[Expr]:
        return halves(self.arguments)[0]

    @property
    def g(self) -> Sequence[Expr]:
        return halves(self.arguments)[1]

    def meaning(self, *values: int) -> bool:
        f, g = halves(values)
        return all(0 <= j < len(g) and g[j] == i for i, j in enumerate(f))

    def decomposition(self, *xs: Expr) -> Condition:
        f, g = halves(xs)
        places = range(len(f))
        return all_of(
            (x.among(places) for x in xs),
            ((f[i] == j) == (g[j] == i) for i in places for j in places),
        )


def inverse(f: Iterable[Any], g: Iterable[Any]) -> Condition:
    """`f[i] == j` exactly when `g[j] == i`, and both are permutations."""
    there, back = numbers(f, "a permutation"), numbers(g, "a permutation")
    if len(there) != len(back):
        raise mistake(f"inverse() needs two lists of one length, not {len(there)} and {len(back)}")
    return Inverse(there, back)
