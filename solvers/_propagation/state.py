"""What a heuristic can ask about the node that the search has reached."""

from dataclasses import dataclass
from random import Random

from .network import Network
from .propagators import Domains, Failure


@dataclass(slots=True)
class State:
    _network: Network
    domains: Domains  # after propagation
    unassigned: list[int]  # ascending

    @property
    def random(self) -> Random:
        """Random numbers that follow the seed."""
        return self._network.random

    def neighbours(self, x: int) -> frozenset[int]:
        """The variables that share a constraint with `x`, assigned or not."""
        return self._network.neighbours(x)

    def weighted_degree(self, x: int) -> int:
        """The constraints between `x` and unassigned variables, plus the failures they caused."""
        others = set(self.unassigned) - {x}
        live = [scope for scope in self._network.scopes[x] if not scope.isdisjoint(others)]
        return sum(1 + self._network.failures[scope] for scope in live)

    def ruled_out(self, x: int, value: int) -> int:
        """How many values of other variables forward checking would prune after `x = value`."""
        network, domains = self._network, self.domains
        network.job.tick()
        lost: set[tuple[int, int]] = set()  # each is a variable and one of its values
        for y, clashing in network.arcs.clashes(x, value).items():
            lost.update([(y, other) for other in clashing & domains[y]])

        branch = domains.copy()
        branch[x] = frozenset([value])
        for propagator in network.wide[x]:
            try:
                for y, values, _ in propagator.prune(branch):
                    lost.update([(y, other) for other in values])
            except Failure:  # so every value of its other variables is lost
                for y in set(propagator.scope) - {x}:
                    lost.update([(y, other) for other in domains[y]])
        return len(lost)
