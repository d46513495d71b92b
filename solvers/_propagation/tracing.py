"""The same network and search, reporting each step to a replay."""

from queenslab.solver_api import Job, Step

from .network import Network
from .propagators import Domains, Failure, Propagator, Reason, Removal
from .search import Search


class TracedSearch(Search):
    def explore(self, domains: Domains, unassigned: list[int], assigned: int | None) -> None:
        if assigned is None:
            super().explore(domains, unassigned, assigned)
            return
        (value,) = domains[assigned]
        _report(self.job, Step("place", assigned, value))
        super().explore(domains, unassigned, assigned)
        _report(self.job, Step("undo", assigned, value))


class TracedNetwork(Network):
    def prune_by_arc(self, domains: Domains, y: int, values: frozenset[int], x: int) -> None:
        for value in sorted(values & domains[y]):
            rule = self.arcs.rule_against(y, value, x, domains[x])
            _report(self.job, Step("prune", y, value, rule, (x,)))
        super().prune_by_arc(domains, y, values, x)

    def remove(self, domains: Domains, removal: Removal, by: Propagator) -> None:
        x, values, reason = removal
        fixed = tuple(y for y in by.scope if y != x and len(domains[y]) == 1)
        for value in sorted(domains[x].intersection(values)):
            _report(self.job, Step("prune", x, value, by.rule, fixed), reason)
        super().remove(domains, removal, by)

    def blame(self, failure: Failure) -> None:
        _report(self.job, Step("fail", failure.emptied, rule=failure.rule), failure.reason)
        super().blame(failure)


def _report(job: Job, step: Step, reason: Reason | None = None) -> None:
    if reason:
        step = step._replace(causes=tuple(x for x in reason.causes if x != step.variable))
        step = step.because(reason.constraint, reason.values, reason.of_variables)
    if job.trace:
        job.trace(step)
