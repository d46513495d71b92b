from queenslab import table
from tests.engine.brute_force import arguments, assert_full_strength, assert_sound


def stated(chance, xs, items):
    width = len(items(xs))
    rows = [chance.choices(range(-1, 5), k=width) for _ in range(chance.choice([0, 10, 60]))]
    return table(items(xs), rows), lambda *values: items(values) in rows


def test_full_strength():
    assert_full_strength(lambda chance, xs: stated(chance, xs, list), variables=(1, 2, 3, 4))


def test_full_strength_on_expressions_and_constants():
    assert_full_strength(
        lambda chance, xs: stated(chance, xs, lambda v: [4 // v[0], 2, v[1] % 3]), variables=[2]
    )


def test_sound_on_repeated_variables():
    assert_sound(lambda chance, xs: stated(chance, xs, arguments(chance, len(xs), 3)))
