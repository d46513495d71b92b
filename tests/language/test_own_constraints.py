"""A user's own kind of constraint: it runs everywhere, and a slip in it is caught first."""

from itertools import combinations, pairwise, product

import pytest

from queenslab import Constraint, InputError, Model, all_of, check, count, solve
from tests.formulas import Increasing
from tests.solvers_under_test import EXHAUSTIVE, queens, solution_set

FILE = """\
from itertools import pairwise
from queenslab import *

class Rising(Constraint):
    def meaning(self, *values):
        return all(a < b for a, b in pairwise(values))
    {method}

def build(n=8, values=12):
    model = Model()
    model.require("rising", Rising(model.array("x", n, range(values))))
    return model
"""
LAX = "def decomposition(self, *xs): return all_of(a <= b for a, b in pairwise(xs))"
STRICT = "def decomposition(self, *xs): return all_of(pairs(xs), xs[0] != 1)"
SHORT = "def decomposition(self, *xs): return all_of(a < b for a, b in pairwise(xs[:-1]))"
GREEDY = "def prune(self, *ds): return [{v for v in d if v > i} for i, d in enumerate(ds)]"
BY_MAX = "def prune(self, a, b, *ds): return [a, {v for v in b if v > max(a)}, *ds]"


def model_file(write, method):
    method = method.replace("pairs(xs)", "(a < b for a, b in pairwise(xs))")
    return write("mine.py", FILE.format(method=method))


@pytest.mark.parametrize("size", [["-n", 3, "--set", "values=5"], [], ["--set", "values=1000"]])
@pytest.mark.parametrize("method", [LAX, STRICT, SHORT, GREEDY, BY_MAX])
def test_a_slip_is_exit_1_with_a_counter_example(cli, write, method, size):
    path = model_file(write, method)
    status, out, err = cli("solve", path, "--solver", "backtracker", *size)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert f"{path}:11: Rising." in err and "but its meaning is" in err


@pytest.mark.parametrize("command", ["compare", "solve", "count", "explain", "replay"])
def test_every_command_that_searches_tests_first(cli, write, tmp_path, command):
    outcome = cli(command, model_file(write, LAX), "-n", 2, "-o", tmp_path / "out.html")
    assert outcome.status == 1
    assert "Rising.decomposition is true for (0, 0), but its meaning is false" in outcome.err


@pytest.mark.parametrize(
    ("method", "problem"),
    [
        ("def decomposition(self, *xs): pass", "lack a `return`"),
        ("def decomposition(self, *xs): return [a < b for a, b in pairwise(xs)]", "all_of()"),
        ("def decomposition(self, *xs): return all(a < b for a, b in pairwise(xs))", "all_of("),
        ("def decomposition(self, *xs): return Rising(*xs)", "has not ended"),
        ("def decomposition(self, a): return a > 0", "TypeError"),
        ("def prune(self, *domains): pass", "lack a `return`"),
        ("def prune(self, *domains): return domains[1:]", "2 domains for 3 arguments"),
        ("def prune(self, *domains): return (d.nothing for d in domains)", "AttributeError"),
        ("def meaning(self, *values): pass", "lack a `return`"),
        ("def __init__(self, xs): self.xs = xs", "super().__init__"),
        ("def __init__(self, xs): self.size = 3", "`size` of its own"),
        ("def decompose(self): return []", "name it `decomposition`"),
        ("depth = 2", "`depth` of its own"),
        ("del meaning", "needs a method `meaning"),
    ],
)
def test_a_badly_written_kind_gets_one_line(cli, write, method, problem):
    path = model_file(write, method)
    message = cli("count", path, "-n", 3, "--solver", "backtracker").refusal()
    assert f"{path}:" in message and problem in message


def test_a_wrong_kind_of_answer_is_placed_at_its_method(cli, write):
    path = model_file(write, "def prune(self, *domains): pass")
    assert f"{path}:7: Rising.prune returned None" in cli("count", path, "-n", 3).refusal()


class Apart(Constraint):
    def __init__(self, gap, *xs):
        self.gap = gap
        super().__init__(*xs)

    def meaning(self, *values):
        return all(abs(a - b) >= self.gap for a, b in pairwise(values))


@pytest.mark.parametrize("solver", EXHAUSTIVE)
def test_a_meaning_alone_is_enough_for_every_solver(solver):
    model, q = queens(7)
    model.require("apart", Apart(3, q[:4]))
    plain = solution_set(queens(7)[0], "backtracker")
    expected = {s for s in plain if all(abs(a - b) >= 3 for a, b in pairwise(s[:4]))}
    assert solution_set(model, solver) == expected != set()


def test_a_decomposition_may_use_its_own_kind():
    class Chain(Constraint):
        meaning = Increasing.meaning

        def decomposition(self, *xs):
            return len(xs) < 2 or (xs[0] < xs[1]) & Chain(xs[1:])

    model = Model()
    model.require("chain", Chain(model.array("x", 4, range(6))))
    assert solution_set(model, "backtracker") == set(combinations(range(6), 4))


def test_dividing_by_zero_passes_for_false_only_at_the_top():
    class Divides(Constraint):
        def meaning(self, a, b):
            return a != 0 and b % a == 0

        def decomposition(self, a, b):
            return b % a == 0

    model = Model()
    x = model.array("x", 2, range(3))
    model.require("divides", Divides(x))
    assert count(model, "backtracker").count == 5
    model.require("negated", ~Divides(x[::-1]))
    with pytest.raises(InputError, match=r"divides by zero for \(0, 0\)"):
        count(model)


def test_its_methods_see_names_as_names():
    class NotAllRed(Constraint):
        def meaning(self, *colours):
            return set(colours) != {"red"}

        def decomposition(self, *xs):
            return ~all_of(x == "red" for x in xs)

        def prune(self, a, b):
            return [a - {"red"} if b == {"red"} else a, b]

    model = Model()
    x = model.array("x", 2, ["tan", "red"])
    model.require("mixed", NotAllRed(x))
    for solver in EXHAUSTIVE:
        found = {tuple(s[x]) for s in solve(model, solver, limit=None).solutions}
        assert found == set(product(["tan", "red"], repeat=2)) - {("red", "red")}


def test_a_kind_used_in_a_loop_keeps_its_own_turn():
    class Peace(Constraint):
        def meaning(self, a, b):
            return abs(a - b) not in (0, j - i)

    model = Model()
    q = model.one_per_row(6)
    for i, j in combinations(range(6), 2):
        model.require("peace", Peace(q[i], q[j]))
    assert count(model, "backtracker").count == 4


def test_the_checker_uses_only_the_meaning():
    class Wrong(Increasing):
        def decomposition(self, *xs):
            return True

    model, q = queens(4)
    model.require("rising", Wrong(q[:2]))
    assert check(model, [1, 3, 0, 2]).passed
    assert [v.rule for v in check(model, [2, 0, 3, 1]).boards[0].violations] == ["rising"]


def test_a_plain_name_can_be_an_argument():
    class Same(Constraint):
        def meaning(self, a, b):
            return a == b

        def decomposition(self, a, b):
            return a == b

    model = Model()
    x = model.variable("x", ["tan", "red"])
    model.require("red", Same(x, "red"))
    assert [s[x] for s in solve(model, "backtracker", limit=None).solutions] == ["red"]


def test_a_slip_is_placed_where_the_kind_is_used():
    class Wrong(Apart):
        def decomposition(self, *xs):
            return True

    model, q = queens(4)
    model.require("here", Wrong(2, q))
    with pytest.raises(InputError, match=r'require\("here"'):
        solve(model)
