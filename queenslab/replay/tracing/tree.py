"""Follows one reading of one variable through a run, and builds the tree of its boards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .readings import Square
from .trace import Moment


@dataclass(eq=False)
class Node:
    """A board: its parent's, and one piece more. `opened` and `closed` index the moments."""

    parent: "Node | None" = None
    pieces: tuple[Square, ...] = ()  # in the order of their placing
    opened: int = 0
    closed: int | None = None
    children: "dict[Square, Node]" = field(default_factory=dict)
    moments: list[int] = field(default_factory=list)  # at which this is the board
    tries: dict[int, Square] = field(default_factory=dict)  # by moment

    def add(self, square: Square, moment: int) -> "Node":
        self.children[square] = Node(self, (*self.pieces, square), moment)
        return self.children[square]

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children.values())


class Tree:
    """Grows by `reach`, which accepts only what backtracking does: take the latest pieces
    back, and place one that has not been tried there."""

    def __init__(self, moments: Sequence[Moment], is_recursive: bool) -> None:
        self.moments, self.is_recursive = moments, is_recursive
        self.root = self.node = Node()
        self.turns = [(0, self.root)]  # each moment at which the board changes, and to what
        self.end = len(moments)  # of the moments that it covers
        self.why_short = ""  # if that is not all of them
        self.overwrites = False  # some piece replaces another at a stroke

    @property
    def depth(self) -> int:
        return max(len(node.pieces) for node in self.root.walk())

    @property
    def tries(self) -> int:
        return sum(len(node.tries) for node in self.root.walk())

    def reach(self, board: frozenset[Square], moment: int) -> bool:
        node, left = self.node, []
        while node.parent and not board.issuperset(node.pieces):
            left.append(node)
            node = node.parent
        added = sorted(board.difference(node.pieces))
        if not (left or added):
            return True
        if added and not self._may_add(node, added, moment):
            return False
        self.overwrites |= bool(left and added)
        for undone in left:
            undone.closed = moment
        for square in added:
            node = node.add(square, moment)
        self.node = node
        self.turns.append((moment, node))
        return True

    def _may_add(self, node: Node, added: list[Square], moment: int) -> bool:
        if added[0] in node.children:
            return False
        if len(added) > 1:
            return _is_one_row_many_times(added) and not node.pieces
        if not (self.is_recursive and node.parent):
            return True
        # A recursion places one piece in each call. Marking attacked squares takes many.
        since = range(node.opened, moment + 1)
        return any(self.moments[at].call is not self.moments[moment].call for at in since)

    def share_out_moments(self) -> None:
        ends = [*(moment for moment, _ in self.turns[1:]), self.end]
        for (start, node), end in zip(self.turns, ends, strict=True):
            node.moments += range(start, end)


def _is_one_row_many_times(added: list[Square]) -> bool:
    """With `[[0] * n] * n`, one assignment puts a piece in every row."""
    return added == [(row, added[0][1]) for row in range(len(added))]
