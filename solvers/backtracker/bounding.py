"""Branch and bound: abandon a branch that cannot beat the best solution so far."""

from queenslab.solver_api import Expr, Job, Values, bounds

from .judge import Test


def can_improve(cost: Expr, job: Job) -> Test:
    cost_between = bounds(cost)

    def test(low: Values, high: Values) -> bool:
        try:
            return job.best is None or cost_between(low, high)[0] < job.best
        except ZeroDivisionError:
            return False

    return test
