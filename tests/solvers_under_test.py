"""The shipped solvers, grouped for the tests that run on several."""

from queenslab import Model, Status, list_solvers, load, solve
from tests.shipped import SHIPPED

HEADLINE = ["cp-sat", "python-constraint", "backtracker"]
ALL = [name for name in list_solvers() if name in SHIPPED]


def lists_solutions(name):
    """Some solvers take only boards, and some take none."""
    plain = Model()
    plain.variable("x", range(2))
    results = (solve(model, name, None, time_limit=30) for model in (plain, load("queens", n=4)))
    return any(result.status is not Status.UNSUPPORTED for result in results)


EXHAUSTIVE = [name for name in ALL if name not in ("bitboard", "min-conflicts")]


def solution_set(model, solver):
    result = solve(model, solver, limit=None)
    assert result.status == "complete", result.reason
    found = {solution.values for solution in result.solutions}
    assert len(found) == result.count == len(result.solutions)
    return found


def queens(n=8):
    model = load("queens", n=n)
    return model, model.columns
