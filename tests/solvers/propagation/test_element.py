import operator

import pytest

from queenslab import Model, count, element
from tests.solvers.propagation.brute_force import arguments, assert_full_strength, assert_sound

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def item(items, index):
    if not 0 <= index < len(items):
        raise ZeroDivisionError
    return items[index]


@pytest.mark.parametrize("compare", COMPARISONS)
def test_full_strength(compare):
    def case(chance, xs):
        constant, shift, flipped = chance.randint(0, 4), chance.randint(-1, 1), chance.random()

        def state(pick, index, result, *items):
            sides = [pick([*items, constant], index + shift), result]
            return compare(*(reversed(sides) if flipped < 0.5 else sides))

        return state(element, *xs), lambda *values: state(item, *values)

    assert_full_strength(case, variables=(3, 4, 5))


@pytest.mark.slow
def test_full_strength_in_a_sum():
    def state(pick, i, j, a, b, total):
        return 2 * pick([a, 1, 3], i) - pick([0, b], j) + 1 == total

    assert_full_strength(
        lambda _, xs: (state(element, *xs), lambda *values: state(item, *values)), variables=[5]
    )


@pytest.mark.slow
def test_sound_on_repeated_variables_and_nested_elements():
    def case(chance, xs):
        compare, awkward = chance.choice(COMPARISONS), arguments(chance, len(xs), 4)

        def state(pick, v):
            a, b, c, d = awkward(v)
            return compare(pick([v[0], a, b, pick([c, 2, 0], v[2])], v[1]), d)

        return state(element, xs), lambda *values: state(item, values)

    assert_sound(case)


@pytest.mark.filterwarnings("ignore:.*can never hold")
def test_the_search_uses_it():
    model = Model()
    items = [model.variable(f"x{i}", [i, i + 10]) for i in range(6)]
    model.require("picked", element(items, model.variable("i", range(6))) == 8)
    assert count(model, "gac").nodes == 1 < count(model, "arc-consistency").nodes
