"""Min-conflicts for any model: pick a variable in conflict, and give it its least bad value."""

import math
import operator
from bisect import bisect_left
from collections.abc import Sequence
from random import Random

from queenslab.solver_api import Condition, Job, Model, holds

from .._shapes import Domains, narrowed
from .conflicts import Clashes, Distance, measure

MAX_OPTIONS = 2_000  # values tried in one move; a larger domain is sampled
NOISE = 0.01  # the share of moves that are made at random
_PATIENCE = 20  # moves for each variable without a new fewest conflicts, before starting again
_MAX_MOVES = 100_000  # in all; fewer if there are few assignments to try


def find(model: Model, job: Job) -> list[int] | None:
    """A solution, or None on giving up."""
    domains, others = narrowed(model, job, up_to=MAX_OPTIONS)
    if not all(domains) or not all(holds(c)([]) for c in others if not c.scope):
        return None
    random, job.counters["moves"] = Random(job.seed), 0
    budget = min(100 * math.prod(map(len, domains)), _MAX_MOVES)
    while job.counters["moves"] < budget:
        values = [random.choice(domain) for domain in domains]
        if _repair(values, domains, others, random, job):
            return values
    return None


def _repair(
    values: list[int], domains: Domains, constraints: list[Condition], random: Random, job: Job
) -> bool:
    """Change `values` until they are a solution, or until the search seems lost."""
    watching, broken = [list[Distance | Clashes]() for _ in values], {}
    for constraint in constraints:
        job.tick()
        m = measure(constraint, values)
        for variable in constraint.scope:
            watching[variable].append(m)
        if conflicts := m.conflicts(values):
            broken[m] = conflicts

    fewest, stalled = sum(broken.values()), 0
    while broken and stalled < _PATIENCE * len(values):
        target = random.choice(list(broken))
        variable = target.culprit(random)
        options = _options(domains[variable], values[variable], random)
        costs = [0] * len(options)
        for m in watching[variable]:
            job.tick()
            costs = list(map(operator.add, costs, m.costs(variable, options, values)))
        least = min(costs)
        if least == costs[options.index(values[variable])]:
            target.insist(variable)
        best = [value for value, cost in zip(options, costs, strict=True) if cost == least]
        values[variable] = random.choice(options if random.random() < NOISE else best)

        for m in watching[variable]:
            m.update(variable, values)
            broken.pop(m, None)
            if conflicts := m.conflicts(values):
                broken[m] = conflicts
        job.counters["moves"] += 1
        stalled += 1
        if sum(broken.values()) < fewest:
            fewest, stalled = sum(broken.values()), 0
    return not broken


def _options(domain: Sequence[int], now: int, random: Random) -> Sequence[int]:
    """The whole domain; or if it is huge, strides of every size from `now`, and a few others."""
    if len(domain) <= MAX_OPTIONS:
        return domain
    at = bisect_left(domain, now)
    strides = [sign << power for power in range(len(domain).bit_length()) for sign in (-1, 1)]
    near = [domain[at + stride] for stride in strides if 0 <= at + stride < len(domain)]
    return [now, domain[0], domain[-1], *near, *random.sample(domain, len(near))]
