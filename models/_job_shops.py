"""Reads job shops, in OR-Library's form and in Taillard's."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from ._lines import Line, advising, below_titles, every_line, picked, without_comments

Jobs: TypeAlias = list[list[list[int]]]

FORMS = (
    "OR-Library's job shops (`JOBS MACHINES`, then a line of `MACHINE DURATION` pairs for each "
    "job), Taillard's with `Times` and `Machines`, or a data file that gives jobs"
)
_SIZES = "the numbers of jobs and machines"
_START = re.compile(r"instance\s+(\S+)$|Nb of jobs", re.IGNORECASE)


def read(text: str, pick: int | str | None = None) -> dict[str, Any]:
    """`pick` is an instance's place in the file, from 1, or its name."""
    lines = without_comments(every_line(text))
    matches = enumerate(_START.match(line.text) for line in lines)
    instance = picked(lines, [(at, match[1] or "") for at, match in matches if match], pick)
    with advising(FORMS):
        header, *body = below_titles(instance, _SIZES)
        if body and body[0].text.lower().startswith("processing times"):
            raise body[0].error("this is Taillard's flow shop or open shop, not his job shop")
        is_taillard = body and _is_label(body[0], "times")
        return {"jobs": _taillard(header, body) if is_taillard else _or_library(header, body)}


def _or_library(header: Line, body: Sequence[Line]) -> Jobs:
    if len(header.words) == 3:
        raise header.unexpected(f"{_SIZES} (a flexible job shop has a third number)")
    n, m = header.numbers(_SIZES, 2)
    if len(body) == 2 * n > 0 and all(len(line.words) == m for line in body):
        raise header.error("these may be Taillard's two tables, without `Times` and `Machines`")
    rows = _table(header, body, n, 2 * m, f"{m} pairs of a machine and a duration")
    _check_machines(body, [row[::2] for row in rows], m)
    return [[row[at : at + 2] for at in range(0, 2 * m, 2)] for row in rows]


def _taillard(header: Line, body: Sequence[Line]) -> Jobs:
    """A table of durations, and one of machines. Seeds and bounds may follow the two sizes."""
    n, m = Line(header.number, " ".join(header.words[:2])).numbers(_SIZES, 2)
    cut = next((at for at, line in enumerate(body) if _is_label(line, "machines")), None)
    if cut is None:
        raise body[0].error("Taillard's `Times` needs a table of `Machines` below it")
    times = _table(body[0], body[1:cut], n, m, f"{m} durations")
    machines = _table(body[cut], body[cut + 1 :], n, m, f"{m} machines")
    _check_machines(body[cut + 1 :], machines, m)
    first = min(map(min, machines))  # he counts from 1, and OR-Library's copies of his from 0
    return [[[machines[j][t] - first, times[j][t]] for t in range(m)] for j in range(n)]


def _table(above: Line, lines: Sequence[Line], n: int, width: int, row: str) -> list[list[int]]:
    rows = [line.numbers(row, width) for line in lines[:n]]
    if len(lines) > n > 0:
        raise lines[n].unexpected(f"no more after job {n}")
    if not 0 < n == len(rows):
        raise above.error(f"the number of jobs is given as {n}, but the file lists {len(lines)}")
    return rows


def _check_machines(lines: Sequence[Line], machines: Sequence[list[int]], m: int) -> None:
    first = 0 if any(0 in row for row in machines) else 1
    for line, row in zip(lines, machines, strict=True):
        if max(row) >= first + m:
            raise line.error(f"the machines run from {first} to {first + m - 1}, not to {max(row)}")


def _is_label(line: Line, label: str) -> bool:
    return line.text.lower().rstrip(" :") == label
