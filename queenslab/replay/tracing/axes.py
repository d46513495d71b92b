"""Do a program's numbers count from 0 or from 1, and is the row or the column the first?"""

import re

from .tree import Tree

_SUFFIX = r"(_?(i|idx|index|no|num|number))?"
_ROW = rf"(.*[_.])?(r|row){_SUFFIX}"
_COLUMN = rf"(.*[_.])?(c|col|column){_SUFFIX}"


def bases(tree: Tree, shape: tuple[int, int], is_whole: bool) -> tuple[int, int] | None:
    """A number counts from 0 if it is ever 0, and from 1 if it reaches the size of the board.

    If it does neither, as with `range(1, n)`, it counts as the other one does. But in a run that
    was stopped, it may just not have got there yet.
    """
    first, second = (
        0 if 0 in numbers else 1 if max(numbers) >= size else None
        for numbers, size in zip(zip(*tree.squares(), strict=True), shape, strict=True)
    )
    if first is None:
        first = second
    if second is None and is_whole:
        second = first
    return None if first is None or second is None else (first, second)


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
