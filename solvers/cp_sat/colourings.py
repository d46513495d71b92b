"""Spares CP-SAT from trying every renaming of the colours, when one solution is enough.

If variables with the same values need only differ, renaming the values turns a solution into
another. So a group that must all differ may as well take the lowest values, in order. That never
raises the greatest value used, either.
"""

from collections import defaultdict

from queenslab import solver_api as ql

from .._shapes import ValueLists

_STARTS = 30  # variables from which to grow a group


def with_colours_named(
    domains: ValueLists, constraints: list[ql.Condition], model: ql.Model
) -> ValueLists:
    """The domains with one such group fixed, if the model is a colouring."""
    groups = []
    for constraint in constraints:
        if (group := _differing(constraint)) is None:
            return domains
        groups.append(group)
    if not groups or any(domain != domains[0] for domain in domains):
        return domains
    if model.objective and not _is_greatest_value(model.objective.cost, len(domains)):
        return domains
    largest = max(*groups, _clique([group for group in groups if len(group) == 2]), key=len)
    fixed = dict(zip(largest, domains[0], strict=False))
    return [[fixed[x]] if x in fixed else domain for x, domain in enumerate(domains)]


def _differing(constraint: ql.Condition) -> tuple[int, ...] | None:
    """Its variables, if all it says is that they differ."""
    is_not_equal = isinstance(constraint, ql.Compare) and constraint.op == "!="
    if not (is_not_equal or isinstance(constraint, ql.AllDifferent)):
        return None
    return constraint.scope if all(isinstance(x, ql.Var) for x in constraint.children) else None


def _is_greatest_value(cost: ql.Expr, variables: int) -> bool:
    is_plain = type(cost) is ql.Maximum and all(isinstance(x, ql.Var) for x in cost.children)
    return is_plain and len(cost.scope) == variables


def _clique(edges: list[tuple[int, ...]]) -> tuple[int, ...]:
    """Many variables of which every two are neighbours, found greedily."""
    neighbours: dict[int, set[int]] = defaultdict(set)
    for x, y in edges:
        neighbours[x].add(y)
        neighbours[y].add(x)

    def degree(x: int) -> int:
        return len(neighbours[x])

    def grown(first: int) -> tuple[int, ...]:
        members, candidates = [first], neighbours[first]
        while candidates:
            members.append(max(candidates, key=degree))
            candidates = candidates & neighbours[members[-1]]
        return tuple(members)

    starts = sorted(neighbours, key=degree, reverse=True)[:_STARTS]
    return max(map(grown, starts), key=len, default=())
