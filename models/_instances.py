"""The data of the course's models: what is given, once it is checked, or else our own."""

from typing import Any

from . import _data

VALUES, WEIGHTS, CAPACITY = [9, 14, 7, 20, 5, 12, 16, 3], [4, 7, 3, 11, 2, 5, 9, 1], 20
JOBS = [[[0, 2], [1, 1], [2, 2]], [[1, 2], [2, 1], [0, 2]], [[2, 1], [0, 1]]]
DISTANCES = [
    [0, 12, 29, 22, 13, 24],
    [12, 0, 19, 3, 25, 6],
    [29, 19, 0, 21, 23, 28],
    [22, 3, 21, 0, 4, 5],
    [13, 25, 23, 4, 0, 16],
    [24, 6, 28, 5, 16, 0],
]
CROWN = [[1, 1, 1], [5], [3], [3], [5]], [[2, 1], [4], [5], [4], [2, 1]]


def knapsack(values: Any, weights: Any, capacity: Any) -> tuple[list[int], list[int], int]:
    if values is None and weights is None:
        values, weights, capacity = VALUES, WEIGHTS, CAPACITY if capacity is None else capacity
    _data.together(values=values, weights=weights, capacity=capacity)
    values = _data.numbers("values", _data.items("values", values))
    weights = _data.numbers("weights", weights, len(values))
    return values, weights, _data.number("capacity", capacity)


def job_shop(jobs: Any) -> list[list[list[int]]]:
    listed = _data.items("jobs", JOBS if jobs is None else jobs)
    return [_data.rows(f"jobs[{at}]", job, width=2) for at, job in enumerate(listed)]


def tsp(distances: Any) -> list[list[int]]:
    listed = _data.items("distances", DISTANCES if distances is None else distances)
    return _data.rows("distances", listed, width=len(listed))


def nonogram(rows: Any, columns: Any) -> tuple[list[list[int]], list[list[int]]]:
    if not _data.together(rows=rows, columns=columns):
        rows, columns = CROWN
    return _runs("rows", rows), _runs("columns", columns)


def _runs(name: str, lines: Any) -> list[list[int]]:
    """An empty line is written `[]` or `[0]`."""
    return [[run for run in runs if run] for runs in _data.rows(name, lines)]
