"""Adds what follows from a network, so that the search sees dead ends sooner."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np

from queenslab.solver_api import Job

from .limits import MAX_DOMAIN
from .network import FORBIDDEN, HARMLESS, Demand, Lookup, Network
from .tabulating import Cases

_MAX_WORK = 2**27  # literals compared


def project_lookups(network: Network, job: Job) -> None:
    """Two literals clash if a lookup forbids every case that has both. A lookup that says no
    more than those clashes is dropped."""
    groups, network.lookups = network.lookups, []
    for group in groups:
        job.tick()
        if len(group) > 1 or not _is_only_clashes(network, network.without_the_dead(group[0])):
            network.lookups.append(group)


def _is_only_clashes(network: Network, lookup: Lookup) -> bool:
    forbidden, explained = lookup.marks == FORBIDDEN, np.zeros(1, bool)
    for first, second in combinations(range(forbidden.ndim), 2):
        others = tuple(side for side in range(forbidden.ndim) if side not in (first, second))
        clashes = np.logical_and.reduce(forbidden, others, keepdims=True)
        if clashes.any():
            network.add_clashes(lookup.axes[first], lookup.axes[second], clashes.squeeze(others))
            explained = explained | clashes
    # The marks of an all-different's only item bind nothing, but they can show a symmetry.
    return bool((forbidden == explained).all() and lookup.marks.max() <= HARMLESS)


def add_implied_clashes(network: Network) -> None:
    """If `x == 1` leaves y only the value 2, then `x == 1` clashes with all that `y == 2` does."""
    starts = [literals.start for literals in network.literals]
    if not starts:
        return
    fitting = ~network.clash & network.alive
    choices = np.add.reduceat(fitting.view(np.uint8), starts, axis=1, dtype=np.uint8)
    network.alive &= choices.all(axis=1)
    # With two values, "not this" and "that" are one thing, and there is nothing to learn.
    is_long = np.add.reduceat(network.alive, starts, dtype=int) > 2
    fitting &= ((choices == 1) & is_long)[:, network.owners]
    np.fill_diagonal(fitting, False)
    if fitting.sum() * len(fitting) <= _MAX_WORK:
        forcing = np.flatnonzero(fitting.any(axis=1))
        learned = [network.clash[fitting[x]].any(axis=0) for x in forcing]
        for literal, clashes in zip(forcing, learned, strict=True):
            network.clash[literal] |= clashes
            network.clash[:, literal] |= clashes


def add_implied_demands(network: Network, all_differents: Iterable[list[Cases]]) -> None:
    """If eight queens must differ in eight columns, then each column needs a queen."""
    groups = [(len(items), _givers(network, _pairs(items))) for items in all_differents]
    # The variables may differ without a rule that says so in one piece.
    stated = [x for x in range(len(network.values)) if network.owners[x] < network.stated]
    givers = _givers(network, ((x, network.values[x]) for x in stated))
    if len(givers) <= network.stated and all(map(network.is_at_most_one, givers)):
        groups.append((network.stated, givers))

    known = {tuple(network.left(x).tolist()) for x in range(len(network.literals))}
    for items, givers in groups:
        network.is_impossible |= len(givers) < items
        if len(givers) == items and max(map(len, givers), default=0) <= MAX_DOMAIN:
            network.implied += [Demand(literals, 1) for literals in givers if literals not in known]
            known.update(givers)


def _pairs(items: list[Cases]) -> Iterator[tuple[int, int]]:
    for item in items:
        yield from zip(item.axes[0].tolist(), item.values.tolist(), strict=True)


def _givers(network: Network, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, ...]]:
    """For each value, the living literals that give it."""
    givers, alive = defaultdict(list), network.alive.tolist()
    for literal, value in pairs:
        if alive[literal]:
            givers[value].append(literal)
    return [tuple(sorted(literals)) for literals in givers.values()]
