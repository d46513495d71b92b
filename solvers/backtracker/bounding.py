"""Branch and bound: abandon a branch that cannot beat the best solution so far."""

from queenslab.solver_api import Expr, Job, NoValue, Values, bounds

from .looking_back import Test


def can_improve(cost: Expr, job: Job) -> Test:
    """A test that passes while the cost could still come out below the best."""
    cost_between = bounds(cost)

    def test(low: Values, high: Values) -> bool:
        if job.best is None:
            return True
        try:
            least, _ = cost_between(low, high)
        except NoValue:
            return False
        return least < job.best

    return test
