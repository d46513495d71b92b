"""Depth-first search with propagation. Each branch gets its own copy of the domains."""

from collections.abc import Callable
from dataclasses import dataclass

from queenslab.solver_api import Job

from .heuristics import Choose, Order
from .network import Network
from .propagators import Domains, Failure
from .state import State

Prune = Callable[[State, int | None], None]


@dataclass
class Search:
    job: Job
    network: Network
    propagate: Prune
    choose: Choose
    order: Order

    def run(self) -> None:
        domains = [frozenset(values) for values in self.network.declared]
        self.explore(domains, list(range(len(domains))), assigned=None)

    def explore(self, domains: Domains, unassigned: list[int], assigned: int | None) -> None:
        """Visit a node and all below it. `assigned` is the variable just set; None at the root."""
        self.job.visit()
        state = State(self.network, domains, unassigned)
        try:
            self.propagate(state, assigned)
        except Failure as failure:
            self.network.blame(failure)
            return
        if not unassigned:
            self.job.found([value for (value,) in domains])
            return
        x = self.choose(state)
        rest = unassigned.copy()
        rest.remove(x)
        for value in self.order(state, x):
            branch = domains.copy()  # so backtracking is just returning
            branch[x] = frozenset([value])
            self.explore(branch, rest, x)
