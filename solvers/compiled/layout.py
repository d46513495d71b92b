"""From a network to the tables that the search reads."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from math import prod

import numpy as np

from queenslab.solver_api import Job

from .._shapes import refuse_over
from .lanes import BLOCK, HALF, LATE
from .limits import MAX_BYTES, MAX_LANES
from .network import FORBIDDEN, HARMLESS, Array, Demand, Lookup, Network, marked_tuples
from .tables import Budgets, Lanes, Lookups, Quotas, Stack, Tables, Triples, aligned, new_stack

_BITS_AT_A_TIME = 2**24
_MAX_TRIPLES_BYTES = 2**26


class Layout:
    """The first lanes are those of `variables`. The others, `free`, are in no constraint."""

    def __init__(self, network: Network, job: Job) -> None:
        self.network, self._job = network, job
        self.left = [network.left(x) for x in range(len(network.literals))]
        involved = _involved(network)
        self.variables = [x for x, left in enumerate(self.left) if involved[left].any()]
        self.free = sorted(set(range(len(self.left))) - set(self.variables))
        self.lanes = [Demand(tuple(self.left[x].tolist()), 1) for x in self.variables]
        refuse_over(MAX_LANES, "variables and subexpressions to search", len(self.lanes))
        self.quotas: list[Demand] = []
        for demand in dict.fromkeys(network.demands):
            fits = len(demand.literals) <= (64 if demand.need == 1 else 32)
            (self.lanes if fits and len(self.lanes) < MAX_LANES else self.quotas).append(demand)
        demanded = {
            network.owners[x] for lane in self.lanes[len(self.variables) :] for x in lane.literals
        }
        # Hidden variables wait until they are forced, and so do a demand's yes-or-no ones.
        self._late = {x for x in demanded if len(self.left[x]) == 2} | set(
            range(network.stated, len(self.left))
        )
        if len(self.lanes) + len(network.implied) <= MAX_LANES:
            self.lanes += network.implied
        longest = max((len(lane.literals) for lane in self.lanes), default=0)
        self.width = next(width for width in (16, 32, 64) if longest <= width)
        self.span = BLOCK * (max(len(self.lanes) * self.width - 1, 0) // (64 * HALF) + 1)  # words
        self.blanks = {x: blank for x in self.variables if (blank := self._blank(x, involved)) >= 0}
        self.tables = self._tables()

    @property
    def free_choices(self) -> int:
        return prod(len(self.left[x]) for x in self.free)

    def new_stack(self, room: int = 0) -> Stack:
        return new_stack(self.tables, len(self.variables), room)

    def _blank(self, variable: int, involved: Array) -> int:
        """Of two literals, the one that bears on nothing; or -1.

        The search need not stop to choose it: removing the other one closes the lane.
        """
        left = self.left[variable]
        return int(left[~involved[left]][0]) if len(left) == 2 and not involved[left].all() else -1

    def _tables(self) -> Tables:
        network = self.network
        steps = sum(len(np.unique(budget.weights)) for budget in network.budgets)
        _refuse_past_limit((2 * len(network.values) + steps + len(self.quotas)) * self.span)
        lanes = self._lanes()
        triples, groups = self._triples(lanes)
        budgets = self._budgets(lanes)
        quotas = self._quotas(lanes, self.span + len(network.budgets))
        lookups, cells = self._lookups(groups, quotas.need_at + len(self.quotas))
        words = lookups.taken_at + (network.marks // 64 + 1 if groups else 0)
        _refuse_past_limit(words * len(self.variables))

        root = aligned((1, -(-words // HALF) * HALF))[0]
        needs = [lane.need for lane in self.lanes]
        root[: self.span] = self._blocks([(1 << len(x.literals)) - 1 for x in self.lanes], needs)
        root[self.span : quotas.need_at] = [budget.bound for budget in network.budgets]
        root[quotas.need_at : lookups.cell_at] = [quota.need for quota in self.quotas]
        root[lookups.cell_at : lookups.open_at] = cells
        root[lookups.open_at : lookups.taken_at] = (1 << np.diff(lookups.sides_of)) - 1
        if groups:
            root[lookups.taken_at] = 1 << FORBIDDEN
        is_filtered_fully = not network.demands and all(len(group) == 1 for group in groups)
        last_depth = len(self.variables) - 1 if is_filtered_fully else -1
        return Tables(root, lanes, triples, quotas, budgets, lookups, last_depth)

    def _lanes(self) -> Lanes:
        network, count = self.network, len(self.network.values)
        literals = np.full((self.span // 2 * 64 // self.width, self.width), count)
        closers = literals.copy()  # the literal whose removal meets each lane's need
        for number, lane in enumerate(self.lanes):
            literals[number, : len(lane.literals)] = lane.literals
        for number, variable in enumerate(self.variables):
            if variable in self.blanks:
                closers[number, 0] = self.left[variable].sum() - self.blanks[variable]
        sources = np.stack([x.reshape(-1, 64 * HALF) for x in (literals, closers)], axis=1).ravel()

        exclude = self._masks(np.eye(count, dtype=bool), sources)
        choose = self._masks(network.clash, sources)
        is_blank = np.isin(np.arange(count), list(self.blanks.values()))
        choose[~is_blank] |= exclude[~is_blank]
        for number, lane in enumerate(self.lanes):
            word, shift = divmod(number * self.width, 64)
            choose[lane.literals, word // HALF * BLOCK + HALF + word % HALF] |= 1 << shift
        is_exact = [lane.need == 1 and network.is_at_most_one(lane.literals) for lane in self.lanes]
        return Lanes(
            self.width, literals.ravel(), self._keys(), np.array(is_exact, bool), choose, exclude
        )

    def _keys(self) -> Array:
        keys = list(range(len(self.lanes)))
        for lane, variable in enumerate(self.variables):
            keys[lane] |= LATE if variable in self._late else 0
        return self._blocks(keys, [])

    def _blocks(self, first_halves: Sequence[int], second_halves: Sequence[int]) -> Array:
        """Blocks with these numbers in their lanes."""
        halves = np.zeros((2, self.span // 2 * 64 // self.width), f"u{self.width // 8}")
        halves[0, : len(first_halves)] = np.array(first_halves, np.uint64)
        halves[1, : len(second_halves)] = second_halves
        blocks: Array = aligned((1, self.span))[0]
        blocks[:] = halves.view(np.int64).reshape(2, -1, HALF).swapaxes(0, 1).ravel()
        return blocks

    def _masks(self, removed: Array, sources: Array) -> Array:
        """A mask for each row of `removed`. `sources` has the literal that sets each bit."""
        masks, at_a_time = aligned((len(removed), self.span)), _BITS_AT_A_TIME // len(sources)
        for start in range(0, len(removed), at_a_time):
            self._job.tick()
            bits = np.pad(removed[start : start + at_a_time], ((0, 0), (0, 1))).take(sources, 1)
            masks[start : start + at_a_time] = np.packbits(bits, 1, "little").view(np.int64)
        return masks

    def _triples(self, lanes: Lanes) -> tuple[Triples, list[list[Lookup]]]:
        """Masks for the tables on three variables, if that pays; and the groups that remain."""
        network, count = self.network, len(self.network.values)
        others = [group for group in network.lookups if not _is_triple(group)]
        tables = [group[0] for group in network.lookups if _is_triple(group)]
        # A mask is applied for each earlier choice, whether or not it shares a table.
        if tables and 3 * len(tables) >= len(self.variables) ** 2 // 4 and count <= 2048:
            rows = marked_tuples(network, tables)[0].astype(np.int32)
            if 3 * len(rows) * self.span * 8 <= _MAX_TRIPLES_BYTES:
                return _pair_masks(rows, lanes.exclude), others
        return Triples(np.zeros((0, 0), np.int32), aligned((0, self.span))), network.lookups

    def _quotas(self, lanes: Lanes, at: int) -> Quotas:
        members = np.zeros((len(self.quotas), len(self.network.values)), np.int8)
        own_lanes = self._blocks([(1 << self.width) - 1] * len(self.variables), [])
        bits = aligned((len(self.quotas), self.span))
        for number, (literals, _) in enumerate(self.quotas):
            members[number, literals] = 1
            bits[number] = np.bitwise_or.reduce(lanes.exclude[list(literals)]) & own_lanes
        return Quotas(at, members, bits)

    def _budgets(self, lanes: Lanes) -> Budgets:
        budgets = self.network.budgets
        charges: list[list[tuple[int, ...]]] = [[] for _ in self.network.values]
        steps = [np.unique(budget.weights) for budget in budgets]
        steps_of = _starts(steps)
        masks = aligned((steps_of[-1], self.span))
        for number, (literals, weights, _) in enumerate(budgets):
            self._job.tick()
            for literal, weight in zip(literals.tolist(), weights.tolist(), strict=True):
                charges[literal].append((number, weight))
            falling = np.argsort(-weights, kind="stable")
            heaviest = np.bitwise_or.accumulate(lanes.exclude[literals[falling]])
            lasts = np.searchsorted(-weights[falling], -steps[number], "right") - 1
            masks[steps_of[number] : steps_of[number + 1]] = heaviest[lasts]
        every_step = np.concatenate([np.zeros(0, np.int64), *steps])
        return Budgets(self.span, _starts(charges), _rows(charges, 2), steps_of, every_step, masks)

    def _lookups(self, groups: list[list[Lookup]], at: int) -> tuple[Lookups, Array]:
        """The lookups, whose words in a frame begin at `at`; and each one's first cell."""
        lookups = [self._living(lookup) for lookup in chain(*groups)]
        lane_of = {variable: lane for lane, variable in enumerate(self.variables)}
        uses: list[list[tuple[int, ...]]] = [[] for _ in self.network.values]
        sides: list[list[tuple[int, ...]]] = [[] for _ in lookups]
        for number, (axes, marks) in enumerate(lookups):
            self._job.tick()
            for side, axis in enumerate(axes):
                stride = prod(marks.shape[side + 1 :])
                sides[number].append((lane_of[self.network.owners[axis[0]]], stride))
                for bit, literal in enumerate(axis.tolist()):
                    uses[literal].append((number, 1 << side, bit * stride))
        firsts = _starts(groups).tolist()
        spans = [[(firsts[g], firsts[g + 1])] * len(group) for g, group in enumerate(groups)]
        cells = [lookup.marks.ravel() for lookup in lookups]
        places = (at, at + len(lookups), at + 2 * len(lookups))
        lists = (_starts(uses), _rows(uses, 3), _starts(sides), _rows(sides, 2), _rows(spans, 2))
        every_cell = np.concatenate([np.zeros(0, np.int32), *cells])
        return Lookups(*places, *lists, every_cell), _starts(cells)[:-1]

    def _living(self, lookup: Lookup) -> Lookup:
        """The table without dead literals, so that a place on a side is a bit of the lane."""
        living = [self.network.alive[axis] for axis in lookup.axes]
        if all(map(np.all, living)):
            return lookup
        axes = tuple(axis[alive] for axis, alive in zip(lookup.axes, living, strict=True))
        return Lookup(axes, lookup.marks[np.ix_(*living)])


