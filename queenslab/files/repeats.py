"""A short cut through thousands of drawn boards.

The 14,200 solutions for n=12 are drawn with only 12 different lines. Once the first few boards
have shown which column each line stands for, the rest can be looked up. At anything unusual the
short cut gives up, and the whole text is read in the ordinary way.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from .cells import BITS
from .contents import Hints, LineError
from .items import Divider, Figure, items_of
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
    try:
        return drawings if all(_are_harmless(others, lines[:SAMPLE_LINES], hints)) else []
    except LineError:
        return []


def _are_harmless(others: Sequence[str], sample: Sequence[str], hints: Hints) -> Iterator[bool]:
    """For each line between the boards: is it prose, a total, or a divider that was seen before?"""
    different = dict.fromkeys(text.translate(_ALIKE) for text in others)
    seen = {text.strip(" ") for text in sample}
    for item in items_of(lines_of("\n".join(different)), hints):
        if isinstance(item, Divider):
            yield item.text in seen
        elif isinstance(item, Figure):
            is_row = len(item.digits) > 3 and set(item.digits) <= BITS and not item.label
            yield not is_row and len(item.digits) < (hints.n or 0)
        else:
            yield isinstance(item, Line)
