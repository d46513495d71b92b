"""Which boards does the program take for solutions? A wrong one takes some that are not.

A program shows that it accepts a board by doing something that it does on no other, such as
running the line `count += 1`. That deed is its sign.
"""

from collections import defaultdict
from collections.abc import Iterator

from .evidence import Found
from .readings import Square
from .referee import Referee
from .trace import Exit, Moment
from .tree import Node, Tree

Deed = int | Exit  # a line that is run, or a way in which a call returns


def accepted(tree: Tree, referee: Referee, answer: int | None) -> dict[Node, int]:
    """Those boards, each with the line that accepts it. `answer` is the program's own count."""
    full = [node for node in tree.root.walk() if len(node.pieces) >= referee.rows]
    right = [node for node in full if referee.is_solution(node.pieces)]
    if answer == 0 or (answer is None and not right):
        return {}
    signs = {
        deed: nodes
        for deed, nodes in _deeds_only_with(tree, referee.rows).items()
        if len(nodes) == answer or all(node in nodes for node in right if node.closed is not None)
    }
    exact = [deed for deed in signs if len(signs[deed]) == answer]
    sign = min(exact or signs, key=lambda deed: len(signs[deed]), default=None)
    if sign is None:
        nodes = full if len(full) == answer else right
        return {node: tree.moments[node.opened].line for node in nodes}
    line = sign.line if isinstance(sign, Exit) else sign
    return dict.fromkeys(right if len(right) == answer else signs[sign], line)


def add_last_pieces(found: Found, referee: Referee, answer: int | None) -> dict[Node, int]:
    """Some programs report a solution without putting its last piece where the others are.

    This adds a node for each such piece, and returns them with the line that accepts them.
    """
    for last in _ways_to_finish(found, referee):
        has_a_solution = any(referee.is_solution((*node.pieces, s)) for node, _, s in last)
        if len(last) == answer or (answer is None and has_a_solution):
            added = [node.add(square, moment) for node, moment, square in last]
            for node in added:
                node.closed = node.opened
            return {node: found.tree.moments[node.opened].line for node in added}
    return {}


def _ways_to_finish(found: Found, referee: Referee) -> Iterator[list[tuple[Node, int, Square]]]:
    """Guesses at where the last pieces go. Each is a list of (node, moment, square).

    First, for each line that only the last row runs: a piece goes wherever that line is run.
    Then, for `if row == last: print(board)` on one line: wherever a square that fits is tried.
    """
    tree = found.tree
    runs: dict[int, list[tuple[Node, int]]] = defaultdict(list)
    signs = _deeds_only_with(tree, referee.rows - 1)
    for node in tree.root.walk():
        for index in node.moments:
            if (line := tree.moments[index].line) in signs:
                runs[line].append((node, index))
    for line in sorted(runs, key=lambda line: (len(runs[line]), -line)):
        yield [(n, at, s) for n, at in runs[line] if (s := _last_piece(found, n, at, referee))]
    yield [
        (node, at, square)
        for node in tree.root.walk()
        for at, square in node.tries.items()
        if referee.is_solution((*node.pieces, square))
    ]


def _last_piece(found: Found, node: Node, index: int, referee: Referee) -> Square | None:
    """The square being tried, or else the one that the variable holds beyond its window."""
    if tried := [square for at, square in node.tries.items() if at <= index]:
        return tried[-1]
    value = found.tree.moments[index].variables.get(found.candidate.variable)
    squares = found.candidate.squares(value) if isinstance(value, tuple) else None
    beyond = [s for s in squares or () if s not in node.pieces and referee.is_on(s)]
    return beyond[0] if len(beyond) == 1 else None


def _deeds_only_with(tree: Tree, pieces: int) -> dict[Deed, dict[Node, None]]:
    """What is never done with fewer pieces on the board, and the nodes at which it is."""
    done: dict[Deed, dict[Node, None]] = defaultdict(dict)
    for node in tree.root.walk():
        for index in node.moments:
            for deed in _deeds(tree.moments[index]):
                done[deed][node] = None
    return {
        deed: nodes
        for deed, nodes in done.items()
        if all(len(node.pieces) >= pieces for node in nodes)
    }


def _deeds(moment: Moment) -> Iterator[Deed]:
    yield moment.line
    for call in moment.called:
        if call.exit and call.function != moment.call.function:
            yield call.exit
    if moment.call.latest is moment and moment.call.exit:
        yield moment.call.exit
