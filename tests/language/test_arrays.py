"""Arrays behave as NumPy's do, and names come back as names."""

from itertools import permutations, product

import numpy as np
import pytest

from queenslab import (
    InputError,
    Model,
    Solution,
    all_different,
    count,
    element,
    load,
    predicate,
    regular,
    solve,
    table,
)
from queenslab.solver_api import bounds, decompose
from tests.solvers_under_test import EXHAUSTIVE, HEADLINE, solution_set

DATA = np.array([[3, 0, 2, 1], [1, 2, 0, 3], [2, 2, 1, 0]])
W = np.arange(12).reshape(3, 4) - 5


@pytest.mark.parametrize(
    "text",
    [
        *("x", "x[1]", "x[-1, -2]", "x[1][2]", "x[:, 1]", "x[1:, ::-2]", "x[..., 0]", "x[None, 0]"),
        *("x[[0, 2]]", "x[[0, 2], [1, 3]]", "x[W > 0]", "x[np.int64(1), 2:]", "x[5:]"),
        *("x.T", "x.T[1:3]", "x.flatten()", "x.reshape(2, -1)", "x.diagonal(1)", "x.transpose()"),
        *("x + 1", "1 - x", "x * W", "W * x", "W - x", "x + [1, 2, 3, 4]", "x[0] + range(4)"),
        *("x // 2", "W % (x + 1)", "-x", "abs(x - 2)", "x[:, None, 0] - x[None, :, 1]"),
        *("x == 2", "W >= x", "x != x[0]", "x[0, 0] > x", "x[0, 0] * W", "W + x[0, 1]"),
        *("(x > 0) & (x < 3)", "(x == 0) | (W > 0)", "(W > 0) & (x > 1)", "~(x == 1)"),
        *("x.sum()", "x.sum(axis=0)", "sum(x)", "x.max(1)", "x.min()", "(x > 0).all(axis=1)"),
        *("(x > 2).any()", "(x * (W > 0)).sum()", "x @ W.T", "W[0] @ x[1]", "np.dot(x, W[0])"),
        *("np.fliplr(x)", "np.diag(x)", "np.concatenate([x, x])", "np.sum(x, axis=1)", "np.max(x)"),
        *("x[x[0, 2]]", "x[1, x[0, 0]]", "x[x[0, 3], x[0, 2]]", "x[:, x[1, 1]]", "x[..., x[0, 0]]"),
        *("np.abs(x - 2)", "np.maximum(x, W)", "np.minimum(1, x)", "x.sum(axis=(0, 1))"),
        *("x.ravel()", "x[0].dot(W[0])", "np.int64(2) * x", "W[:, :3] @ x", "x[0] + list(x[1])"),
        *("x**2", "(x - 2) ** 3", "x**0", "x[0, 0] ** abs(W)", "np.square(x)", "np.power(x, 2)"),
        *("np.abs(x[0, 1] - x[0, 0])", "np.maximum(x[0, 0], W)", "np.int64(2) < x[0, 0]"),
        *("np.where(x > 1, W, -x)", "np.where(W > 0, x, 7)", "np.int64(7) // x[0, 0]"),
        *("x[0][x[1]]", "x[x[2, 0] - 1, 1:]", "x[x[2], [0, 1, 2, 3]]"),
    ],
)
def test_an_array_gives_what_numpy_gives(text):
    model = Model()
    x = model.array("x", (3, 4), range(4))
    solution = Solution(model, DATA.flatten())
    expected = np.asarray(eval(text, {"x": DATA, "W": W, "np": np})).astype(int).tolist()
    assert solution[eval(text, {"x": x, "W": W, "np": np})] == expected


@pytest.mark.parametrize("solver", EXHAUSTIVE)
def test_a_latin_square_with_clues(solver):
    model = Model()
    x = model.array("x", (3, 3), (k for k in (1, 2, 3)), given=[[None] * 3] * 2 + [[None, None, 2]])
    model.require("lines", map(all_different, x), map(all_different, x.T))
    rows = list(permutations((1, 2, 3)))
    latin = [s for s in product(rows, repeat=3) if {*zip(*s, strict=True)} <= {*rows}]
    assert solution_set(model, solver) == {sum(s, ()) for s in latin if s[2][2] == 2}


