"""The file that `grade --starter --like SOLVER` prints."""

from ..running.listing import list_solvers

_STARTER = '''"""Write the pruning for a search. Remove only values that are in no solution.

At every node, the root too, it must leave the same domains as {like}

The search calls propagate(state, None) at the root, once it has applied the constraints on one
variable. Then it calls propagate(state, x) for each clue, and after each assignment. It undoes
your removals when it goes back. A variable is an index from 0, and a value is a whole number.

    state.domains[y]          the values left to y: a set, which only state.remove changes
    state.unassigned          the variables that the search has yet to assign
    state.neighbours(x)       the variables that share a constraint with x, assigned or not
    state.allows(x, a, y, b)  whether x = a and y = b satisfy every constraint on just x and y
    state.constraints(x)      wider ones too: each has a scope, and allows(values) for that scope
    state.remove(y, b)        remove a value; if none is left, the node fails and your call ends

Return nothing, or False if you know that the node is a dead end.
"""


def propagate(state, x):
    pass  # pruning nothing finds every solution, but slowly
'''


def propagation_starter(like: str) -> str:
    """It runs as it is. A lecturer's own file is not named, since students do not get it."""
    pruning = like.partition("+")[0].replace("_", "-")
    summary = list_solvers().get(pruning)
    return _STARTER.format(like=f"{pruning}:\n{summary}" if summary else "the lecturer's.")