def _involved(network: Network) -> Array:
    """For each literal, whether its being true bears on anything beyond its own variable."""
    owners = np.array(network.owners, int)
    siblings = np.bincount(owners[network.alive], minlength=len(network.literals))[owners] - 1
    involved: Array = np.count_nonzero(network.clash, axis=1) > siblings
    for demand in network.demands + network.implied:
        involved[list(demand.literals)] = True
    for budget in network.budgets:
        involved[budget.literals] = True
    for lookup in chain(*network.lookups):
        involved[np.concatenate(lookup.axes)] = True
    return involved & network.alive


def _is_triple(group: list[Lookup]) -> bool:
    return len(group) == 1 and len(group[0].axes) == 3 and group[0].marks.max() <= HARMLESS


def _pair_masks(forbidden: Array, exclude: Array) -> Triples:
    """For each two literals of a forbidden triple, a mask that removes every such third."""
    count = len(exclude)
    a, b, third = np.concatenate([np.roll(forbidden, turn, axis=1) for turn in range(3)]).T
    codes = np.minimum(a, b) * count + np.maximum(a, b)
    order = np.argsort(codes)
    starts = np.flatnonzero(np.diff(codes[order], prepend=-1))
    masks = aligned((len(starts) + 1, exclude.shape[1]))  # the first removes nothing
    np.bitwise_or.reduceat(exclude[third[order]], starts, out=masks[1:])
    pairs = np.zeros((count, count), np.int32)
    pairs.flat[codes[order[starts]]] = 1 + np.arange(len(starts))
    return Triples(pairs + pairs.T, masks)


def _refuse_past_limit(words: int) -> None:
    refuse_over(MAX_BYTES >> 20, "megabytes of masks", words * 8 >> 20)


def _starts(lists: Iterable[Sequence[object] | Array]) -> Array:
    return np.array([0, *accumulate(map(len, lists))], np.int64)


def _rows(lists: Iterable[Iterable[tuple[int, ...]]], columns: int) -> Array:
    return np.array(list(chain.from_iterable(lists)), np.int64).reshape(-1, columns)
