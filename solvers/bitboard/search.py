"""Counts the solutions of parts: depth first, but a chunk of boards at a time."""

from collections.abc import Callable
from concurrent.futures import CancelledError

import numpy as np

from .._compiling import compiled
from . import portable, vector
from .parts import WEIGHT, Numbers, rows_and_masks
from .squares import OpenSquares, attacked
from .stacks import AHEAD, CAPACITY, CHUNK, DISTANCE, MASK, UNTRIED, Words

_CHUNKS_PER_CALL = 100_000  # compiled code cannot be interrupted, so it returns this often

_attacked = compiled(attacked)
_expand = vector.expand if vector.LANES else portable.expand


def count_parts(squares: OpenSquares, parts: Numbers, cancelled: Callable[[], bool]) -> int:
    """The solutions that these parts stand for. It gives up soon after `cancelled()`."""
    rows, masks = rows_and_masks(squares)
    stacks = np.zeros((squares.n, 4, CAPACITY), np.uint32)
    sizes = np.zeros(squares.n, np.int64)
    plan = np.zeros((squares.n, AHEAD, 2), np.uint32)
    total = finished = 0  # Python's integers, so no total is too large
    while finished < len(parts):
        if cancelled():
            raise CancelledError
        finished, found = _advance(
            rows, masks, parts, finished, _CHUNKS_PER_CALL, stacks, sizes, plan
        )
        total += found
    return total


@compiled
def _advance(
    rows: Numbers,
    masks: Numbers,
    parts: Numbers,
    first: int,
    chunks: int,
    stacks: Words,
    sizes: Numbers,
    plan: Words,
) -> tuple[int, int]:
    """Expand so many `chunks`, from part `first` on. Return the part reached, and the solutions."""
    found = 0
    for number in range(first, len(parts)):
        free, root = _lay_out(rows, masks, parts[number], plan)
        if not free:
            found += parts[number, WEIGHT]
            continue
        if root and not sizes.any():  # else the part is dead, or was begun by an earlier call
            stacks[0, :, 0], sizes[0] = 0, 1
            stacks[0, UNTRIED, 0] = root
        solutions, chunks = _search(stacks, sizes, plan, free - 1, chunks)
        found += solutions * parts[number, WEIGHT]
        if sizes.any():
            return number, found
    return len(parts), found


@compiled
def _lay_out(rows: Numbers, masks: Numbers, part: Numbers, plan: Words) -> tuple[int, int]:
    """Fill in `plan`. Return how many rows the part leaves free, and the first one's mask."""
    free_rows, free_masks, free = np.empty_like(rows), np.zeros_like(rows), 0
    for row in rows:
        mask, is_free = masks[row], True
        for queen in range(0, WEIGHT, 2):
            mask &= ~_attacked(part[queen + 1], abs(row - part[queen]))
            is_free &= row != part[queen]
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
def _search(stacks: Words, sizes: Numbers, plan: Words, last: int, chunks: int) -> tuple[int, int]:
    """Expand the deepest stack that holds a full chunk, or else the top one that holds anything.

    So vectors are nearly always full, and no stack overflows. Return the solutions found and the
    chunks left.
    """
    solutions, top, depth = 0, 0, last
    while chunks:
        # One column is left for the last row, so a board that has a square there is a solution.
        solutions += sizes[last]
        sizes[last] = 0
        while top < last and not sizes[top]:
            top += 1
        if top == last:
            break
        while depth > top and sizes[depth] < CHUNK:
            depth -= 1
        depth = max(depth, top)
        start = max(sizes[depth] - CHUNK, 0)
        sizes[depth], sizes[depth + 1] = _expand(
            stacks, plan, depth, start, sizes[depth], sizes[depth + 1]
        )
        depth, chunks = depth + 1, chunks - 1
    return solutions, chunks
