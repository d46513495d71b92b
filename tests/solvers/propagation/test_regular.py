import pytest

from queenslab import regular
from tests.solvers.propagation.brute_force import arguments, assert_full_strength, assert_sound


def stated(chance, xs, items):
    pairs = [(state, value) for state in "abc" for value in range(5)]
    moves = {pair: chance.choice("abc") for pair in chance.sample(pairs, 10)}
    accepting = chance.sample("abc", chance.randint(1, 2))

    def accepts(*values):
        state = "a"
        for value in items(values):
            state = moves.get((state, value))
        return state in accepting

    return regular(items(xs), moves, "a", accepting), accepts


@pytest.mark.slow
def test_full_strength():
    assert_full_strength(lambda chance, xs: stated(chance, xs, list), variables=(1, 3, 5))


@pytest.mark.slow
def test_sound_on_repeated_variables_and_constants():
    assert_sound(lambda chance, xs: stated(chance, xs, arguments(chance, len(xs), 4)))
