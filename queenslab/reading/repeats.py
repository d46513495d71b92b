"""A short cut through thousands of drawn boards.

The 14,200 solutions for n=12 are drawn with only 12 different lines. Once the first few boards
have shown which column each line stands for, the rest can be looked up. At anything unusual the
short cut gives up, and the whole text is read in the ordinary way.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby

from .cells import BITS
from .contents import Hints
from .items import Divider, Figure, Item, items_of
from .text import Line, lines_of

SAMPLE_LINES = 300
_ALIKE = str.maketrans("3456789", "2" * 7)  # so that `Board 45:` and `Board 46:` are read once


def drawings_in(lines: list[str], column_of: Mapping[str, int], hints: Hints) -> list[list[str]]:
    """The lines of each board; none, unless all boards are whole and made of known lines."""
    assert hints.rows
    drawings: list[list[str]] = []
    others: list[str] = []
    for are_rows, group in groupby(lines, key=column_of.__contains__):
        run = list(group)
        if not are_rows:
            others += run
        elif len(run) % hints.rows:
            return []
        else:
            drawings += [run[top : top + hints.rows] for top in range(0, len(run), hints.rows)]
    return drawings if drawings and _are_harmless(others, lines[:SAMPLE_LINES], hints) else []


def _are_harmless(others: Sequence[str], sample: Sequence[str], hints: Hints) -> bool:
    """Is each line between the boards prose, a total, or a divider that the sample has too?"""
    seen = {text.strip(" ") for text in sample}

    def is_harmless(item: Item) -> bool:
        if isinstance(item, Figure):
            is_row = len(item.digits) > 3 and set(item.digits) <= BITS and not item.label
            return not is_row and len(item.digits) < (hints.n or 0)
        return isinstance(item, Line) or (isinstance(item, Divider) and item.text in seen)

    different = dict.fromkeys(text.translate(_ALIKE) for text in others)
    return all(map(is_harmless, items_of(lines_of("\n".join(different)), hints)))
