"""The same network and search, reporting each step to a replay."""

from collections.abc import Callable
from typing import Any

from queenslab.solver_api import Job, Step

from . import consistency, heuristics
from .network import Network
from .propagators import Domains, Failure, Propagator, Reason, Removal
from .search import Search

_PICKS: dict[Callable[..., Any], str] = {
    heuristics.in_order: "next row",
    heuristics.mrv: "tightest row",
    heuristics.degree: "busiest row",
    heuristics.dom_wdeg: "hardest row",
    heuristics.at_random: "random row",
}
_PRUNINGS: dict[Callable[..., Any], str] = {
    consistency.forward_check: "prune what clashes with it",
    consistency.make_arc_consistent: "prune until nothing changes",
}


def pseudocode(
    propagate: consistency.Propagate, choose: heuristics.Choose, order: heuristics.Order
) -> tuple[tuple[str, str], ...]:
    values = f"domains[{_wording(_PICKS, choose, 'chosen row')}]"
    if order is not heuristics.ascending:
        names = {function: name for name, function in heuristics.ORDERS.items()}
        values = f"{_wording(names, order, 'order')}({values})"
    return (
        ("def search(domains):", "start"),
        ("    if all are assigned: show it; return", "solution"),
        (f"    for value in {values}:", ""),
        ("        assign it, in a copy of domains", "place"),
        (f"        {_wording(_PRUNINGS, propagate, 'prune')}", "prune"),
        ("        if none is empty: search(copy)", "fail"),
        ("        drop the copy", "undo"),
    )


def _wording(known: dict[Any, str], part: object, otherwise: str) -> str:
    """A user's part may be an object that cannot be hashed."""
    return next((words for function, words in known.items() if function is part), otherwise)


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
            rule = self.arcs.rules_against(y, value, x, domains[x])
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
