from queenslab.solver_api import Goal, Job
from queenslab.solvers._propagation.propagators.trial import TrialPropagator
from tests.solvers.propagation.brute_force import arguments, assert_sound, outcomes


def propagator(constraint, listed):
    return TrialPropagator("rule", constraint, Job(Goal.ALL))


def case(chance, xs):
    awkward = arguments(chance, len(xs), 2)

    def state(*v):
        a, b = awkward(v)
        return (v[0] * a) % 3 + b > v[1]

    return state(*xs), state


def test_sound():
    assert_sound(case, propagator, variables=(2, 3))


def test_full_strength_once_a_single_variable_is_open():
    met = 0
    for label, domains, left, needed in outcomes(case, propagator, range(-1, 5), (2, 3)):
        if sum(len(domain) > 1 for domain in domains) <= 1:
            assert left == needed, label
            met += 1
    assert met > 50
