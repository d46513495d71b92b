"""A propagator prunes for one constraint. It must never remove a value that is in a solution.

It has full strength if it also removes every other value.

trial.py          any constraint, once a single variable is left
sums.py           a sum, by its bounds
all_different.py  by matching
element.py        a comparison with `items[index]` in it
own_prune.py      a constraint that brings its own `prune`, as table and circuit do
terms.py          lets the last three treat an expression as if it were a variable
building.py       gives each whole constraint its propagator
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from typing import NamedTuple

from queenslab.solver_api import Condition

Domains = list[frozenset[int]]


class Reason(NamedTuple):
    """For a replay to put into words: the variables to blame, and the fields of `Step.why`."""

    causes: tuple[int, ...]
    constraint: str
    values: tuple[int, ...] = ()
    of_variables: bool = False


Removal = tuple[int, Collection[int], Reason | None]  # a variable, and the values that it loses


class Failure(Exception):
    """There is no solution below this node: a domain is `emptied`, or a `rule` is broken."""

    __slots__ = ("emptied", "reason", "rule", "scope")  # a search makes very many

    def __init__(
        self,
        scope: tuple[int, ...],
        emptied: int | None = None,
        rule: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        self.scope, self.emptied, self.rule, self.reason = scope, emptied, rule, reason


class Propagator(ABC):
    def __init__(self, rule: str, constraint: Condition) -> None:
        self.rule, self.constraint, self.scope = rule, constraint, constraint.scope

    @abstractmethod
    def prune(self, domains: Domains) -> Iterable[Removal]:
        """The values to remove. Raises `self.failure()` if the constraint cannot hold at all."""

    def failure(self, reason: Reason | None = None) -> Failure:
        return Failure(self.scope, rule=self.rule, reason=reason)
