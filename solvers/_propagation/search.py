"""Depth-first search with propagation. Each branch gets its own copy of the domains."""

from collections.abc import Callable, Sequence

from queenslab.solver_api import Solver, Status, Step

from .network import Domains, Failure, Network, refuse_large_network

Choose = Callable[[Domains, Sequence[int]], int]
Propagate = Callable[[Network, Domains, int | None], None]


def in_order(domains: Domains, unassigned: Sequence[int]) -> int:
    return unassigned[0]


def smallest_domain(domains: Domains, unassigned: Sequence[int]) -> int:
    """Fail first: a dead end is cheapest near the root. Ties go to the lowest index."""
    return min(unassigned, key=lambda variable: len(domains[variable]))


def search(network: Network, choose: Choose, propagate: Propagate) -> None:
    job, trace = network.job, network.job.trace

    def explore(domains: Domains, assigned: int | None, unassigned: list[int]) -> None:
        job.visit()
        try:
            propagate(network, domains, assigned)
        except Failure as failure:
            if trace:
                trace(Step("fail", failure.variable, rule=failure.rule))
            return
        if not unassigned:
            job.found([value for (value,) in domains])
            return
        variable = choose(domains, unassigned)
        rest = unassigned.copy()
        rest.remove(variable)
        for value in sorted(domains[variable]):
            branch = domains.copy()  # so backtracking is just returning
            branch[variable] = frozenset([value])
            if trace:
                trace(Step("place", variable, value))
            explore(branch, variable, rest)
            if trace:
                trace(Step("undo", variable, value))

    explore(list(network.domains), None, list(range(len(network.domains))))


def pseudocode(pick: str, prune: str) -> tuple[tuple[str, str], ...]:
    return (
        ("def search(domains):", "start"),
        ("    if all are assigned: show it; return", "solution"),
        (f"    for value in domains[{pick}]:", ""),
        ("        assign it, in a copy of domains", "place"),
        (f"        {prune}", "prune"),
        ("        if none is empty: search(copy)", "fail"),
        ("        drop the copy", "undo"),
    )


class PropagationSolver(Solver):
    """A subclass's `search` passes its two choices to `run`."""

    def prepare(self) -> None:
        refuse_large_network(self.model)

    def build(self) -> None:
        self.network = Network(self.model, self.job)

    def run(self, choose: Choose, propagate: Propagate) -> Status:
        search(self.network, choose, propagate)
        return Status.COMPLETE
