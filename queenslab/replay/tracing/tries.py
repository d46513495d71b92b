"""Finds the squares that a program tests, which leave no trace on its board.

Some line runs once for each of them, with the square in its variables: typically the first line
of the loop. It is known by naming the right square before every piece that is placed.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence, Sized
from itertools import pairwise

from .readings import Square
from .trace import Moment
from .tree import Node, Tree

_Coordinate = Callable[[Moment, Node], int | None]
_Example = tuple[Moment, Node, Square]  # the line ran, at this node, and this was placed next
_Tries = dict[Node, dict[int, Square]]


def find_tries(tree: Tree) -> None:
    """Give each node its tries, if they can be told."""
    runs: dict[int, dict[Node, list[int]]] = defaultdict(lambda: defaultdict(list))
    for node in tree.root.walk():
        for index in node.moments:
            runs[tree.moments[index].line][node].append(index)
    placed = sum(len(node.children) for node in tree.root.walk())
    for line in sorted(runs, key=lambda line: (-_size(runs[line]), line)):
        if _size(runs[line]) <= placed:
            return  # the rest run only after the test
        if _size(found := _tries(tree, runs[line])) > placed:
            for node, tries in found.items():
                node.tries = tries
            return


def _size(by_node: Mapping[Node, Sized]) -> int:
    return sum(map(len, by_node.values()))


def _tries(tree: Tree, runs: dict[Node, list[int]]) -> _Tries:
    """What one line would be trying each time it runs; nothing if it is not that line."""
    examples: list[_Example] = []
    for node in tree.root.walk():
        for square, child in node.children.items():
            if before := [index for index in runs.get(node, ()) if index < child.opened]:
                examples.append((tree.moments[before[-1]], node, square))
            elif node.parent and node.moments:  # the first piece may be placed by another function
                return {}
    row_of, col_of = _coordinate(examples, 0), _coordinate(examples, 1)
    if not (row_of and col_of):
        return {}
    found: _Tries = {}
    for node, indices in runs.items():
        named = {i: (row_of(tree.moments[i], node), col_of(tree.moments[i], node)) for i in indices}
        if any(a == b for a, b in pairwise((tree.moments[i].call, named[i]) for i in indices)):
            return {}  # a line of an inner loop
        found[node] = {i: (r, c) for i, (r, c) in named.items() if r is not None and c is not None}
    return found


def _coordinate(examples: Sequence[_Example], axis: int) -> _Coordinate | None:
    """A variable that gives the row (or column), from 0 or 1, or else the number of pieces."""
    if not examples:
        return None
    names = examples[0][0].variables
    ways = [*(_variable(name, first) for first in (0, 1) for name in names), _pieces_placed]
    for way in ways:
        if all(way(moment, node) == square[axis] for moment, node, square in examples):
            return way
    return None


def _variable(name: str, first: int) -> _Coordinate:
    def read(moment: Moment, node: Node) -> int | None:
        value = moment.variables.get(name)
        return value - first if isinstance(value, int) else None

    return read


def _pieces_placed(moment: Moment, node: Node) -> int:
    return len(node.pieces)
