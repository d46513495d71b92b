import operator

import pytest

from queenslab.solver_api import Goal, Job
from queenslab.solvers._propagation.propagators.sums import SumPropagator
from queenslab.solvers._shapes import as_linear
from tests.solvers.propagation.brute_force import assert_full_strength, assert_sound


def propagator(constraint, listed):
    return SumPropagator("rule", constraint, as_linear(constraint, listed, Job(Goal.ALL)))


def sums(compare):
    def case(chance, xs):
        weights, bound = chance.choices([-2, -1, 1, 3], k=len(xs)), chance.randint(-3, 8)

        def state(*v):  # the first variable comes twice
            return compare(sum(map(operator.mul, weights, v)) + abs(v[0] - 2), bound)

        return state(*xs), state

    return case


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
def test_full_strength_on_an_inequality(compare):
    assert_full_strength(sums(compare), propagator)


@pytest.mark.slow
def test_sound_on_an_equation():
    assert_sound(sums(operator.eq), propagator)
