"""Depth-first search. It branches on the lane with the fewest literals to spare.

A job is a path: bits to branch on from the root, ended or interrupted by -1.
"""

from .._compiling import inlined, lean
from .lanes import (
    LANE_BITS,
    MOST_BRANCHES,
    SOLVED,
    apply_mask,
    copy_words,
    least_key,
    lowest_bit,
    popcount,
)
from .network import Array
from .pruning import bits_of, choose
from .tables import Stack, Tables


@lean
def advance(
    tables: Tables, stack: Stack, paths: Array, weights: Array, steps: int
) -> tuple[int, int]:
    """Go on with the first job, and then the others, for some steps or until `stack` is full.

    Return how many jobs are finished, and the solutions that those found stand for.
    """
    total = 0
    for job in range(len(paths)):
        found = 0
        if stack.depth[0] < 0:
            stack.depth[0] = depth = _enter(tables, stack, paths[job])
            found = _arrive(tables, stack, depth, 0) if depth >= 0 else 0
        found, steps = _search(tables, stack, found, steps - 1)
        total += found * weights[job]
        if stack.depth[0] >= 0:
            return job, total
        if steps <= 0 or (found and len(stack.solutions)):
            return job + 1, total
    return len(paths), total


@inlined
def _search(tables: Tables, stack: Stack, found: int, steps: int) -> tuple[int, int]:
    depth, room = stack.depth[0], len(stack.solutions) or 1 << 62
    while depth >= 0 and steps > 0 and found < room:
        untried = stack.untried[depth]
        if not untried:
            depth -= 1
            continue
        stack.untried[depth] = untried & (untried - 1)
        steps -= 1
        if _branch(tables, stack, depth, lowest_bit(untried)):
            found += _arrive(tables, stack, depth + 1, found)
            depth += stack.untried[depth + 1] != 0
    stack.depth[0] = depth
    return found, steps


@inlined
def _branch(tables: Tables, stack: Stack, depth: int, bit: int) -> bool:
    """Try a literal of this depth's lane. The branches after it are those where it is false."""
    lanes = tables.lanes
    is_alive = choose(tables, stack, depth, lanes.literals[stack.lanes[depth] * lanes.width + bit])
    _pass_over(tables, stack, depth, bit)
    return is_alive


@inlined
def _pass_over(tables: Tables, stack: Stack, depth: int, bit: int) -> None:
    """Make a literal of this depth's lane false. In an exact lane, choosing another does that."""
    lanes, lane, frame = tables.lanes, stack.lanes[depth], stack.frames[depth]
    if not lanes.is_exact[lane]:
        apply_mask(frame, frame, lanes.exclude[lanes.literals[lane * lanes.width + bit]])


@inlined
def _arrive(tables: Tables, stack: Stack, depth: int, found: int) -> int:
    """Pick the lane to branch on in a new frame. Return the solutions that need no branching."""
    frame = stack.frames[depth]
    key = least_key(frame, tables.lanes.keys, tables.lanes.width)
    stack.untried[depth] = 0
    if key == SOLVED:
        if len(stack.solutions):
            _keep(stack.solutions[found], stack.chosen, depth)
        return 1
    if key >> LANE_BITS & MOST_BRANCHES:
        lane = key & (1 << LANE_BITS) - 1
        literals = bits_of(tables.lanes, frame, lane)
        if depth == tables.last_depth and not len(stack.solutions):
            return popcount(literals)
        stack.lanes[depth], stack.untried[depth] = lane, literals
    return 0


@inlined
def _keep(solution: Array, chosen: Array, depth: int) -> None:
    for place in range(len(solution)):
        solution[place] = chosen[place] if place < depth else -1


@inlined
def _enter(tables: Tables, stack: Stack, path: Array) -> int:
    """Follow a path from the root. Return the depth reached, or -1 at a dead end."""
    lanes, depth = tables.lanes, 0
    copy_words(stack.frames[0], tables.root, 0)
    for step in path:
        if step < 0:
            continue
        stack.lanes[depth], bit = divmod(step, lanes.width)
        if not bits_of(lanes, stack.frames[depth], stack.lanes[depth]) >> bit & 1:
            return -1
        for earlier in range(bit):
            _pass_over(tables, stack, depth, earlier)
        if not choose(tables, stack, depth, lanes.literals[step]):
            return -1
        stack.untried[depth] = 0
        depth += 1
    return depth


@lean
def fork(tables: Tables, stack: Stack, paths: Array, forks: Array) -> None:
    """For each path, the lane that the search would take next and its literals.

    The lane is -1 at a solution, and has no literals at a dead end.
    """
    for job in range(len(paths)):
        depth = _enter(tables, stack, paths[job])
        forks[job, 0] = forks[job, 1] = 0
        if depth >= 0 and _arrive(tables, stack, depth, 0):
            forks[job, 0] = -1
        elif depth >= 0:
            forks[job, 0], forks[job, 1] = stack.lanes[depth], stack.untried[depth]
