"""The three strengths of pruning, and what they tell a replay."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queenslab import Model, all_different, count, load, table
from queenslab.running.finding import find_solver
from queenslab.running.runner import Run
from queenslab.solver_api import Goal, Job, Step
from tests.conftest import examples
from tests.formulas import VARIABLE, brute_force, build, formulas, kinds

CONDITIONS = st.one_of(*kinds(VARIABLE)[1], formulas(2, with_kinds=True)[1])


def steps_of(model, solver):
    steps = []
    Run(model, *find_solver(solver), Job(Goal.ALL, trace=steps.append)).result()
    return steps


@pytest.mark.parametrize("by_rule", [False, True], ids=["one value", "fixed by a rule"])
def test_forward_checking_prunes_from_a_clue_at_once(by_rule):
    model = Model()
    a, b, c = (model.variable(name, range(3)) for name in "abc")
    clue = model.variable("clue", range(3) if by_rule else [0])
    model.require("given", clue == 0)
    model.require("differs", a != clue, b != clue, c != clue)
    assert count(model, "forward-checking").nodes == 1 + 2 + 4 + 8 + 8
    assert Step("prune", 0, 0, "differs", (3,)) in steps_of(model, "forward-checking")[:5]


def test_forward_checking_prunes_a_sum_from_its_clues():
    model = Model()
    x, y, z = model.variable("x", range(9)), model.variable("y", [2]), model.variable("z", [3])
    model.require("total", x + y + z == 9)
    assert count(model, "forward-checking").nodes == 4


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::queenslab.InputWarning")
@settings(max_examples=examples(150))
@given(
    st.lists(st.sets(st.integers(-1, 3), min_size=1).map(sorted), min_size=3, max_size=4),
    st.lists(CONDITIONS, min_size=1, max_size=2),
)
def test_more_pruning_finds_as_much_in_no_more_nodes(domains, conditions):
    model, _ = build(domains, conditions)
    results = [count(model, name) for name in ("gac", "arc-consistency", "forward-checking")]
    assert {result.count for result in results} == {len(brute_force(domains, conditions, None))}
    assert results[0].nodes <= results[1].nodes <= results[2].nodes


def test_a_prune_says_why_and_still_unpacks_into_five():
    model = Model()
    domains = [[2, 5], [5, 7], [2, 7], [1, 5]]
    model.require("row", all_different(model.variable(f"x{i}", d) for i, d in enumerate(domains)))
    start, step, *_ = steps_of(model, "gac")
    assert [*step] == ["prune", 3, 5, "row", (0, 1, 2)]
    assert (start.why, step.why) == (None, ("AllDifferent", (2, 5, 7), True))


@pytest.mark.parametrize(
    ("one", "other", "blamed"),
    [([0], [1, 2], "other"), ([0, 1], [2], "this and that"), ([0, 1], [0, 1, 2], "other")],
)
def test_a_prune_names_the_one_rule_that_rules_out_most(one, other, blamed):
    """Between them, the two rules leave `x = 0` no value of y."""
    model = Model()
    x, y = model.variable("x", range(2)), model.variable("y", range(3))
    model.require("this and that", ((x != 0) | (y != value) for value in one))
    model.require("other", (x != 0) | ~y.among(other))
    assert steps_of(model, "arc-consistency")[1] == Step("prune", 0, 0, blamed, (1,))


def test_a_failure_says_why():
    model = Model()
    xs = [model.variable(name, range(2)) for name in "abc"]
    model.require("apart", all_different(xs))
    failure = steps_of(model, "gac")[-1]
    assert failure == Step("fail", None, None, "apart", (0, 1, 2))
    assert failure.why == ("AllDifferent", (0, 1), True)


def test_another_kind_gives_its_name():
    model = Model()
    xs = [model.variable(name, range(2)) for name in "abc"]
    model.require("listed", table(xs, [(0, 0, 1), (0, 1, 0)]))
    step = steps_of(model, "gac")[1]
    assert (step, step.why.constraint) == (Step("prune", 0, 1, "listed", (1, 2)), "InTable")


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["forward-checking+dom-wdeg+lcv", "gac+dom-wdeg+lcv"])
def test_tracing_does_not_change_the_search(solver):
    model = load("costas", n=5)
    kinds_of_step = [step.kind for step in steps_of(model, solver)]
    plain = count(model, solver)
    assert kinds_of_step.count("place") == kinds_of_step.count("undo") == plain.nodes - 1
    assert kinds_of_step.count("solution") == plain.count == 40
