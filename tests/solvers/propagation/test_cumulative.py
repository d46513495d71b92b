import pytest

from queenslab import Model, cumulative
from tests.solvers.propagation.brute_force import arguments, assert_sound, left_by, whole


def stated(xs, parts):
    def fits(*values):
        *columns, capacity = parts(values)
        tasks = list(zip(*columns, strict=True))
        return all(
            sum(need for start, length, need in tasks if start <= t < start + length) <= capacity
            for t in range(-5, 15)
        )

    return cumulative(*parts(xs)), fits


@pytest.mark.slow
def test_sound():
    def case(chance, xs):
        lengths, needs = (chance.choices(range(4), k=len(xs)) for _ in range(2))
        capacity = chance.randint(1, 4)
        return stated(xs, lambda v: (v, lengths, needs, capacity))

    assert_sound(case)


@pytest.mark.slow
def test_sound_on_repeated_variables_and_variable_amounts():
    def case(chance, xs):
        awkward = arguments(chance, len(xs), 10)

        def parts(v):
            *items, capacity = awkward(v)
            return items[:3], list(map(abs, items[3:6])), list(map(abs, items[6:])), capacity

        return stated(xs, parts)

    assert_sound(case, values=range(5))


def test_a_task_keeps_clear_of_the_part_that_another_must_run():
    model = Model()
    a, b = model.variable("a", [2, 3]), model.variable("b", range(8))
    propagator = whole(cumulative([a, b], [3, 2], [2, 2], 3), [a.domain, b.domain])
    assert left_by(propagator, [a.domain, b.domain]) == [{2, 3}, {0, 1, 5, 6, 7}]
