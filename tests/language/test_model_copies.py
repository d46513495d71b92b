"""A model keeps its meaning when it is joined, copied, added to, or sent to another process."""

import copy
import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import reduce

import pytest

from queenslab import InputError, Model, compare, count, load, predicate, solve
from tests.conftest import run_process
from tests.solvers_under_test import queens, solution_set

LATE_MARK = """
    from queenslab import load
    def build(n=8):
        model = load("queens", n=n)
        model.require("no corner", model.columns[0] != 0)
        model.mark_classic()
        return model
"""


@pytest.mark.parametrize("joined", ["queens+{}", "{}+queens", "queens+queens+{}"])
def test_plus_does_not_trust_the_classic_mark(write, joined):
    comparison = compare(joined.format(write("late.py", LATE_MARK)))
    assert comparison and {run.count for run in comparison.runs} == {88}


def test_plus_states_the_shared_rules_once():
    names = [rule.name for rule in load("toroidal+superqueens", n=11).rules]
    assert names.count("columns") == 1


def test_full_width_commas_part_squares():
    assert load(given="b4\uff0cd5").board.given == load(given="b4,d5").board.given


def test_a_copy_and_its_original_grow_apart():
    model, q = queens(6)
    solution, text = (first := solve(model).solutions[0]), str(first)
    other = copy.copy(model)
    extra = other.variable("extra", range(2))
    other.require("both", q[0] + extra > 3)
    assert (len(model.variables), count(model).count, str(solution)) == (6, 4, text)
    assert count(other).count == 3

    own = model.variable("own", range(5))
    for holder, foreign in ((model, extra), (other, own)):
        with pytest.raises(InputError, match="another model"):
            holder.require("mixed", foreign == q[1])


def test_a_solution_outlives_additions_to_its_model():
    model = Model()
    x = model.variable("x", [3])
    result = solve(model)
    before = str(result.solutions[0]), result.render("json")
    later = model.array("later", 2, range(2))
    model.maximize(later.sum())
    solution = result.solutions[0]
    assert (str(solution), result.render("json")) == before
    assert (solution[x], solution.objective) == (3, None)
    with pytest.raises(InputError, match="another model"):
        solution[later]


calls = 0


def counting(value):
    global calls
    calls += 1
    return True


def test_a_function_can_count_its_calls():
    global calls
    model, q = queens(4)
    calls = twin_calls = 0

    def tally():
        nonlocal twin_calls
        twin_calls += 1

    def twin(board, row, col):
        tally()
        twin.calls += 1
        return True

    twin.calls = 0
    for row in (0, 1):
        model.require("counted", predicate(lambda value: counting(value), q[row]))
    model.require("twinned", q[0] >= 0, is_safe=twin)
    assert count(model, "backtracker").count == 2
    assert twin_calls == twin.calls == 16  # one for each placing that passes the three scans
    first, calls = calls, 1000
    count(model, "backtracker")
    assert calls - 1000 == first > 0


AWKWARD = """
    import functools, math
    from queenslab import *
    class Near(Constraint):
        def __init__(self, gap, *xs):
            self.gap = gap
            super().__init__(*xs)
        def far(self, a, b): return abs(a - b) > self.gap
        def meaning(self, a, b): return not self.far(a, b)
    @functools.cache
    def coprime(a, b): return math.gcd(a, b) == 1
    def build(n=7):
        model = load("toroidal", n=n)
        q = model.columns
        model.require("own", Near(3, q[0], q[1]), predicate(lambda a, b: coprime(a, b), q[2], q[3]))
        model.require("long", sum(q[k % n] for k in range(700)) > 0)
        return model
"""


@pytest.mark.slow
def test_results_return_from_a_process_pool(write):
    path = write("awkward.py", AWKWARD)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(count, "toroidal").result().count == 28
        result = pool.submit(solve, path, "backtracker", None).result()
        assert pool.submit(count, load(path), "backtracker").result().count == result.count
    expected = solution_set(load(path), "backtracker")
    assert {solution.values for solution in result.solutions} == expected != set()
    assert solution_set(result.model, "backtracker") == expected
    assert "Q" in str(result.solutions[0])


@pytest.mark.slow
def test_long_chains_pickle_and_copy():
    model = Model()
    x = model.variable("x", range(4))
    model.require("any", reduce(lambda a, b: a | b, (x == k for k in range(1, 3000))))
    model.maximize(sum(x for _ in range(3000)))
    for twin in (pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert solve(twin, "backtracker").objective == 9000


def test_a_function_that_cannot_travel_fails_only_when_called():
    model, q = queens(4)
    lock = threading.Lock()
    model.require("locked", predicate(lambda _: not lock.locked(), q[0]))
    result = pickle.loads(pickle.dumps(solve(model)))
    assert "Q" in str(result.solutions[0])
    with pytest.raises(InputError, match="build the model again"):
        solve(result.model)


@pytest.mark.slow
def test_a_model_without_arrays_needs_no_numpy():
    script = "import sys, queenslab as q; q.solve('toroidal', 'backtracker'); print(*sys.modules)"
    assert "numpy" not in run_process(sys.executable, "-c", script).out.split()


SCRIPT = """
    import copy, pickle
    from queenslab import *
    GAP = 1
    class Near(Constraint):
        def meaning(self, a, b): return abs(a - b) <= GAP
    def build():
        model = Model()
        x = model.array("x", 2, range(4))
        model.require("near", Near(x), predicate(lambda a: defined_later(a), x[0]))
        return model
    model = build()
    def defined_later(a): return a > 0
    copies = [pickle.loads(pickle.dumps(model)), copy.deepcopy(model)]
    GAP = 3
    print(*[count(each, "backtracker").count for each in (*copies, build())])
"""


@pytest.mark.slow
def test_pickling_leaves_the_users_class_alone_and_finds_later_helpers(write):
    assert run_process(sys.executable, write("script.py", SCRIPT)) == (0, "8 8 12\n", "")
