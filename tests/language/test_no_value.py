"""Every way to have no value raises NoValue, which is still a ZeroDivisionError."""

import pytest

from queenslab import Constraint, Model, all_different, count, element, predicate
from queenslab.checking.checker import value_of
from queenslab.solver_api import NoValue, Predicate, bounds, evaluator, holds, may_hold, pruner


class Divides(Constraint):
    def meaning(self, a):
        return 6 % a == 0

    def prune(self, domain):
        return [{a for a in domain if 6 % a == 0}]


AT_ZERO = {
    "quotient": lambda q: 6 // q[0] > 0,
    "remainder": lambda q: 6 % q[0] >= 0,
    "by a plain zero": lambda q: q[0] // 0 > 0,
    "whole columns": lambda q: all_different(6 // q),
    "index": lambda q: element([5, 6], q[0] - 1) > 0,
    "key": lambda q: element({1: 5, 7: 6}, q[0]) > 0,
    "predicate": lambda q: predicate(lambda a: 6 % a == 0, q[0]),
    "bare node": lambda q: Predicate(lambda a: 6 % a == 0, [q[0]]),
    "own kind": lambda q: Divides(q[0]),
}


@pytest.mark.parametrize("make", AT_ZERO.values(), ids=AT_ZERO)
def test_each_evaluator_raises_it(make):
    condition = ~make(Model().one_per_row(1, 3))
    for ask in (
        lambda: evaluator(condition)([0]),
        lambda: bounds(condition)([0], [0]),
        lambda: value_of(condition, [0]),
    ):
        with pytest.raises(ZeroDivisionError) as raised:
            ask()
        assert raised.type is NoValue
    assert not holds(condition)([0]) and not may_hold(condition)([0], [0])


def test_a_pruner_raises_it():
    with pytest.raises(NoValue):
        pruner(Divides(Model().variable("x", range(3))))([{0, 1}])


@pytest.mark.parametrize("error", [ZeroDivisionError, NoValue])
def test_a_users_function_may_raise_either(error):
    def is_one(a):
        if a == 0:
            raise error
        return a == 1

    model = Model()
    model.require("not one", ~predicate(is_one, model.variable("x", range(4))))
    assert count(model, "backtracker").count == 2
