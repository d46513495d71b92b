"""Random small models on every solver, against brute force in plain Python.

A formula is a function of its variables. Called on a model's variables it states a constraint;
called on integers it is plain Python, which is the meaning that every solver must keep.
"""

import operator
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queenslab import Model, all_different, predicate, solve
from queenslab.checking.checker import is_solution
from queenslab.solver_api import Expr, may_hold
from tests.solvers_under_test import EXHAUSTIVE, solution_set

pytestmark = pytest.mark.filterwarnings("ignore::queenslab.InputWarning")

ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def negation(a):
    return ~a if isinstance(a, Expr) else not a


def distinct(*items):
    return all_different(items) if isinstance(items[0], Expr) else len(set(items)) == len(items)


def divides(a, b):
    return predicate(divides, a, b) if isinstance(a, Expr) else b % a == 0


def total(*items):
    return sum(items)


def apply(functions, *operands):
    return st.tuples(st.sampled_from(functions), *operands)


def evaluate(formula, variables):
    if isinstance(formula, int):
        return formula
    function, *operands = formula
    if function == "variable":
        return variables[operands[0] % len(variables)]
    return function(*[evaluate(operand, variables) for operand in operands])


def formulas(depth):
    """Numbers and conditions, each holding a variable."""
    variable = st.tuples(st.just("variable"), st.integers(0, 3))
    if depth == 0:
        return variable, apply(COMPARISONS, variable, variable | st.integers(-3, 3))
    number, condition = formulas(depth - 1)
    constant = st.integers(-3, 4)
    return (
        st.one_of(
            variable,
            apply(ARITHMETIC, number, number | constant),
            apply(ARITHMETIC, constant, number),
            apply([abs, operator.neg], number),
            apply([total], number | condition, number | condition, condition | constant),
        ),
        st.one_of(
            apply(COMPARISONS, number, number | constant),
            apply([operator.and_, operator.or_], condition, condition),
            apply([negation], condition),
            apply([distinct], number, number | constant, number),
            apply([distinct], number),
            apply([divides], number, number),
        ),
    )


NUMBERS, CONDITIONS = formulas(3)
DOMAIN = st.lists(st.integers(-4, 5), min_size=1, max_size=5, unique=True) | st.just([0, 1])
DOMAINS = st.lists(DOMAIN, min_size=2, max_size=4)


def brute_force(domains, conditions, objective):
    scores = {}
    for values in product(*domains):
        try:
            if all(evaluate(condition, values) for condition in conditions):
                scores[values] = evaluate(objective, values) if objective else 0
        except ZeroDivisionError:
            continue
    return {values for values, score in scores.items() if score == max(scores.values())}


def build(domains, conditions):
    model = Model()
    variables = [model.variable(f"v{i}", domain) for i, domain in enumerate(domains)]
    model.require("random", [evaluate(condition, variables) for condition in conditions])
    return model, variables


@settings(max_examples=400)
@given(DOMAINS, st.lists(CONDITIONS, min_size=1, max_size=2), st.none() | st.none() | NUMBERS)
def test_every_solver_agrees_with_python(domains, conditions, objective):
    model, variables = build(domains, conditions)
    if objective:
        model.maximize(evaluate(objective, variables))
    expected = brute_force(domains, conditions, objective)
    for solver in EXHAUSTIVE:
        assert solution_set(model, solver) == expected, solver
        first = solve(model, solver)
        assert first.count == min(len(expected), 1), (solver, first.reason)
        assert {solution.values for solution in first.solutions} <= expected, solver


@settings(max_examples=300)
@given(DOMAINS, CONDITIONS)
def test_the_checker_and_the_bounds_agree_with_python(domains, condition):
    model, _ = build(domains, [condition])
    expected = brute_force(domains, [condition], None)
    possible = may_hold(model.rules[0].constraints[0])
    for values in product(*domains):
        assert is_solution(model, values) == possible(values, values) == (values in expected)
    if expected:
        assert possible([min(d) for d in domains], [max(d) for d in domains])


@settings(max_examples=60)
@given(
    st.sampled_from(ARITHMETIC), st.booleans(), st.lists(st.integers(-3, 3), min_size=4, max_size=4)
)
def test_arithmetic_on_whole_columns_is_item_by_item(operation, reflected, numbers):
    def apply_to(a, b):
        return operation(b, a) if reflected else operation(a, b)

    model = Model()
    q = model.one_per_row(4)
    vector = apply_to(-q + range(4), numbers)
    model.require("whole", all_different(abs(vector)))
    expected = set()
    for p in product(range(4), repeat=4):
        try:
            if len({abs(apply_to(r - p[r], numbers[r])) for r in range(4)}) == 4:
                expected.add(p)
        except ZeroDivisionError:
            continue
    for solver in EXHAUSTIVE:
        assert solution_set(model, solver) == expected, solver
