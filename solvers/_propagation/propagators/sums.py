"""A sum, by its bounds. In `x + y + z <= 9`, if y is at least 2 and z at least 3, x is at most 4.

That is full strength for an inequality. For an equation it is not: `2*x + 2*y + 2*z == 3` is
within bounds for a long time.
"""

from queenslab.solver_api import Condition

from ..._shapes import Linear
from . import Domains, Propagator, Removal


class SumPropagator(Propagator):
    def __init__(self, rule: str, constraint: Condition, linear: Linear) -> None:
        super().__init__(rule, constraint)
        self._linear = linear

    def prune(self, domains: Domains) -> list[Removal]:
        hopeless = self._linear.hopeless(domains.__getitem__)
        if hopeless is None:
            raise self.failure()
        return [(x, values, None) for x, values in hopeless.items()] if hopeless else []
