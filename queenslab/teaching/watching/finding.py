"""Finds the board: the variable, and the reading of it, that changes as a search's board does.

Every reading of every variable is followed through the whole run. Nearly all fail within a few
moments. A reading that lasts is no guess, since each of its boards follows from the one before.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from .readings import Columns, Drawing, Reading, Square, Value, Window, readings, windows
from .referee import Referee
from .trace import Function, Moment, Trace
from .tree import NoSearch, Tree
from .tries import find_tries

_MANY = 10  # boards
_A_COLUMN = re.compile(r"(.*[_.])?(c|col|column)(_?(i|idx|index|no|num|number))?", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    variable: str
    reading: Reading
    window: Window | None = None
    is_turned: bool = False  # the list holds each column's row

    @property
    def is_evident(self) -> bool:
        """A blank grid the size of the board, on which all that appears is a piece."""
        reading = self.reading
        is_grid = isinstance(reading, Drawing) and reading.starts_blank and reading.mark is None
        return is_grid and not self.window

    def squares(self, value: Value) -> list[Square] | None:
        """All of them, in the window or not."""
        squares = self.reading.squares(value)
        return squares and [(r, c) for c, r in squares] if self.is_turned else squares


@dataclass(frozen=True)
class Found:
    candidate: Candidate
    tree: Tree


def find_board(trace: Trace, referee: Referee) -> Found | None:
    finders = [_Finder(trace, function, referee) for function in trace.followed()]
    ranked = [(finder.rank(found), finder, found) for finder in finders for found in finder.all()]
    if not ranked:
        return None
    _, finder, found = max(ranked, key=lambda entry: entry[0])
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
        found = list(self._lasting(whole))
        if any(self._solutions(each.tree) and not each.tree.overwrites for each in found):
            return found
        counters = [name for name, values in self.numbers.items() if len(values) > 1]
        in_part = [replace(c, window=w) for c in whole for w in windows(c.reading, counters)]
        return found + list(self._lasting(in_part))

    def _lasting(self, candidates: Sequence[Candidate]) -> Iterator[Found]:
        for candidate in candidates:
            if (tree := self._follow(candidate)) and self._is_convincing(candidate, tree):
                yield Found(candidate, tree)

    def _follow(self, candidate: Candidate) -> Tree | None:
        tree = Tree(self.moments, self.is_recursive)
        for moment, squares in self._boards(candidate):
            try:
                if squares is None or not all(map(self.referee.is_near, squares)):
                    raise NoSearch
                tree.reach(frozenset(squares), moment)
            except NoSearch:
                tree.end = moment
                tree.why_short = self._excuse(candidate, tree)
                if not tree.why_short:
                    return None
                break
        if tree.root.children:
            tree.share_out_moments()
            find_tries(tree)
        return tree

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

    def _excuse(self, candidate: Candidate, tree: Tree) -> str:
        """Why a reading that fails here may still be the board, if it may."""
        if not self.is_recursive:
            return ""
        moment, first = self.moments[tree.end], self.moments[0].call
        if first not in (moment.call, *moment.call.callers()) and self._solutions(tree):
            return "it searches again, and only its first search is shown"
        if self._is_outgrown(candidate, tree):
            return f"{candidate.variable} grows longer than the board"
        if candidate.is_evident:
            return f"line {moment.after} changes {candidate.variable} as no backtracking does"
        return ""

    def _is_outgrown(self, candidate: Candidate, tree: Tree) -> bool:
        """As a list is, if its pieces are never taken back."""
        is_list = isinstance(candidate.reading, Columns) and not candidate.window
        return is_list and len(tree.node.pieces) > self.referee.rows

    def _is_convincing(self, candidate: Candidate, tree: Tree) -> bool:
        """Lasting proves little if the reading has only a few boards, or misses the search."""
        nodes, reading = list(tree.root.walk())[1:], candidate.reading
        if not nodes or not self._covers_the_search(tree):
            return False
        if candidate.is_evident and self.is_recursive:
            return not tree.why_short or tree.depth > 1
        if self._is_outgrown(candidate, tree):
            return tree.tries > 0
        if isinstance(reading, Columns) and reading.empty == 0:
            # With a gap in the rows, that 0 was a column after all.
            rows = [sorted(row for row, _ in node.pieces) for node in nodes]
            if any(each != list(range(len(each))) for each in rows):
                return False
        if len({node.pieces[-1][1] for node in nodes}) < min(2, self.referee.cols):
            return False
        return len(nodes) >= _MANY or self._solutions(tree) > 0 or self._explains_each_test(tree)

    def _explains_each_test(self, tree: Tree) -> bool:
        """Whether the squares that are refused are just those that these pieces forbid."""
        if not tree.tries or tree.depth < min(self.levels, self.referee.rows):
            return False
        return all(
            square in node.children or self.referee.objection(node.pieces, square)
            for node in tree.root.walk()
            for square in list(node.tries.values())[: None if node.closed else -1]
        )

    def _covers_the_search(self, tree: Tree) -> bool:
        """It must go as deep as the recursion. With none, a board without a dead end is only
        an answer being written out."""
        if self.is_recursive:
            return tree.depth >= min(self.levels, self.referee.rows) - 1
        ends = [node for node in tree.root.walk() if node.closed and not node.children]
        return tree.depth > 1 and any(len(node.pieces) < self.referee.rows for node in ends)

    def rank(self, found: Found) -> tuple[int, ...]:
        """Several readings may last, as when columns from 1 are read as columns from 0."""
        tree, nodes = found.tree, list(found.tree.root.walk())
        return (
            self._solutions(tree),
            found.candidate.is_evident and not tree.why_short and not tree.overwrites,
            tree.tries > 0,
            -sum(not self.referee.is_on(node.pieces[-1]) for node in nodes[1:]),
            not (found.candidate.window or tree.overwrites),
            not tree.why_short,
            len(tree.root.children),
            tree.depth,
            -self._mistakes(tree),
            tree.tries,
        )

    def _solutions(self, tree: Tree) -> int:
        return sum(self.referee.is_solution(node.pieces) for node in tree.root.walk())

    def _mistakes(self, tree: Tree) -> int:
        return sum(not self.referee.is_sound(node.pieces) for node in tree.root.walk())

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
            if tree := self._follow(turned):
                return Found(turned, tree)
        return found


def _always(name: str, expected: Sequence[tuple[Moment, int]]) -> bool:
    return all(moment.variables.get(name) == number for moment, number in expected)
