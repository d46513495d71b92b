"""Which variable is the board? Each is held against the answer that the program itself gave.

A reading is confirmed if the boards that it reaches are those that the program gave. A count
confirms only the shape of a tree, which a list of indices has too. So with a count, or with no
answer, the pieces must also make sense as pieces: see `_is_a_board`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from .axes import bases, is_named_column_first
from .following import trees
from .readings import Reading, Square
from .rules import Rules
from .trace import Trace
from .tree import Node, Tree
from .tries import find_tries

Board = frozenset[Square]
_DEEP = 4  # so many pieces do not keep the rules by chance


@dataclass(frozen=True)
class Outcome:
    """How a run ended, and what the program gave."""

    is_whole: bool = True  # it was not stopped, and did not fail
    has_failed: bool = False
    takes_size: bool = True  # or else it may search a size of its own
    is_silent: bool = False  # it ended, and neither returned nor printed anything
    count: int | None = None  # of its solutions, if that can be read
    boards: Sequence[Board] = ()
    are_drawn: bool = False  # a list of numbers does not show which way round a board is


@dataclass(frozen=True)
class Search:
    """A tree on the model's squares, and what the program made of its boards."""

    tree: Tree
    accepted: dict[Node, int]  # those that it took for solutions, with the line that did so
    rejected: set[Node]  # placed only to be tested, and found wanting
    confirmed_by: str  # "boards" or "count". With "", `accepted` is just the true solutions.
    is_trusted: bool  # or else no step may say that the program does wrong


def find_search(
    trace: Trace, rules: Rules, outcome: Outcome, stated: Reading | None
) -> Search | None:
    """Often several names hold the one board. The most direct of them is taken."""
    searches = []
    for tree in trees(trace, max(rules.rows, rules.cols)):
        is_wanted = stated.covers(tree.reading) if stated else not _is_cut_early(tree, rules)
        if is_wanted and tree.depth and (search := _search(tree, rules, outcome, stated)):
            searches.append(search)
    likely = [search for search in searches if _is_a_board(search, rules, outcome)]
    searches = likely or (searches if stated else [])
    best = max(searches, key=_directness, default=None)
    if best is None or stated or best.accepted:
        return best
    rivals = [search for search in searches if _directness(search) == _directness(best)]
    return best if all(_placed(rival) == _placed(best) for rival in rivals) else None


def _is_cut_early(tree: Tree, rules: Rules) -> bool:
    return bool(tree.why_short) and tree.depth < rules.rows - 1


def _directness(search: Search) -> tuple[bool, ...]:
    tree = search.tree
    siblings = (pair for node in tree.nodes for pair in pairwise(node.children))
    lingers = any(one.closed == other.opened for one, other in siblings)
    return bool(search.confirmed_by), not tree.why_short, not lingers


def _placed(search: Search) -> list[tuple[Square, ...]]:
    return [node.pieces for node in search.tree.nodes if node not in search.rejected]


def _search(tree: Tree, rules: Rules, outcome: Outcome, stated: Reading | None) -> Search | None:
    find_tries(tree)
    is_whole = outcome.is_whole and not tree.trace.is_cut
    firsts = stated.bases if stated else bases(tree, (rules.rows, rules.cols), is_whole)
    if firsts is None:
        return None
    tree.reading = replace(tree.reading, bases=firsts)
    named = stated.is_transposed if stated else is_named_column_first(tree)
    tree.relabel(tree.reading.from_zero)
    matched, is_transposed = _matched(tree, rules, outcome, named, is_stated=bool(stated))
    if is_transposed:
        tree.reading = replace(tree.reading, is_transposed=True)
        tree.relabel(lambda square: (square[1], square[0]))
    if not _fits(tree, rules, outcome, is_stated=bool(stated)):
        return None

    by_line = _lines_only_at(_deepest(tree, rules), tree)
    solutions = [node for node in tree.nodes if rules.is_solution(node.pieces)]
    if matched:
        accepted, confirmed_by = matched, "boards"
    elif (counted := _counted(tree, by_line, rules, outcome)) is not None:
        accepted, confirmed_by = counted, "count"
    else:
        accepted, confirmed_by = solutions, ""
    line = next((line for line, nodes in by_line.items() if nodes == accepted), None)
    lines = {node: line or node.line for node in accepted}
    rejected = _rejected(tree, rules, outcome, lines, bool(confirmed_by))
    # The user's word will do, unless the program's answer is against it.
    is_trusted = bool(confirmed_by or (stated and outcome.count is None))
    return Search(tree, lines, rejected, confirmed_by, is_trusted)


def _fits(tree: Tree, rules: Rules, outcome: Outcome, is_stated: bool) -> bool:
    """Whether it has the size of the board, or is one too large, as with `range(n + 1)`."""
    pieces = [node.pieces[-1] for node in tree.nodes[1:]]
    if not all(0 <= row <= rules.rows and 0 <= col <= rules.cols for row, col in pieces):
        return False
    reaches = any(row >= rules.rows - 1 or col >= rules.cols - 1 for row, col in tree.squares())
    if outcome.takes_size:
        return reaches or is_stated or not outcome.is_whole
    return reaches and all(rules.is_on(n.pieces[-1]) for n in tree.nodes[1:] if n.children)


def _deepest(tree: Tree, rules: Rules) -> list[Node]:
    """The boards that may be solutions. Some programs never store the last piece."""
    depth = min(tree.depth, rules.rows)
    return [node for node in tree.nodes if len(node.pieces) >= depth]


