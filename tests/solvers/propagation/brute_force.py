"""Holds one propagator, working alone, against trying every combination of values.

A case is a function of a `Random` and some variables. It returns a constraint on them, and the
same condition in plain Python, as a function of their values.
"""

import random
import warnings
from itertools import product

from queenslab import InputWarning, Model
from queenslab.solver_api import Goal, Job
from queenslab.solvers._propagation.propagators import Failure
from queenslab.solvers._propagation.propagators.building import Builder

CASES = 300


def whole(constraint, listed):
    return Builder(listed, Job(Goal.ALL)).propagator("rule", constraint)


def left_by(propagator, domains):
    """The domains after one call; None if it fails."""
    domains = list(map(frozenset, domains))
    try:
        for x, values, _ in propagator.prune(domains):
            domains[x] = domains[x].difference(values)
            if not domains[x]:
                return None
    except Failure:
        return None
    return domains


def supported(meaning, domains):
    """Each variable's values that are in a solution; None if there is no solution."""

    def holds(values):
        try:
            return meaning(*values)
        except ZeroDivisionError:
            return False

    solutions = list(filter(holds, product(*domains)))
    return list(map(frozenset, zip(*solutions, strict=True))) or None


def outcomes(case, make, values, variables):
    """For each random case: a label, its domains, what the propagator left, and what it should.

    The propagator is made for wide domains and run on narrower ones, as in a search.
    """
    for seed in range(CASES):
        chance, model = random.Random(seed), Model()
        xs = [model.variable(f"x{i}", values) for i in range(chance.choice(variables))]
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            constraint, meaning = case(chance, xs)
        sizes = [chance.randint(1, min(4, len(values))) for _ in xs]
        domains = [frozenset(chance.sample(values, size)) for size in sizes]
        left = left_by(make(constraint, [x.domain for x in xs]), domains)
        yield (seed, constraint, domains), domains, left, supported(meaning, domains)


def assert_sound(case, make=whole, values=range(-1, 5), variables=(3, 4)):
    """It never removes a value that is in a solution. So that this means something, it prunes."""
    pruned = 0
    for label, domains, left, needed in outcomes(case, make, values, variables):
        if needed:
            assert left and all(map(frozenset.issubset, needed, left)), label
            pruned += left != domains
    assert pruned >= CASES // 30


def assert_full_strength(case, make=whole, values=range(-1, 5), variables=(3, 4)):
    """It removes exactly the values that are in no solution."""
    pruned = failed = 0
    for label, domains, left, needed in outcomes(case, make, values, variables):
        assert left == needed, label
        failed += left is None
        pruned += left not in (None, domains)
    assert pruned >= CASES // 30 and failed


def arguments(chance, variables, how_many):
    """Functions from variables, or their values, to awkward arguments.

    They repeat variables, and include constants and expressions that may divide by zero.
    """

    def one():
        i, j, k = chance.randrange(variables), chance.randrange(variables), chance.randint(0, 3)
        return chance.choice(
            [
                *[lambda xs: xs[i]] * 5,
                lambda xs: k,
                lambda xs: xs[i] + 1,
                lambda xs: 4 // xs[i],
                lambda xs: abs(xs[i] - xs[j]),
            ]
        )

    chosen = [one() for _ in range(how_many)]
    return lambda xs: [argument(xs) for argument in chosen]
