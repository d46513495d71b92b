"""Do a program's numbers count from 0 or from 1, and is the row or the column the first?"""

import re
from dataclasses import replace

from .readings import Reading
from .rules import Rules
from .tree import Tree

_SUFFIX = r"(_?(i|idx|index|no|num|number))?"
_ROW = rf"(.*[_.])?(r|row){_SUFFIX}"
_COLUMN = rf"(.*[_.])?(c|col|column){_SUFFIX}"


def count_from_zero(tree: Tree, rules: Rules, stated: Reading | None) -> bool:
    """Renumber its squares. False if that cannot be told, or they do not fit the board."""
    bases, outcome = stated.bases if stated else _bases(tree, rules), tree.trace.outcome
    if bases is None:
        return False
    tree.reading = replace(tree.reading, bases=bases)
    tree.relabel(lambda square: (square[0] - bases[0], square[1] - bases[1]))
    side = max(rules.rows, rules.cols)
    # A loop that runs once too often puts a piece just off the board.
    if not all(0 <= number <= side for node in tree.nodes[1:] for number in node.pieces[-1]):
        return False
    is_wide_enough = max(map(max, tree.squares())) >= side - 1
    if outcome.takes_size:
        return is_wide_enough or bool(stated) or not outcome.is_whole
    return is_wide_enough and all(max(n.pieces[-1]) < side for n in tree.nodes[1:] if n.children)


def _bases(tree: Tree, rules: Rules) -> tuple[int, int] | None:
    """A number counts from 0 if it is ever 0, and from 1 if it reaches the size of the board.

    If it does neither, as with `range(1, n)`, it counts as the other one does. But in a run that
    was stopped, it may just not have got there yet.
    """
    first, second = (
        0 if 0 in numbers else 1 if max(numbers) >= size else None
        for numbers, size in zip(zip(*tree.squares(), strict=True), rules.shape, strict=True)
    )
    if first is None:
        first = second
    if second is None and tree.trace.outcome.is_whole:
        second = first
    return None if first is None or second is None else (first, second)


def transpose(tree: Tree) -> None:
    tree.reading = replace(tree.reading, is_transposed=True)
    tree.relabel(lambda square: (square[1], square[0]))


def is_named_column_first(tree: Tree) -> bool | None:
    """What the names of the program's variables say, as in `queens[col] = row`, if anything."""
    placings = [(node.placed.variables, node.pieces[-1]) for node in tree.nodes if node.placed]

    def is_named(pattern: str, axis: int) -> bool:
        return any(
            all(variables.get(name) == square[axis] + base for variables, square in placings[1:])
            for name in placings[-1][0]
            if re.fullmatch(pattern, name, re.IGNORECASE)
            for base in (0, 1)
        )

    is_cartesian = tree.reading.form != "grid" and is_named("x", 0) and is_named("y", 1)
    column_first = is_named(_COLUMN, 0) or is_named(_ROW, 1) or is_cartesian
    row_first = is_named(_ROW, 0) or is_named(_COLUMN, 1)
    return column_first if column_first != row_first else None
