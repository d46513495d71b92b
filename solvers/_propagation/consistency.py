"""Three strengths of propagation. `assigned` is the variable just set, or None at the root."""

from collections import deque
from collections.abc import Callable, Iterable

from .network import Network
from .propagators import Domains, Propagator

Propagate = Callable[[Network, Domains, int | None], None]


def forward_check(network: Network, domains: Domains, assigned: int | None) -> None:
    """Prune the values that clash with the new assignment, and go no further."""
    if assigned is None:
        network.prune_root(domains)
        clues = [x for x, domain in enumerate(domains) if len(domain) == 1]
        for clue in clues:  # each is as good as assigned
            forward_check(network, domains, clue)
        return
    (value,) = domains[assigned]
    for y, clashing in network.arcs.clashes(assigned, value).items():
        if not clashing.isdisjoint(domains[y]):
            network.prune_by_arc(domains, y, clashing, assigned)
    for propagator in network.wide[assigned]:
        network.prune_by(propagator, domains)


def make_arc_consistent(network: Network, domains: Domains, assigned: int | None) -> None:
    """Prune each value that clashes with all that a neighbour has left, until nothing changes."""
    _spread(network, domains, _first_changes(network, domains, assigned))


def make_gac(network: Network, domains: Domains, assigned: int | None) -> None:
    """The same, and whenever that has nothing left to do, let a whole constraint prune."""
    changed = _first_changes(network, domains, assigned)
    waiting: dict[Propagator, None] = {}  # a queue without repeats
    while True:
        for x in _spread(network, domains, changed):
            waiting.update(dict.fromkeys(network.whole[x]))
        if not waiting:
            return
        propagator = next(iter(waiting))
        del waiting[propagator]
        changed = network.prune_by(propagator, domains)


def _first_changes(network: Network, domains: Domains, assigned: int | None) -> Iterable[int]:
    if assigned is not None:
        return [assigned]
    network.prune_root(domains)
    return range(len(domains))


def _spread(network: Network, domains: Domains, changed: Iterable[int]) -> list[int]:
    """AC-3: a variable that changes has its neighbours revised. Returns all that changed."""
    queue, done = deque(changed), []
    while queue:
        x = queue.popleft()
        done.append(x)
        pruned = []
        for y, unsupported in network.arcs.clashes_with_all(x, domains[x]):
            if not unsupported.isdisjoint(domains[y]):
                network.prune_by_arc(domains, y, unsupported, x)
                pruned.append(y)
        for propagator in network.wide[x]:
            pruned += network.prune_by(propagator, domains)
        queue.extend(y for y in dict.fromkeys(pruned) if y not in queue)
    return done
