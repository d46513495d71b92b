"""Restates a model as a python-constraint Problem, using only what 1.4 and 2.x both offer."""

from collections.abc import Sequence

from constraint import BacktrackingSolver, Problem

from queenslab.solver_api import Constraint, Job, Model, holds, pruner

from .._shapes import Table, as_distinct, as_linear, as_pairs, narrowed, pair_count
from .constraints import BoundedSum, Deadline, Distinct, Pruning, Trial

_MOST_PAIRS = 500  # a larger all-different of a general shape is tested whole


def translate(model: Model, job: Job) -> Problem | None:
    """None if there is plainly no solution: the library raises on an empty domain."""
    domains, constraints = narrowed(model, job)
    if not all(domains):
        return None
    # The default solver of 2.x orders the variables only once, and is far slower.
    problem = Problem(BacktrackingSolver())
    for variable, domain in enumerate(domains):
        problem.addVariable(variable, _middle_last(domain))
    problem.addConstraint(Deadline(job))

    distinct: dict[tuple[int, ...], list[dict[int, Table]]] = {}
    others = []
    for whole in constraints:
        if tables := as_distinct(whole, domains, job):
            distinct.setdefault(tuple(sorted(tables)), []).append(tables)
        else:
            others.append(whole)
    for scope, group in distinct.items():  # those on the same variables share one pass
        problem.addConstraint(Distinct(group), scope)

    for whole in others:
        for constraint in as_pairs(whole) if pair_count(whole) <= _MOST_PAIRS else [whole]:
            job.tick()
            if not constraint.scope:  # to the library, no variables means all of them
                if not holds(constraint)([]):
                    return None
            elif isinstance(constraint, Constraint) and (prune := pruner(constraint)):
                problem.addConstraint(Pruning(constraint, prune), constraint.scope)
            elif len(constraint.scope) > 2 and (linear := as_linear(constraint, domains, job)):
                problem.addConstraint(BoundedSum(linear), constraint.scope)
            else:
                problem.addConstraint(Trial(constraint, domains, job), constraint.scope)
    return problem


def _middle_last(domain: Sequence[int]) -> list[int]:
    """The library tries the last value first, and middle values avoid most slow starts."""
    middle = (len(domain) - 1) / 2
    return [domain[at] for at in sorted(range(len(domain)), key=lambda at: -abs(at - middle))]
