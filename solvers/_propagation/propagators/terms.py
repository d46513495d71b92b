"""A term lets a propagator treat an expression, such as `q[2] + 2`, as if it were a variable.

`values` is its domain. `keep` narrows that domain, by pruning the variables that it is made of.
Values at which an expression divides by zero give no result, and so are never kept.
"""

import math
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from itertools import product
from typing import Protocol

from queenslab.solver_api import Expr, Job

from ..._shapes import table
from . import Domains, Reason, Removal

MOST_COMBINATIONS = 5_000


class TooMany(Exception):
    """A term has too many values to list yet. The search will narrow its variables."""


class Term(Protocol):
    def values(self, domains: Domains) -> Set[int]:
        """Every value that it can still take. There may be others if it repeats a variable."""

    def keep(self, domains: Domains, wanted: Set[int], reason: Reason) -> Iterator[Removal]:
        """What must go, if it is to take one of the `wanted` values."""


class Variable:
    def __init__(self, variable: int) -> None:
        self.variable = variable

    def values(self, domains: Domains) -> Set[int]:
        return domains[self.variable]

    def keep(self, domains: Domains, wanted: Set[int], reason: Reason) -> Iterator[Removal]:
        yield Removal(self.variable, domains[self.variable] - wanted, reason)


class Lookup:
    """An expression in one variable, worked out in advance for each of its values."""

    def __init__(self, expression: Expr, listed: Sequence[Sequence[int]], job: Job) -> None:
        self.expression, (self.variable,) = expression, expression.scope
        self.results = table(expression, listed, job)
        self.undefined = [value for value in listed[self.variable] if value not in self.results]
        self.giving: dict[int, list[int]] = {}  # from a result to the values that give it
        for value, result in self.results.items():
            self.giving.setdefault(result, []).append(value)

    def values(self, domains: Domains) -> Set[int]:
        return {self.results[value] for value in domains[self.variable] if value in self.results}

    def keep(self, domains: Domains, wanted: Set[int], reason: Reason) -> Iterator[Removal]:
        unwanted = [v for v in domains[self.variable] if self.results.get(v) not in wanted]
        yield Removal(self.variable, unwanted, reason)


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

    def _cases(self, domains: Domains) -> Iterator[tuple[Sequence[int], int]]:
        options = [part.values(domains) for part in self._parts]
        if math.prod(map(len, options)) > MOST_COMBINATIONS:
            raise TooMany
        for values in product(*options):
            with suppress(ZeroDivisionError):
                yield values, self._function(values)
