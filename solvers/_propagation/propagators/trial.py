"""Any constraint: once a single variable is still open, try each of its values.

Until then it prunes nothing, but fails if the variables' bounds already break the constraint.
"""

from queenslab.solver_api import Condition, Job, may_hold

from . import Domains, Propagator, Removal


class TrialPropagator(Propagator):
    def __init__(self, rule: str, constraint: Condition, job: Job) -> None:
        super().__init__(rule, constraint)
        self._may_hold, self._job = may_hold(constraint), job

    def prune(self, domains: Domains) -> list[Removal]:
        low = {x: min(domains[x]) for x in self.scope}
        high = {x: max(domains[x]) for x in self.scope}
        still_open = [x for x in self.scope if low[x] < high[x]]
        if len(still_open) == 1:
            x = still_open[0]
            failing = []
            for value in domains[x]:
                self._job.tick()
                low[x] = high[x] = value
                if not self._may_hold(low, high):
                    failing.append(value)
            return [(x, failing, None)]
        if not self._may_hold(low, high):
            raise self.failure()
        return []