def test_an_index_past_either_end_breaks_the_constraint():
    model = Model()
    x, i = model.array("x", (2, 2), [7]), model.array("i", 2, range(-1, 3))
    model.require("negated", ~(x[i[0], i[1]] == 0))
    for solver in HEADLINE:
        found = [s[i] for s in solve(model, solver, limit=None).solutions]
        assert sorted(found) == [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_arrays_mix_with_a_board():
    model = load("queens", n=6)
    q, back = model.columns, model.array("back", 6, range(6))
    model.require("rows of columns", (q[back[col]] == col for col in range(6)))
    model.require("a sum", (q + back).sum() == 30, element(np.array([5, 6]), q[0] % 2) >= 5)
    model.require("picked together", element(range(0, 60, 10), back).sum() == 150)
    assert count(model).count == 4


def test_a_huge_array_is_refused_before_it_is_made():
    with pytest.raises(InputError, match="too large"):
        Model().array("x", (10**6, 10**6), range(2))


def test_names_are_unique():
    model = Model()
    model.array("x", 2, range(2))
    for make in (lambda: model.variable("x", [0]), lambda: model.array("x", 1, [0])):
        with pytest.raises(InputError, match="already"):
            make()


@pytest.mark.parametrize("solver", EXHAUSTIVE)
def test_names_are_compared_by_name_whatever_their_order(solver):
    model = Model()
    a, b = model.variable("a", ["red", "green"]), model.variable("b", ["blue", "green", "red"])
    model.require("alike", (a == b) | (b == "blue"), a != "blue")
    found = {(s[a], s["b"]) for s in solve(model, solver, limit=None).solutions}
    assert found == {("red", "red"), ("green", "green"), ("red", "blue"), ("green", "blue")}


@pytest.mark.parametrize("solver", HEADLINE)
@pytest.mark.parametrize(
    ("stated", "plain"),
    [
        (lambda x, i: all_different(x), lambda x, i: len(set(x)) == 3),
        (lambda x, i: all_different(x[0], "day"), lambda x, i: x[0] != "day"),
        (lambda x, i: x.among(["day", "off"]), lambda x, i: "night" not in x),
        (lambda x, i: x.among("off"), lambda x, i: set(x) == {"off"}),
        (lambda x, i: x[i] == "off", lambda x, i: x[i] == "off"),
        (lambda x, i: (x == "day").sum() == i, lambda x, i: x.count("day") == i),
        (lambda x, i: x == ["off", x[2], "day"], lambda x, i: x == ("off", "day", "day")),
        (lambda x, i: element(["off", "ill"], i) == x[0], lambda x, i: (x[0], i) == ("off", 0)),
        (lambda x, i: table([x[0], i], [("off", 1)]), lambda x, i: (x[0], i) == ("off", 1)),
        (
            lambda x, i: predicate(lambda s, k: len(s) > k + 3, x[1], i),
            lambda x, i: len(x[1]) > i + 3,
        ),
        (
            lambda x, i: regular(x, {(0, "day"): 0, (0, "off"): 1, (1, "off"): 1}, 0, [1]),
            lambda x, i: "night" not in x and sorted(x) == list(x) and "off" in x,
        ),
    ],
)
def test_names_in_each_constraint(solver, stated, plain):
    shifts = ["day", "night", "off"]
    model = Model()
    x, i = model.array("x", 3, shifts), model.variable("i", range(2))
    model.require("rule", stated(x, i))
    found = {(tuple(s["x"]), s[i]) for s in solve(model, solver, limit=None).solutions}
    cases = product(product(shifts, repeat=3), range(2))
    assert found == {case for case in cases if plain(*case)} != set()


def test_a_word_is_a_row_of_letters():
    model = Model()
    word = model.array("word", 2, list("aton"))
    model.require("a word", table(word, ["at", "no"]))
    assert {"".join(s[word]) for s in solve(model, limit=None).solutions} == {"at", "no"}


@pytest.mark.parametrize("solver", EXHAUSTIVE)
def test_a_power_is_a_product(solver):
    model = Model()
    q = model.one_per_row(3, 5)
    model.require("squares", all_different((q - 2) ** 2))
    model.require("cubes", (q[0] - 3) ** 3 < q[1] ** 1, (1 // q[2]) ** 0 == 1)
    assert solution_set(model, solver) == {
        p
        for p in product(range(5), repeat=3)
        if len({(c - 2) ** 2 for c in p}) == 3 and (p[0] - 3) ** 3 < p[1] and p[2] != 0
    }


def test_an_objective_over_all_the_columns_needs_a_value_in_every_row():
    model = Model()
    q = model.one_per_row(2, 3)
    model.maximize(all_different(2 // q))
    for solver in HEADLINE:
        assert solution_set(model, solver) == {(1, 2), (2, 1)}


@pytest.mark.parametrize("solver", HEADLINE)
def test_a_dictionary_is_indexed_by_names(solver):
    hours = {"off": 0, "night": 10, "day": 8}
    change = {("day", "off"): 1, ("night", "off"): 2, ("off", "off"): 0, ("day", "night"): 5}
    model = Model()
    model.variable("earlier names", ["late"])
    shift = model.array("shift", 3, ["day", "night", "off"])
    model.require("hours", element(hours, shift).sum() >= 16)
    model.require("change", element(change, (shift[0], shift[1])) <= 2)
    found = {tuple(s[shift]) for s in solve(model, solver, limit=None).solutions}
    assert found == {
        week
        for week in product(hours, repeat=3)
        if sum(map(hours.get, week)) >= 16 and change.get(week[:2], 9) <= 2
    }


def test_part_of_a_key_may_be_a_plain_name():
    rank = {("ann", "al"): 1, ("ann", "bo"): 0, ("di", "al"): 0, ("di", "bo"): 1}
    model = Model()
    husband = model.variable("husband", ["al", "bo"])
    model.require("first choice", element(rank, ("ann", husband)) == 0)
    assert [s[husband] for s in solve(model, "backtracker", None).solutions] == ["bo"]


def test_a_condition_is_an_index_of_0_or_1_among_rows_too():
    model = Model()
    b, x = model.variable("b", [False, True]), model.variable("x", range(3))
    model.require("cost", element([[1, 5], [5, 2]], (b, x > 1)) == 5)
    assert solution_set(model, "backtracker") == {(0, 2), (1, 0), (1, 1)}


@pytest.mark.parametrize("prices", [{2: 7, 1: 5, 3: 6}, {-1: 7, 4: 5, 10**9: 6}, {0: 6}])
def test_a_number_that_is_no_key_breaks_the_constraint(prices):
    model = Model()
    x = model.variable("x", range(-2, 6))
    model.require("negated", ~(element(prices, x) == 5))
    for solver in HEADLINE:
        assert solution_set(model, solver) == {(k,) for k in prices if prices[k] != 5 and k < 6}


@pytest.mark.parametrize("solver", HEADLINE)
def test_a_variable_of_false_and_true_is_a_condition(solver):
    model = Model()
    b = model.array("b", 4, [False, True])
    model.require("logic", b[0], b[1] | ~b[2], b[3].implies(b[2]), (~b).any(), b.sum() > 1)
    assert solution_set(model, solver) == {(1, 1, 0, 0), (1, 1, 1, 0)}


def test_the_bounds_of_a_table_are_those_of_its_decomposition():
    model = Model()
    allowed = table(model.array("x", 3, range(3)), [(0, 1, 2), (0, 2, 2), (2, 0, 1)])
    whole, spelled_out = bounds(allowed), bounds(decompose(allowed))
    intervals = [(low, high) for low in range(3) for high in range(low, 3)]
    for box in product(intervals, repeat=3):
        low, high = zip(*box, strict=True)
        assert whole(low, high) == spelled_out(low, high)
