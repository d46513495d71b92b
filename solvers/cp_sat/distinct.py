"""All-different on literals, which suits clause learning far better than on integers."""

from collections import defaultdict
from collections.abc import Collection

from ortools.sat.python import cp_model

from queenslab import solver_api as ql

from .._shapes import ByValue, ValueLists
from .encoding import LISTED, Encoded, Literal


def without_taken_values(
    domains: ValueLists, constraints: list[ql.Condition], job: ql.Job
) -> ValueLists:
    """Strike out the values that clues have taken, so that they need no literals."""
    left = list(domains)
    for constraint in constraints:
        if not isinstance(constraint, ql.AllDifferent):
            continue
        job.tick()
        plain = [item.index for item in constraint.items if isinstance(item, ql.Var)]
        if taken := {left[x][0] for x in plain if len(left[x]) == 1}:
            for x in plain:
                if 1 < len(left[x]) <= LISTED:
                    left[x] = [value for value in left[x] if value not in taken]
    return left


def require_distinct(
    cp: cp_model.CpModel, variables: list[Encoded], items: dict[int, ByValue], job: ql.Job
) -> None:
    """For items that each depend on a variable of their own."""
    fixed = {x for x, results in items.items() if len(variables[x].domain) == len(results) == 1}
    taken = {result for x in fixed for result in items[x].values()}
    if len(taken) < len(fixed):
        cp.add(False)
    by_result: dict[int, list[Literal]] = defaultdict(list)
    for x, results in items.items():
        job.tick()
        if x in fixed:
            continue
        for value, literal in variables[x].literals.items():
            if value in results and results[value] not in taken:
                by_result[results[value]].append(literal)
            else:  # it divides by zero, or a fixed item has that result
                cp.add_bool_or([~literal])
    require_each_once(cp, by_result.values(), len(items) - len(fixed), job)


def require_each_once(
    cp: cp_model.CpModel, by_result: Collection[list[Literal]], items: int, job: ql.Job
) -> None:
    """At most one item takes each result; exactly one, if there are none to spare."""
    add = cp.add_at_most_one if len(by_result) > items else cp.add_exactly_one
    for literals in by_result:
        job.tick()
        add(literals)
