"""Finds the squares that a program tests, which leave no trace on its board.

Some line runs once for each of them, with the square in its variables: typically the first line
of the loop. It is known by naming the right square before every piece that is placed.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from ...results import Status
from .readings import Square
from .rules import Rules
from .trace import Moment
from .tree import Node, Tree

_Run = tuple[Moment, Node]  # a line ran, with this on the board
_Coordinate = Callable[[Moment, Node], int | None]


def find_tries(tree: Tree) -> None:
    """Give each node its moments, and its tries if they can be told."""
    tree.share_out()
    runs: dict[int, list[_Run]] = defaultdict(list)
    for node in tree.nodes:
        for moment in node.moments:
            runs[moment.line].append((moment, node))
    placed = len(tree.nodes) - 1  # a line that runs no more often than this comes after the test
    for line in sorted(runs, key=lambda line: (-len(runs[line]), line)):
        in_order = sorted(runs[line], key=lambda run: run[0].time)
        if len(in_order) > placed and len(tries := _tries(tree, in_order)) > placed:
            for moment, node, square in tries:
                # To try another square in a row is to have given up the old entry there.
                while tree.keeps_old_entries and node.parent and square[0] in dict(node.pieces):
                    if node.closed is None or node.closed > moment.time:
                        node.closed, node.closing_line = moment.time, moment.after
                    node = node.parent
                node.tries[moment] = square
            tree.share_out()
            return


def find_late_tests(tree: Tree, rules: Rules) -> None:
    """Some programs place a piece first, test it then, and take it back if it fails.

    Such a piece breaks a rule, and some line that follows every good piece does not follow it.
    """

    def lines(node: Node) -> set[int]:
        end = node.children[0].opened if node.children else tree.end
        return {moment.line for moment in node.moments if moment.time < end}

    good = [n for n in tree.nodes[1:] if (n.closed or n.children) and rules.is_consistent(n.pieces)]
    inner = [lines(node) for node in good if len(node.pieces) < min(tree.depth, rules.rows)]
    after_inner = set.intersection(*inner) if inner else set()
    after_any = after_inner.intersection(*map(lines, good))
    for node in tree.nodes[1:]:
        is_kept = node.children or node.tries or node.accepted or not node.moments
        has_crashed = tree.trace.outcome.status is Status.ERROR and not node.closed
        if is_kept or has_crashed or not rules.conflict(node.pieces[:-1], node.pieces[-1]):
            continue
        if len(node.pieces) == rules.rows:
            node.is_rejected = bool(tree.confirmed_by) or not after_any <= lines(node)
        else:
            node.is_rejected = not after_inner <= lines(node)


def _tries(tree: Tree, runs: Sequence[_Run]) -> list[tuple[Moment, Node, Square]]:
    """What one line would be trying each time it runs; nothing if it is not that line."""
    times = [moment.time for moment, _ in runs]
    examples: list[tuple[_Run, Square]] = []
    for earlier, node in pairwise(tree.nodes):
        at = bisect_left(times, node.opened) - 1
        is_fresh = at >= 0 and times[at] >= earlier.opened
        if is_fresh and (runs[at][1] is node.parent or tree.keeps_old_entries):
            if node.call or not tree.trace.recursive or len(node.pieces) > 1:
                examples.append((runs[at], node.pieces[-1]))
        elif len(node.pieces) > 1 and node.opened > earlier.opened:
            return []  # but the first piece may be placed by another function
    if all(row == col for _, (row, col) in examples):
        return []  # one variable would pass for both
    first, second = _coordinate(examples, 0), _coordinate(examples, 1)
    if not (first and second):
        return []
    named = [(moment, node, (first(moment, node), second(moment, node))) for moment, node in runs]
    if any(a[0].call is b[0].call and a[1:] == b[1:] for a, b in pairwise(named)):
        return []  # a line of an inner loop
    return [
        (moment, node, (a, b)) for moment, node, (a, b) in named if not (a is None or b is None)
    ]


def _coordinate(examples: Sequence[tuple[_Run, Square]], axis: int) -> _Coordinate | None:
    """A variable that gives this number of the square, or else the number of pieces so far."""
    names = list(reversed(examples[0][0][0].variables))  # the innermost first
    ways = [*(_variable(name, base) for base in (0, 1) for name in names), _pieces_placed]
    fits = (way for way in ways if all(way(*run) == square[axis] for run, square in examples))
    return next(fits, None)


def _variable(name: str, base: int) -> _Coordinate:
    def read(moment: Moment, node: Node) -> int | None:
        value = moment.variables.get(name)
        return value - base if isinstance(value, int) else None

    return read


def _pieces_placed(moment: Moment, node: Node) -> int:
    return len(node.pieces)