def _matched(
    tree: Tree, rules: Rules, outcome: Outcome, named: bool | None, is_stated: bool
) -> tuple[list[Node], bool]:
    """The nodes that are the program's boards, if all are reached, and whether to transpose.

    The solutions as a set look the same either way round, but their order does not.
    """
    given = list(dict.fromkeys(outcome.boards))
    is_fixed = is_stated and outcome.are_drawn
    for in_order in (True, False):
        for transposed in [bool(named)] if is_fixed else [bool(named), not named]:
            boards = [frozenset(s[::-1] for s in board) for board in given] if transposed else given
            places = {board: place for place, board in enumerate(boards)}
            if tree.depth == rules.rows - 1:
                places |= {board - {s}: place for board, place in places.items() for s in board}
            nodes = [node for node in _deepest(tree, rules) if frozenset(node.pieces) in places]
            reached = list(dict.fromkeys(places[frozenset(node.pieces)] for node in nodes))
            expected = list(range(len(reached if tree.trace.is_cut else given)))
            if nodes and (reached if in_order else sorted(reached)) == expected:
                return nodes, transposed if outcome.are_drawn or named is None else named
    return [], bool(named)


def _lines_only_at(nodes: Sequence[Node], tree: Tree) -> dict[int, list[Node]]:
    """Lines such as `count += 1`, which run at no other nodes, and the nodes at which each does."""
    runs: dict[int, dict[Node, None]] = defaultdict(dict)
    for node in tree.nodes:
        for moment in node.moments:
            runs[moment.line][node] = None
    among = set(nodes)
    return {line: list(at) for line, at in runs.items() if among.issuperset(at)}


def _counted(
    tree: Tree, by_line: dict[int, list[Node]], rules: Rules, outcome: Outcome
) -> list[Node] | None:
    """The nodes that the program counts, if some account for its count."""
    count, deepest = outcome.count, _deepest(tree, rules)
    right = [node for node in deepest if rules.can_be_finished(node.pieces)]
    if count is None:  # to end in silence is to give nothing, if there was nothing to give
        return [] if outcome.is_silent and not (right or tree.trace.is_cut) else None
    if count == 0:
        return []
    if tree.trace.is_cut:
        groups = [nodes for line, nodes in by_line.items() if tree.trace.runs.get(line) == count]
    else:
        groups = [nodes for nodes in (right, *by_line.values(), deepest) if len(nodes) == count]
    if not groups or _gave_other_solutions(groups[0], rules, outcome):
        return None
    is_misread = not set(groups[0]) <= set(right) and len(rules.solutions(count + 1)) == count
    return None if is_misread else groups[0]  # a right count does not come from wrong boards


def _gave_other_solutions(nodes: Sequence[Node], rules: Rules, outcome: Outcome) -> bool:
    boards = outcome.boards
    if not boards or not all(rules.is_solution(tuple(sorted(board))) for board in boards):
        return False
    return {frozenset(node.pieces) for node in nodes}.isdisjoint(boards)


def _rejected(
    tree: Tree, rules: Rules, outcome: Outcome, accepted: dict[Node, int], is_confirmed: bool
) -> set[Node]:
    """Some programs place a piece first, test it then, and take it back if it fails.

    Such a piece breaks a rule, and some line that follows every good piece does not follow it.
    """

    def lines(node: Node) -> set[int]:
        end = node.children[0].opened if node.children else tree.end
        return {moment.line for moment in node.moments if moment.time < end}

    depth = min(tree.depth, rules.rows)
    good = [n for n in tree.nodes[1:] if (n.closed or n.children) and rules.is_consistent(n.pieces)]
    inner = [lines(node) for node in good if len(node.pieces) < depth]
    after_inner = set.intersection(*inner) if inner else set()
    after_any = after_inner.intersection(*map(lines, good))
    rejected = set()
    for node in tree.nodes[1:]:
        is_kept = node.children or node.tries or node in accepted or not node.moments
        if is_kept or not rules.conflict(node.pieces[:-1], node.pieces[-1]):
            continue
        if node.closed is None and outcome.has_failed:
            continue
        is_full = len(node.pieces) == rules.rows
        if (is_full and is_confirmed) or not (after_any if is_full else after_inner) <= lines(node):
            rejected.add(node)
    return rejected


def _is_a_board(search: Search, rules: Rules, outcome: Outcome) -> bool:
    tree = search.tree
    first, last = tree.nodes[1], tree.nodes[-1]
    descends = first.call and last.call and first.call in last.call.stack()
    dead_ends = (n for n in tree.nodes if n.closed and not n.children and n not in search.accepted)
    if not (descends or any(dead_ends)):
        return False  # it only writes out an answer
    if search.confirmed_by == "boards":
        return True
    if _gave_other_solutions(tree.nodes, rules, outcome):
        return False
    if rules.rows > 1 and any(rules.is_solution(node.pieces) for node in tree.nodes):
        return True
    if tree.why_short or len({node.pieces[-1][1] for node in tree.nodes[1:]}) < 2:
        return False  # a list of flags has only one "column"
    # Even a wrong program tries every column of a row, where it has fewer and fewer indices.
    rows = [
        node.tries for node in tree.nodes if node.tries and node.closed and len(node.pieces) > 1
    ]
    is_refuted = outcome.count is not None and not search.confirmed_by
    if rows and not is_refuted and all(len(set(tries.values())) >= rules.cols for tries in rows):
        return True
    kept = [pieces for pieces in _placed(search) if len(pieces) <= _DEEP]
    if not all(map(rules.is_consistent, kept)):
        return False
    # A few pieces may keep the rules by chance, so they must be just the safe ones of those tried.
    tried = [(*node.pieces, square) for node in tree.nodes for square in node.tries.values()]
    return max(map(len, kept)) >= _DEEP or {(), *filter(rules.is_consistent, tried)} == set(kept)
