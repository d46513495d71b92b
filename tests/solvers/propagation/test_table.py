import pytest

from queenslab import Model, table
from queenslab.solver_api import InTable
from tests.solvers.propagation.brute_force import arguments, assert_full_strength, assert_sound
from tests.solvers_under_test import solution_set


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


@pytest.mark.slow
def test_sound_on_repeated_variables():
    assert_sound(lambda chance, xs: stated(chance, xs, arguments(chance, len(xs), 3)))


@pytest.mark.parametrize("solver", ["backtracker", "forward-checking", "arc-consistency", "gac"])
def test_a_search_looks_a_table_up_and_never_spells_it_out(solver, monkeypatch):
    """Testing every row of its decomposition at each node is 40 times slower on a crossword."""
    monkeypatch.setattr(InTable, "decomposition", lambda *_: pytest.fail("it was decomposed"))
    model = Model()
    a, b, c = (model.variable(name, range(9)) for name in "abc")
    model.require("listed", table([a, b + 1, c], [(0, 1, 2), (0, 3, 4), (5, 5, 5)]))
    assert solution_set(model, solver) == {(0, 0, 2), (0, 2, 4), (5, 4, 5)}
