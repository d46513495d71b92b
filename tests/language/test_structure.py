"""Expressions have one key only if they were written alike."""

from itertools import combinations

from queenslab import Model, all_different, element, load, maximum, minimum, predicate, table
from queenslab.solver_api import Predicate, structure_of


class Unhashable(list):
    __call__ = max


PLAIN = [
    lambda a, b: a + 1 < b,
    lambda a, b: a + 2 < b,
    lambda a, b: a + 1 <= b,
    lambda a, b: a + 1 < a,
    lambda a, b: 2 * a + 1 < b,
    lambda a, b: a // b,
    lambda a, b: a % b,
    lambda a, b: (a > 0) & (b > 0),
    lambda a, b: (a > 0) | (b > 0),
    lambda a, b: element([a, 1], b),
    lambda a, b: element([a, 2], b),
    all_different,
    maximum,
    minimum,
]
WITH_DATA = [
    lambda a, b: table([a, b], [(0, 1)]),
    lambda a, b: table([a, b], [(1, 0)]),
    lambda a, b: predicate(min, a, b),
    lambda a, b: Predicate(Unhashable(), [a, b]),
    lambda a, b: predicate(max, a, b),
]


def test_only_renaming_overlooks_which_variables_they_are():
    a, b, c = Model().one_per_row(3)
    for write in PLAIN:
        assert structure_of(write(a, b)) == structure_of(write(a, b)) != structure_of(write(c, a))
        assert structure_of(write(a, b), renamed=True) == structure_of(write(c, a), renamed=True)


def test_different_expressions_have_different_keys():
    a, b = Model().one_per_row(2)
    for one, other in combinations([write(a, b) for write in PLAIN + WITH_DATA], 2):
        for renamed in (False, True):
            assert structure_of(one, renamed=renamed) != structure_of(other, renamed=renamed)


def test_whole_columns_are_not_spelled_out():
    first, second = (
        [structure_of(rule.constraints[0]) for rule in load(n=10**6).rules] for _ in range(2)
    )
    assert first == second and len(set(first)) == 3 and len(str(first)) < 1000
