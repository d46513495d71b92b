"""Counts the solutions of jobs: depth first, but a sweep of boards at a time."""

from collections.abc import Callable
from concurrent.futures import CancelledError

import numpy as np

from .._compiling import compiled
from . import portable, vector
from .board import Board, attacked
from .jobs import WEIGHT, Numbers, rows_and_masks
from .stacks import AHEAD, CAPACITY, DISTANCE, MASK, SWEEP, UNTRIED, Words

_SWEEPS_PER_CALL = 100_000  # compiled code cannot be interrupted, so it returns this often

_attacked = compiled(attacked)
_expand = vector.expand if vector.LANES else portable.expand


def count_jobs(board: Board, jobs: Numbers, cancelled: Callable[[], bool]) -> int:
    """The solutions that these jobs stand for. It gives up soon after `cancelled()`."""
    rows, masks = rows_and_masks(board)
    stacks = np.zeros((board.n, 4, CAPACITY), np.uint32)
    sizes = np.zeros(board.n, np.int64)
    plan = np.zeros((board.n, AHEAD, 2), np.uint32)
    total = finished = 0  # Python's integers, so no total is too large
    while finished < len(jobs):
        if cancelled():
            raise CancelledError
        finished, found = _advance(
            rows, masks, jobs, finished, _SWEEPS_PER_CALL, stacks, sizes, plan
        )
        total += found
    return total


@compiled
def _advance(
    rows: Numbers,
    masks: Numbers,
    jobs: Numbers,
    first: int,
    sweeps: int,
    stacks: Words,
    sizes: Numbers,
    plan: Words,
) -> tuple[int, int]:
    """Make `sweeps` sweeps from job `first` on. Return the job reached and the solutions found."""
    found = 0
    for number in range(first, len(jobs)):
        free, root = _lay_out(rows, masks, jobs[number], plan)
        if not free:
            found += jobs[number, WEIGHT]
            continue
        if root and not sizes.any():  # else the job is dead, or was begun by an earlier call
            stacks[0, :, 0], sizes[0] = 0, 1
            stacks[0, UNTRIED, 0] = root
        solutions, sweeps = _search(stacks, sizes, plan, free - 1, sweeps)
        found += solutions * jobs[number, WEIGHT]
        if sizes.any():
            return number, found
    return len(jobs), found


@compiled
def _lay_out(rows: Numbers, masks: Numbers, job: Numbers, plan: Words) -> tuple[int, int]:
    """Fill in `plan`. Return how many rows the job leaves free, and the first one's mask."""
    free_rows, free_masks, free = np.empty_like(rows), np.zeros_like(rows), 0
    for row in rows:
        mask, is_free = masks[row], True
        for queen in range(0, WEIGHT, 2):
            mask &= ~_attacked(job[queen + 1], abs(row - job[queen]))
            is_free &= row != job[queen]
        if is_free:
            free_rows[free], free_masks[free] = row, mask
            free += 1
    for depth in range(free - 1):
        for k in range(AHEAD):
            later = min(depth + 1 + k, free - 1)
            plan[depth, k, MASK] = free_masks[later]
            plan[depth, k, DISTANCE] = free_rows[later] - free_rows[depth]
    return free, free_masks[0]


@compiled
def _search(stacks: Words, sizes: Numbers, plan: Words, last: int, sweeps: int) -> tuple[int, int]:
    """Expand the deepest stack that holds a full sweep, or else the top one that holds anything.

    So vectors are nearly always full, and no stack overflows. Return the solutions found and the
    sweeps left.
    """
    solutions, top, depth = 0, 0, last
    while sweeps:
        # One column is left for the last row, so a board that has a square there is a solution.
        solutions += sizes[last]
        sizes[last] = 0
        while top < last and not sizes[top]:
            top += 1
        if top == last:
            break
        while depth > top and sizes[depth] < SWEEP:
            depth -= 1
        depth = max(depth, top)
        start = max(sizes[depth] - SWEEP, 0)
        sizes[depth], sizes[depth + 1] = _expand(
            stacks, plan, depth, start, sizes[depth], sizes[depth + 1]
        )
        depth, sweeps = depth + 1, sweeps - 1
    return solutions, sweeps
