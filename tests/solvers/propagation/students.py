"""Propagations as students write them, right and wrong."""

import inspect
from collections import deque
from itertools import product


def forward(state, x):
    if x is not None:
        (a,) = state.domains[x]
        for y in state.neighbours(x):
            for b in list(state.domains[y]):
                if not state.allows(x, a, y, b):
                    state.remove(y, b)


def forward_from_clues(state, x):
    """At the root it also prunes from each variable that it has itself left with one value."""
    for z in range(len(state.domains)) if x is None else [x]:
        if len(state.domains[z]) == 1:
            for y in reversed(state.unassigned):
                for b in state.domains[y]:
                    if not state.allows(y, b, z, min(state.domains[z])):
                        state.remove(y, b)


def forward_by_constraints(state, x):
    for constraint in [] if x is None else state.constraints(x):
        if len(free := [y for y in constraint.scope if y in state.unassigned]) == 1:
            values = {y: min(state.domains[y]) for y in constraint.scope}
            for b in state.domains[free[0]]:
                if not constraint.allows(values | {free[0]: b}):
                    state.remove(free[0], b)


def revise(state, y, z):
    before = state.domains[y]
    for b in before:
        if not any(state.allows(y, b, z, c) for c in state.domains[z]):
            state.remove(y, b)
    return state.domains[y] != before


def arcs_into(state, x):
    changed = range(len(state.domains)) if x is None else [x]
    return [(y, z) for z in changed for y in state.neighbours(z)]


def ac3(state, x):
    queue = deque(arcs_into(state, x))
    while queue:
        y, z = queue.popleft()
        if revise(state, y, z):
            if not state.domains[y]:
                return False
            queue.extend((w, y) for w in state.neighbours(y) if w != z)
    return True


def ac3_recursive(state, x, queue=None):
    queue = set(arcs_into(state, x)) if queue is None else queue
    if queue:
        y, z = queue.pop()
        if revise(state, y, z):
            queue.update(arcs_into(state, y))
        ac3_recursive(state, x, queue)


def gac(state, x):
    changed = set(range(len(state.domains)) if x is None else [x])
    while changed:
        for constraint in state.constraints(changed.pop()):
            rows = list(
                filter(constraint.allows, product(*(state.domains[y] for y in constraint.scope)))
            )
            for place, y in enumerate(constraint.scope):
                for b in state.domains[y] - {row[place] for row in rows}:
                    state.remove(y, b)
                    changed.add(y)


def nothing(state, x):
    pass


def one_pass(state, x):
    """AC-3 that never puts an arc back."""
    for y, z in arcs_into(state, x):
        revise(state, y, z)


def all_for_any(state, x):
    for y, z in arcs_into(state, x):
        for b in state.domains[y]:
            if not all(state.allows(y, b, z, c) for c in state.domains[z]):
                state.remove(y, b)


def gives_up(state, x):
    """It returns whether it pruned anything."""
    return x is None or any([revise(state, y, z) for y, z in arcs_into(state, x)])  # noqa: C419


def too_eager(state, x):
    """It also removes the value just below that of x."""
    forward(state, x)
    for y in [] if x is None else state.neighbours(x).intersection(state.unassigned):
        state.remove(y, min(state.domains[x]) - 1)


def source_of(function):
    """A file in which it is called `propagate`."""
    own = inspect.getsource(function).replace(f"{function.__name__}(", "propagate(")
    helpers = [f for f in (forward, revise, arcs_into) if f"{f.__name__}(" in own]
    imports = "from collections import deque\nfrom itertools import product\n"
    return "\n".join([imports, *map(inspect.getsource, helpers), own])
