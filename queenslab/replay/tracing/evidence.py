"""Is a reading really the board? One that is not must never be drawn."""

from dataclasses import dataclass

from .readings import Candidate, Columns
from .referee import Referee
from .tree import Tree

_MANY = 10  # boards, which do not follow one another by chance


@dataclass(frozen=True)
class Found:
    """A candidate, with the tree that it has grown so far."""

    candidate: Candidate
    tree: Tree
    referee: Referee

    @property
    def solutions(self) -> int:
        return sum(self.referee.is_solution(node.pieces) for node in self.tree.root.walk())

    @property
    def is_outgrown(self) -> bool:
        """Whether it is a list that has grown longer than the board, for want of a `pop`."""
        is_list = isinstance(self.candidate.reading, Columns) and not self.candidate.window
        return is_list and len(self.tree.node.pieces) > self.referee.rows


def excuse(found: Found) -> str:
    """A reading has stopped making sense as a board. Why it may be the board even so, or ""."""
    candidate, tree = found.candidate, found.tree
    if not tree.is_recursive:
        return ""
    moment, first = tree.moments[tree.end], tree.moments[0].call
    if first not in (moment.call, *moment.call.callers()) and found.solutions:
        return "it searches again, and only its first search is shown"
    if found.is_outgrown:
        return f"{candidate.variable} grows longer than the board"
    if candidate.is_evident:
        return f"line {moment.after} changes {candidate.variable} as no backtracking does"
    return ""


def is_convincing(found: Found, levels: int) -> bool:
    """Whether a reading that has made sense all along is the board, and not just by chance.

    It may be chance if it has only a few boards, or is far shallower than the recursion, which
    has `levels` levels.
    """
    candidate, tree, rows = found.candidate, found.tree, found.referee.rows
    nodes = list(tree.root.walk())[1:]
    if not nodes or tree.depth < min(levels, rows) - 1:
        return False
    if not tree.is_recursive and not _turns_back(tree, rows):
        return False
    if candidate.is_evident and tree.is_recursive:
        return not tree.why_short or tree.depth > 1
    if found.is_outgrown:
        return tree.tries > 0
    if isinstance(candidate.reading, Columns) and candidate.reading.empty == 0 and _has_gaps(tree):
        return False  # that 0 was a column after all
    if len({node.pieces[-1][1] for node in nodes}) < min(2, found.referee.cols):
        return False  # a list of flags
    if len(nodes) >= _MANY or found.solutions:
        return True
    return tree.depth >= min(levels, rows) and _explains_each_test(found)


def _turns_back(tree: Tree, rows: int) -> bool:
    """A loop whose board has no dead end is only writing out an answer."""
    ends = [node for node in tree.root.walk() if node.closed and not node.children]
    return tree.depth > 1 and any(len(node.pieces) < rows for node in ends)


def _has_gaps(tree: Tree) -> bool:
    return any(row >= len(node.pieces) for node in tree.root.walk() for row, _ in node.pieces)


def _explains_each_test(found: Found) -> bool:
    """Whether the squares that are refused are just those that these pieces forbid."""
    for node in found.tree.root.walk():
        tried = list(node.tries.values())
        decided = tried if node.closed else tried[:-1]  # the run may have ended during the last
        refused = [square for square in decided if square not in node.children]
        if not all(found.referee.objection(node.pieces, square) for square in refused):
            return False
    return found.tree.tries > 0


def rank(found: Found) -> tuple[int, ...]:
    """Of several convincing readings, the highest is the board. The first test matters most.

    Columns that count from 1, say, can also be read as counting from 0.
    """
    candidate, tree, referee = found.candidate, found.tree, found.referee
    nodes = list(tree.root.walk())[1:]
    is_as_it_stands = not (candidate.window or tree.overwrites)
    return (
        found.solutions,
        is_as_it_stands and candidate.is_evident and not tree.why_short,
        tree.tries > 0,
        -sum(not referee.is_on(node.pieces[-1]) for node in nodes),
        is_as_it_stands,
        not tree.why_short,
        len(tree.root.children),
        tree.depth,
        -sum(not referee.is_sound(node.pieces) for node in nodes),
        tree.tries,
    )
