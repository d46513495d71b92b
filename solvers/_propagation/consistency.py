"""The two strengths of propagation. `assigned` is the variable just set, or None at the root."""

from collections import deque

from .network import Domains, Network


def forward_check(network: Network, domains: Domains, assigned: int | None) -> None:
    """Prune the values that clash with the new assignment, and go no further."""
    if assigned is None:
        network.prune_root(domains)
        return
    (value,) = domains[assigned]
    for other, clashing in network.arcs.clashes(assigned, value).items():
        if not clashing.isdisjoint(domains[other]):
            network.prune_by_arc(domains, other, clashing, assigned)
    for propagator in network.wide[assigned]:
        network.prune_by(propagator, domains)


def make_arc_consistent(network: Network, domains: Domains, assigned: int | None) -> None:
    """Prune each value that clashes with all that a neighbour has left, until nothing changes."""
    if assigned is None:
        network.prune_root(domains)
    changed = deque(range(len(domains)) if assigned is None else [assigned])
    while changed:
        network.job.tick()
        variable = changed.popleft()
        pruned = []
        for other, unsupported in network.arcs.clashes_with_all(variable, domains[variable]):
            if not unsupported.isdisjoint(domains[other]):
                network.prune_by_arc(domains, other, unsupported, variable)
                pruned.append(other)
        for propagator in network.wide[variable]:
            pruned += network.prune_by(propagator, domains)
        changed.extend(other for other in dict.fromkeys(pruned) if other not in changed)
