from itertools import combinations

import pytest

from queenslab import Model, all_different, count
from queenslab.solvers._propagation.propagators import Failure
from tests.solvers.propagation.brute_force import (
    arguments,
    assert_full_strength,
    assert_sound,
    whole,
)


def stated(items):
    def meaning(*values):
        return all(a != b for a, b in combinations(items(values), 2))

    return lambda xs: (all_different(items(xs)), meaning)


@pytest.mark.slow
def test_full_strength_on_variables():
    assert_full_strength(lambda _, xs: stated(list)(xs), values=range(6), variables=(2, 4, 5, 6))


@pytest.mark.slow
def test_full_strength_on_expressions_and_constants():
    shapes = [lambda x: x + 1, lambda x: x - 2, lambda x: x % 3, lambda x: x // 2, abs]

    def case(chance, xs):
        chosen = chance.choices(shapes, k=len(xs))
        constants = chance.choices(range(4), k=chance.randint(0, 2))
        return stated(lambda v: [f(x) for f, x in zip(chosen, v, strict=True)] + constants)(xs)

    assert_full_strength(case)


def test_sound_when_items_share_variables():
    assert_sound(lambda chance, xs: stated(arguments(chance, len(xs), chance.randint(1, 4)))(xs))


def pruned(domains, shift=0):
    model = Model()
    xs = [model.variable(f"x{i}", domain) for i, domain in enumerate(domains)]
    constraint = all_different(x + shift if shift else x for x in xs)
    return list(whole(constraint, domains).prune(list(map(frozenset, domains))))


def test_the_reason_is_the_hall_set():
    domains = [[2, 5], [1, 2, 7, 9], [5, 7], [2, 7]]
    assert pruned(domains) == [(1, {2, 7}, ((0, 2, 3), "AllDifferent", (2, 5, 7), True))]
    assert pruned(domains, 10) == [(1, [2, 7], ((0, 2, 3), "AllDifferent", (12, 15, 17), False))]


def test_a_failure_names_the_crowd_and_no_one_else():
    with pytest.raises(Failure) as failure:
        pruned([[1, 2], [1, 5, 6], [1, 2], [1, 2]])
    assert failure.value.reason == ((0, 2, 3), "AllDifferent", (1, 2), True)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*can never hold")
def test_a_pigeonhole_fails_at_the_root():
    model = Model()
    model.require("apart", all_different(model.variable(f"p{i}", range(7)) for i in range(8)))
    assert (count(model, "gac").nodes, count(model, "gac").count) == (1, 0)
    assert count(model, "arc-consistency").nodes > 2_000
