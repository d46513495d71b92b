"""Finds the board: the variable, and the reading of it, that changes as a search's board does.

Every reading of every variable is followed through the whole run. Nearly all fail within a few
moments. One lasts only if each of its boards follows from the one before.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from .evidence import Found, excuse, is_convincing, rank
from .readings import Candidate, Columns, Square, Value, readings, windows
from .referee import Referee
from .trace import Function, Moment, Trace
from .tree import Tree
from .tries import find_tries

_A_COLUMN = re.compile(r"(.*[_.])?(c|col|column)(_?(i|idx|index|no|num|number))?", re.IGNORECASE)


def find_board(trace: Trace, referee: Referee) -> Found | None:
    finders = [_Finder(trace, function, referee) for function in trace.followed()]
    pairs = [(found, finder) for finder in finders for found in finder.all()]
    if not pairs:
        return None
    found, finder = max(pairs, key=lambda pair: rank(pair[0]))
    return finder.the_right_way_round(found)


class _Finder:
    """Looks among the variables that one function can reach."""

    def __init__(self, trace: Trace, function: Function, referee: Referee) -> None:
        self.moments, self.referee = trace.moments_of(function), referee
        self.is_recursive = function in trace.recursive
        self.levels = max((moment.call.level for moment in self.moments), default=0)
        self.changes: dict[str, dict[int, Value]] = {}  # of each collection, by moment
        self.numbers: dict[str, dict[int, int]] = {}  # the same for each whole number
        known: dict[str, object] = {}
        for index, moment in enumerate(self.moments):
            # A recursion's own `row` is the one it was called with, whatever a loop does to it.
            arguments = moment.call.arguments if self.is_recursive else {}
            for name, value in (moment.variables | arguments).items():
                if known.get(name) != value:
                    known[name] = value
                    if isinstance(value, int):
                        self.numbers.setdefault(name, {})[index] = value
                    else:
                        self.changes.setdefault(name, {})[index] = value

    def all(self) -> list[Found]:
        whole = [
            Candidate(name, reading)
            for name, values in reversed(self.changes.items())  # of two names, the innermost
            if len(values) > 1
            for reading in readings(list(values.values()), self.referee.cols)
        ]
        found = self._convincing(whole)
        if any(each.solutions and not each.tree.overwrites for each in found):
            return found
        counters = [name for name, values in self.numbers.items() if len(values) > 1]
        in_part = [replace(c, window=w) for c in whole for w in windows(c.reading, counters)]
        return found + self._convincing(in_part)

    def _convincing(self, candidates: Sequence[Candidate]) -> list[Found]:
        lasting = filter(None, map(self._follow, candidates))
        return [found for found in lasting if is_convincing(found, self.levels)]

    def _follow(self, candidate: Candidate) -> Found | None:
        tree = Tree(self.moments, self.is_recursive)
        found = Found(candidate, tree, self.referee)
        for moment, squares in self._boards(candidate):
            is_a_board = squares is not None and all(map(self.referee.is_near, squares))
            if not (is_a_board and tree.reach(frozenset(squares or ()), moment)):
                tree.end = moment
                tree.why_short = excuse(found)
                if not tree.why_short:
                    return None
                break
        if tree.root.children:
            tree.share_out_moments()
            find_tries(tree)
        return found

    def _boards(self, candidate: Candidate) -> Iterator[tuple[int, list[Square] | None]]:
        """The pieces at each moment when they may have changed; None if they cannot be read."""
        window, values = candidate.window, self.changes[candidate.variable]
        numbers = self.numbers[window.variable] if window else {}
        read = cache(candidate.squares)
        value, number = None, None
        for moment in sorted(values.keys() | numbers.keys()):
            value, number = values.get(moment, value), numbers.get(moment, number)
            if value is None or (window and number is None):
                continue
            squares = read(value)
            if squares is not None and window and number is not None:
                squares = window.keep(squares, number, self.referee.rows)
            yield moment, squares

    def the_right_way_round(self, found: Found) -> Found:
        """Only the program's names can tell a list of columns from a list of rows."""
        if not isinstance(found.candidate.reading, Columns):
            return found
        first = found.candidate.reading.first_row
        nodes = [node for node in found.tree.root.walk() if len(node.pieces) > 1]
        before = [(self.moments[node.opened - 1], node.pieces[-1][0] + first) for node in nodes]
        if nodes and any(_A_COLUMN.fullmatch(n) and _always(n, before) for n in self.numbers):
            window = found.candidate.window
            turned = replace(
                found.candidate, is_turned=True, window=window and replace(window, axis=1)
            )
            return self._follow(turned) or found
        return found


def _always(name: str, expected: Sequence[tuple[Moment, int]]) -> bool:
    return all(moment.variables.get(name) == number for moment, number in expected)
