"""Finds the no-overlap constraints that a model spells out with `|`, pair by pair.

CP-SAT reasons about a machine's tasks together far better than about each two of them.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from queenslab import solver_api as ql


class Task(NamedTuple):
    start: int  # the index of a variable
    duration: int


def with_machines(constraints: list[ql.Condition], model: ql.Model) -> list[ql.Condition]:
    """The same constraints, with one NoOverlap for each three or more tasks that are all apart."""
    pairs = [_tasks_apart(constraint) for constraint in constraints]
    machines = [tasks for tasks in _cliques([pair for pair in pairs if pair]) if len(tasks) > 2]
    covered = {frozenset(pair) for tasks in machines for pair in combinations(tasks, 2)}
    others = [c for c, pair in zip(constraints, pairs, strict=True) if pair not in covered]
    return others + [
        ql.NoOverlap(
            [model.variables[task.start] for task in tasks], [task.duration for task in tasks]
        )
        for tasks in machines
    ]


def _tasks_apart(constraint: ql.Condition) -> frozenset[Task] | None:
    """The two tasks of `(s + d <= t) | (t + e <= s)`, however its terms are arranged."""
    if not isinstance(constraint, ql.Or) or len(constraint.parts) != 2:
        return None
    match [_precedence(part) for part in constraint.parts]:
        case [(Task() as a, after_a), (Task() as b, after_b)]:
            if (after_a, after_b) == (b.start, a.start):
                return frozenset([a, b])
    return None


def _precedence(condition: ql.Condition) -> tuple[Task, int] | None:
    """For `s + d <= t`: the task, and the index of `t`."""
    if not isinstance(condition, ql.Compare) or condition.op in ("==", "!="):
        return None
    left, right = condition.left, condition.right
    match left - right if condition.op in ("<", "<=") else right - left:
        case ql.Sum(
            ((1, ql.Var(s)), (-1, ql.Var(t))) | ((-1, ql.Var(t)), (1, ql.Var(s))), constant
        ):
            duration = constant + 1 if condition.op in ("<", ">") else constant
            if duration > 0 and s != t:
                return Task(s, duration), t
    return None


def _cliques(pairs: list[frozenset[Task]]) -> Iterator[list[Task]]:
    """Groups of tasks of which every two are a pair. Each grows from a pair in no group yet."""
    apart: dict[Task, set[Task]] = defaultdict(set)
    for a, b in pairs:
        apart[a].add(b)
        apart[b].add(a)
    grouped: dict[Task, set[Task]] = defaultdict(set)
    for a, b in pairs:
        if b not in grouped[a]:
            group, candidates = [a, b], apart[a] & apart[b]
            while candidates:
                group.append(min(candidates))
                candidates &= apart[group[-1]]
            for task in group:
                grouped[task].update(group)
            yield sorted(group)
