"""A term lets a propagator treat an expression, such as `q[2] + 2`, as if it were a variable.

`values` is its domain. `keep` narrows that domain, by pruning the variables that it is made of.
A value at which the expression has no result, as when it divides by zero, is never kept.
"""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from itertools import product
from typing import Protocol

from queenslab.solver_api import Condition, Expr, Job, NoValue

from ..._shapes import by_value
from . import Domains, Propagator, Reason, Removal

MOST_COMBINATIONS = 5_000

Options = Sequence[Set[int]]  # for each term, the values that it can take; none is empty
Narrowed = tuple[int, Set[int], Reason]  # a term's place, the values left to it, and why


class Term(Protocol):
    def values(self, domains: Domains) -> Set[int]:
        """The values that it can still take. If it uses a variable twice, there may be extras."""

    def keep(self, domains: Domains, wanted: Set[int], reason: Reason) -> Iterator[Removal]:
        """What its variables must lose, if it is to take one of the `wanted` values."""


class TermPropagator(Propagator):
    """A subclass narrows sets of values, and need not know what expressions they belong to."""

    def __init__(self, rule: str, constraint: Condition, terms: Sequence[Term]) -> None:
        super().__init__(rule, constraint)
        self._terms = terms

    @abstractmethod
    def narrow(self, options: Options) -> Iterator[Narrowed]:
        """Yield what is left to each term. Raise `self.failure()` if one has nothing left."""

    def prune(self, domains: Domains) -> Iterator[Removal]:
        try:
            options = [term.values(domains) for term in self._terms]
        except TooMany:
            return
        if not all(options):
            raise self.failure()
        for place, left, reason in self.narrow(options):
            yield from self._terms[place].keep(domains, left, reason)


class TooMany(Exception):
    """A term has too many values to list. Its propagator waits until the search has gone deeper."""


class Constant:
    def __init__(self, value: int) -> None:
        self._values = frozenset([value])

    def values(self, domains: Domains) -> Set[int]:
        return self._values

    def keep(self, domains: Domains, wanted: Set[int], reason: Reason) -> Iterator[Removal]:
        yield from ()


class Variable:
    def __init__(self, variable: int) -> None:
        self._variable = variable

    def values(self, domains: Domains) -> Set[int]:
        return domains[self._variable]

    def keep(self, domains: Domains, wanted: Set[int], reason: Reason) -> Iterator[Removal]:
        yield self._variable, domains[self._variable] - wanted, reason


class Lookup:
    """An expression in one variable, worked out in advance for each of its values."""

    def __init__(self, expression: Expr, declared: Sequence[Sequence[int]], job: Job) -> None:
        self.expression = expression
        (self.variable,) = expression.scope
        self.results = by_value(expression, declared, job)
        self.undefined = [value for value in declared[self.variable] if value not in self.results]
        self.giving: dict[int, list[int]] = {}  # from a result to the values that give it
        for value, result in self.results.items():
            self.giving.setdefault(result, []).append(value)

    def values(self, domains: Domains) -> Set[int]:
        return {self.results[value] for value in domains[self.variable] if value in self.results}

    def keep(self, domains: Domains, wanted: Set[int], reason: Reason) -> Iterator[Removal]:
        unwanted = [v for v in domains[self.variable] if self.results.get(v) not in wanted]
        yield self.variable, unwanted, reason


class Formula:
    """A function of other terms, worked out for each combination of their values."""

    def __init__(self, parts: Sequence[Term], function: Callable[[Sequence[int]], int]) -> None:
        self._parts, self._function = parts, function

    def values(self, domains: Domains) -> Set[int]:
        return {result for _, result in self._cases(domains)}

    def keep(self, domains: Domains, wanted: Set[int], reason: Reason) -> Iterator[Removal]:
        supports = [values for values, result in self._cases(domains) if result in wanted]
        for place, part in enumerate(self._parts):
            yield from part.keep(domains, {values[place] for values in supports}, reason)

    def _cases(self, domains: Domains) -> list[tuple[Sequence[int], int]]:
        options = [part.values(domains) for part in self._parts]
        if math.prod(map(len, options)) > MOST_COMBINATIONS:
            raise TooMany
        cases: list[tuple[Sequence[int], int]] = []
        for values in product(*options):
            with suppress(NoValue):
                cases.append((values, int(self._function(values))))
        return cases
