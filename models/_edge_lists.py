"""Reads a graph that is a pair of numbers on each line, perhaps below `VERTICES EDGES`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ._lines import Line, below_titles, every_line, without_comments

_EDGE = "an edge, as two vertices' numbers"
_BRACKETS = str.maketrans("", "", "()[]{}")  # NetworkX ends each line with {}


class Pair(NamedTuple):
    line: Line
    a: int
    b: int


def read(text: str, warn: Callable[[int, str], None]) -> tuple[int, list[tuple[int, int]]]:
    """The number of vertices, and the edges from 0. `warn` takes a line's number and a doubt."""
    lines = without_comments(every_line(text.translate(_BRACKETS)))
    listed = list(below_titles(lines, _EDGE))
    for title in lines[: len(lines) - len(listed)]:
        if len(title.words) <= 3 and any(map(str.isdecimal, title.words)):  # it may be a slip
            raise title.unexpected(f"{_EDGE}, or a title after a #")

    is_split = len(listed) > 1 and len(listed[0].words) == len(listed[1].words) == 1
    if is_split:  # as Sedgewick writes the header
        listed[:2] = [Line(listed[0].number, f"{listed[0].text} {listed[1].text}")]
    pairs = [_pair(line) for line in listed]
    header = pairs.pop(0) if is_split or _is_header(pairs[0], pairs[1:], warn) else None
    ends = _ends(pairs)
    if header:
        _check(header, pairs)
    n = header.a if header else max(ends) + (0 in ends)
    first = int(n in ends)
    for line, a, b in pairs:
        if a == b:
            warn(line.number, f"this joins vertex {a} to itself, so it is left out")
    return n, sorted({(min(a, b) - first, max(a, b) - first) for _, a, b in pairs if a != b})


def _pair(line: Line) -> Pair:
    if len(line.words) == 3:
        raise line.unexpected(f"{_EDGE}, with no weight")
    return Pair(line, *line.numbers(_EDGE, 2))


def _is_header(top: Pair, rest: Sequence[Pair], warn: Callable[[int, str], None]) -> bool:
    """A header and an edge look alike. A header's numbers are true of the lines below it."""
    line, n, m = top
    ends = _ends(rest)
    counts_edges = m == len(rest) and m <= n * (n - 1)
    counts_vertices = bool(ends) and n >= max(ends) + (0 in ends)
    may_be_edge = m in ends and m != n
    if counts_edges and counts_vertices:
        if may_be_edge:
            advice = "if it is an edge, write a header above it"
            warn(line.number, f"this is read as the header `VERTICES EDGES`; {advice}")
        return True
    if counts_edges or counts_vertices:
        if not may_be_edge:
            return True  # a faulty one, which is refused
        warn(line.number, "this is read as an edge, since as `VERTICES EDGES` it would be untrue")
    return False


def _check(header: Pair, pairs: Sequence[Pair]) -> None:
    line, n, m = header
    advice = f"if line {line.number} is an edge, write `VERTICES EDGES` above it"
    if m != len(pairs):
        raise line.error(f"this says {m} edges, but the file lists {len(pairs)}; {advice}")
    first = 0 if 0 in _ends(pairs) else 1
    for pair in pairs:
        if max(pair.a, pair.b) >= first + n:
            raise pair.line.error(f"the vertices run from {first} to {first + n - 1}; {advice}")


def _ends(pairs: Sequence[Pair]) -> set[int]:
    return {end for _, a, b in pairs for end in (a, b)}
