"""Counts by sweeping through the variables in order, and merging searches with the same future.

Two partial boards that leave the same frame have the same completions, so one frame is kept, with
the number of ways to reach it. Where rules are local the frames stay few, however many the
solutions. Elsewhere they multiply, and the sweep gives up.
"""

from typing import NamedTuple

import numpy as np

from queenslab.solver_api import Job

from .._compiling import inlined, lean
from .lanes import LANE_BITS, MOST_BRANCHES, copy_words, least_key, lowest_bit
from .layout import Layout
from .limits import MAX_SUM
from .network import Array
from .pruning import bits_of, choose, place_of
from .tables import Stack, Tables, aligned

_MAX_BYTES = 2**26  # of frames, on each side of a step
_AT_A_TIME = 2_048  # frames


class Step(NamedTuple):
    """One variable's turn."""

    lane: int
    most_slack: Array  # by budget: what the later variables could still spend
    frames: Array  # room for those that result
    slots: Array  # a hash table of their numbers, from 1
    links: Array  # room for pairs: a frame that was given, and one that it leads to


def sweep(layout: Layout, most_links: float, job: Job) -> int | None:
    """The number of solutions, or None if that takes too many steps or too much memory."""
    if len(layout.tables.triples.pairs):  # their future depends on more than the frame
        return None
    tables, stack = layout.tables, layout.new_stack()
    room = _MAX_BYTES // tables.root.nbytes
    frames, ways = tables.root[None], np.ones(1, np.int64)
    links = np.zeros((_AT_A_TIME * layout.width, 2), np.int64)
    for lane, most_slack in enumerate(_spendable(layout)):
        size = len(layout.lanes[lane].literals)
        capacity = min(len(frames) * size, room)
        slots = np.zeros(1 << (2 * capacity).bit_length(), np.int32)
        step = Step(lane, most_slack, aligned((capacity, len(tables.root))), slots, links)
        if ways.dtype != object and int(ways.sum()) * size >= MAX_SUM:
            ways = ways.astype(object)  # Python's integers, so no total is too large
        count, new_ways = 0, np.zeros(capacity, ways.dtype)
        for start in range(0, len(frames), _AT_A_TIME):
            job.tick()
            count, made = _expand(tables, stack, frames[start : start + _AT_A_TIME], step, count)
            most_links -= made
            if count < 0 or most_links < 0:
                return None
            np.add.at(new_ways, links[:made, 1], ways[start + links[:made, 0]])
        frames, ways = step.frames[:count], new_ways[:count]
    return int(ways.sum())


def _spendable(layout: Layout) -> Array:
    """After each variable, the most that those after it can take from each budget."""
    network = layout.network
    lanes = np.zeros(len(network.values), int)  # by literal
    for lane, variable in enumerate(layout.variables):
        lanes[layout.left[variable]] = lane
    heaviest = np.zeros((len(layout.variables) + 1, len(network.budgets)), np.int64)
    for number, (literals, weights, _) in enumerate(network.budgets):
        np.maximum.at(heaviest[:, number], lanes[literals], weights)
    later = heaviest[:0:-1].astype(object).cumsum(axis=0)[::-1]
    return np.ascontiguousarray(np.minimum(later, MAX_SUM), np.int64)


@lean
def _expand(tables: Tables, stack: Stack, given: Array, step: Step, count: int) -> tuple[int, int]:
    """Add to the step's `count` frames. Return their new count, or -1, and the links made."""
    lanes, frame, made = tables.lanes, stack.frames[1], 0
    for parent in range(len(given)):
        copy_words(stack.frames[0], given[parent], 0)
        values = bits_of(lanes, given[parent], step.lane, 0)
        while values:
            literal = lanes.literals[step.lane * lanes.width + lowest_bit(values)]
            values &= values - 1
            if choose(tables, stack, 0, literal) and _is_alive(tables, frame):
                _forget(tables, frame, step)
                child = _number_of(frame, step, count)
                if child < 0:
                    return -1, made
                step.links[made, 0], step.links[made, 1] = parent, child
                count, made = max(count, child + 1), made + 1
    return count, made


@inlined
def _is_alive(tables: Tables, frame: Array) -> bool:
    key: int = least_key(frame, tables.lanes.keys, tables.lanes.width)
    return key >> LANE_BITS & MOST_BRANCHES != 0


@inlined
def _forget(tables: Tables, frame: Array, step: Step) -> None:
    """Wipe what no longer matters: the variable's own lane, and slack that cannot be spent."""
    word, shift = place_of(tables.lanes, step.lane)
    frame[word] ^= bits_of(tables.lanes, frame, step.lane, 0) << shift
    for budget, most in enumerate(step.most_slack):
        place = tables.budgets.slack_at + budget
        frame[place] = min(frame[place], most)


@inlined
def _number_of(frame: Array, step: Step, count: int) -> int:
    """Find the frame among the step's, or add it. -1 if there is no room."""
    slot = 0
    for word in frame:
        slot = (slot ^ slot >> 29 ^ word) * 0x2545F4914F6CDD1D
    slot = slot >> 32 & len(step.slots) - 1
    while step.slots[slot]:
        if _are_equal(step.frames[step.slots[slot] - 1], frame):
            return int(step.slots[slot] - 1)
        slot = slot + 1 & len(step.slots) - 1
    if count == len(step.frames):
        return -1
    copy_words(step.frames[count], frame, 0)
    step.slots[slot] = count + 1
    return count


@inlined
def _are_equal(one: Array, other: Array) -> bool:
    difference = 0
    for word in range(len(one)):
        difference |= one[word] ^ other[word]
    return difference == 0
