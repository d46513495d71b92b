"""A model's variables in CP-SAT, each seen as an integer or as one Boolean per value."""

from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model

from queenslab.solver_api import Unsupported

Literal = Any  # a Boolean variable of CP-SAT, or its negation
Number = Any  # a linear expression of CP-SAT, or an int

# CP-SAT wraps round or gives up near 2**62, and it adds bounds together as it works.
LARGEST = 2**50


def require_small(low: int, high: int) -> None:
    if max(-low, high) > LARGEST:
        raise Unsupported("an expression can pass 2**50 in size, the limit for its integers")


class Encoded:
    """One variable. Either view is made when first asked for, and tied to the other."""

    def __init__(self, cp: cp_model.CpModel, domain: Sequence[int], as_booleans: bool) -> None:
        require_small(domain[0], domain[-1])
        self._cp, self._domain, self.as_booleans = cp, domain, as_booleans
        self._literals: dict[int, Literal] = {}
        self._integer: cp_model.IntVar | None = None
        self.value: Number  # for reading a solution
        if list(domain[:3]) == [0, 1]:
            self.value = self._integer = cp.new_bool_var("")
            self._literals = {0: ~self._integer, 1: self._integer}
        elif as_booleans:
            self._literals = {value: cp.new_bool_var("") for value in domain}
            literals = list(self._literals.values())
            cp.add_exactly_one(literals)
            self.value = cp_model.LinearExpr.weighted_sum(literals, list(domain))
        else:
            self.value = self._integer = self._new_integer()

    @property
    def integer(self) -> cp_model.IntVar:
        if self._integer is None:
            self._integer = self._new_integer()
            self._cp.add(self._integer == self.value)
            for value, literal in self._literals.items():
                self._tie(literal, value)
        return self._integer

    def equals(self, value: int) -> Literal:
        """The literal that is true when the variable has this value."""
        if value not in self._literals:
            if value not in self._domain:
                return ~self._cp.new_constant(1)
            self._literals[value] = self._cp.new_bool_var("")
            self._tie(self._literals[value], value)
        return self._literals[value]

    def _tie(self, literal: Literal, value: int) -> None:
        self._cp.add(self.integer == value).only_enforce_if(literal)
        self._cp.add(self.integer != value).only_enforce_if(~literal)

    def _new_integer(self) -> cp_model.IntVar:
        domain = self._domain
        if not isinstance(domain, range):
            return self._cp.new_int_var_from_domain(cp_model.Domain.from_values(list(domain)), "")
        integer = self._cp.new_int_var(domain[0], domain[-1], "")
        if domain.step > 1:
            steps = self._cp.new_int_var(0, len(domain) - 1, "")
            self._cp.add(integer == domain[0] + domain.step * steps)
        return integer
