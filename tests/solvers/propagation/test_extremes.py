import operator
from itertools import product

import pytest

from queenslab import Model, count, maximum, minimum
from queenslab.solver_api import evaluator
from queenslab.solvers._propagation.extremes import split_extremes

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
SIDES = [
    lambda extreme, a, b, c: (extreme(a, b, c), 1),
    lambda extreme, a, b, c: (c, extreme(a, b + 1, 0)),
    lambda extreme, a, b, c: (3 - 2 * extreme(a, b), c + 1),
    lambda extreme, a, b, c: (0 * extreme(a, 2 // b) + c, 1),
    lambda extreme, a, b, c: (extreme(a, 2 // b), 2 // c),
    lambda extreme, a, b, c: (extreme(a, b) + a, extreme(b, c)),
]


def holds(condition, *arguments):
    try:
        return bool(condition(*arguments))
    except ZeroDivisionError:
        return False


@pytest.mark.parametrize("compare", COMPARISONS)
@pytest.mark.parametrize(("stated", "plain"), [(maximum, max), (minimum, min)])
def test_the_pieces_say_the_same(compare, stated, plain):
    model = Model()
    xs = [model.variable(name, range(-1, 3)) for name in "abc"]
    for sides in SIDES:
        pieces = list(map(evaluator, split_extremes(compare(*sides(stated, *xs)))))
        for values in product(range(-1, 3), repeat=3):
            expected = holds(lambda sides, v: compare(*sides(plain, *v)), sides, values)
            assert all(holds(piece, values) for piece in pieces) == expected, values


@pytest.mark.parametrize("solver", ["forward-checking", "arc-consistency", "gac"])
def test_a_bound_prunes_at_the_root(solver):
    model = Model()
    xs = [model.variable(name, range(9)) for name in "abcde"]
    model.require("between", maximum(xs) < 5, -minimum(xs) <= -4)
    result = count(model, solver)
    assert (result.count, result.nodes) == (1, 6)


@pytest.mark.parametrize("solver", ["forward-checking", "arc-consistency", "gac"])
def test_the_fewest_colours_take_no_long_search(solver):
    pruned, plain = (count("graph-colouring", name) for name in (solver, "backtracker"))
    assert (pruned.count, pruned.objective) == (plain.count, plain.objective)
    assert pruned.nodes < 2 * plain.nodes
