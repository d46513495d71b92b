"""Do a program's numbers count from 0 or from 1, and is the row or the column the first?"""

import re

from .tree import Tree

_SUFFIX = r"(_?(i|idx|index|no|num|number))?"
_ROW = re.compile(rf"(.*[_.])?(r|row){_SUFFIX}", re.IGNORECASE)
_COLUMN = re.compile(rf"(.*[_.])?(c|col|column){_SUFFIX}", re.IGNORECASE)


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

    def is_named(pattern: re.Pattern[str], axis: int) -> bool:
        return any(
            all(variables.get(name) == square[axis] + base for variables, square in placings[1:])
            for name in filter(pattern.fullmatch, placings[-1][0])
            for base in (0, 1)
        )

    column_first = is_named(_COLUMN, 0) or is_named(_ROW, 1)
    row_first = is_named(_ROW, 0) or is_named(_COLUMN, 1)
    return column_first if column_first != row_first else None
