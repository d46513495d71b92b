"""A user's own constraint. Table, regular, circuit and cumulative have a file each."""

from itertools import pairwise

import pytest

from queenslab import Constraint, Model, count
from tests.solvers.propagation.brute_force import arguments, assert_full_strength, assert_sound


class Unpruned(Constraint):
    def meaning(self, *values):
        return all(a < b for a, b in pairwise(values))


class Increasing(Unpruned):
    def prune(self, *domains):
        left = list(domains)
        for i in range(1, len(left)):
            left[i] = {v for v in left[i] if any(u < v for u in left[i - 1])}
        for i in reversed(range(len(left) - 1)):
            left[i] = {v for v in left[i] if any(v < w for w in left[i + 1])}
        return left


class Idle(Unpruned):
    def prune(self, *domains):
        return domains


def stated(xs, items):
    return Increasing(*items(xs)), lambda *v: items(v) == sorted(set(items(v)))


@pytest.mark.slow
def test_it_is_as_strong_as_its_prune():
    assert_full_strength(lambda _, xs: stated(xs, list))


@pytest.mark.slow
def test_sound_on_repeated_variables_and_constants():
    assert_sound(lambda chance, xs: stated(xs, arguments(chance, len(xs), 3)))


def searched(kind, negated=False):
    model = Model()
    constraint = kind(*(model.variable(f"x{i}", range(5)) for i in range(4)))
    model.require("rising", ~constraint if negated else constraint)
    result = count(model, "gac")
    return result.count, result.nodes


@pytest.mark.slow
def test_the_search_uses_the_prune_and_still_tests_the_meaning():
    assert searched(Increasing) == (5, 1 + 2 + 3 + 4 + 5)
    assert searched(Idle) == searched(Unpruned)
    assert searched(Idle)[0] == 5 and searched(Idle)[1] > 100


@pytest.mark.slow
def test_a_negated_constraint_is_not_pruned_as_if_it_held():
    assert searched(Increasing, negated=True)[0] == 5**4 - 5


@pytest.mark.slow
def test_arguments_with_too_many_values_to_list_wait():
    model = Model()
    a, b, c = (model.variable(name, range(18)) for name in "abc")
    model.require("rising", Increasing(a * b * c, 1))
    assert count(model, "gac").count == 18**3 - 17**3
