"""The course problems in CPMpy, as its users write them. Each gives its model and its variables."""

from itertools import combinations
from typing import Any

import cpmpy as cp
import numpy as np

Stated = tuple[Any, Any]


def sudoku(clues: list[list[int | None]]) -> Stated:
    given = np.array([[value or 0 for value in row] for row in clues])
    side, box = len(given), round(len(given) ** 0.5)
    x, corners = cp.intvar(1, side, shape=given.shape), range(0, side, box)
    model = cp.Model(
        x[given > 0] == given[given > 0],
        [cp.AllDifferent(line) for line in (*x, *x.T)],
        [cp.AllDifferent(x[r : r + box, c : c + box]) for r in corners for c in corners],
    )
    return model, x


def zebra(houses: int, traits: int, clues: list[Any]) -> Stated:
    x = cp.intvar(0, houses - 1, shape=(traits, houses))
    model = cp.Model([cp.AllDifferent(trait) for trait in x])
    model += [stated_clue(x, *clue) for clue in clues]
    return model, x


def stated_clue(x: Any, relation: str, first: tuple[int, int], second: tuple[int, int]) -> Any:
    """As in models/zebra.py, `x[trait, house]` is a value. It suits both libraries."""
    a, b = (x[trait] == value for trait, value in (first, second))
    if relation == "same":
        return a == b
    is_right_of = (a[1:] & b[:-1]).any()
    return is_right_of if relation == "just right of" else is_right_of | (a[:-1] & b[1:]).any()


def graph_colouring(edges: list[tuple[int, int]]) -> Stated:
    degrees = np.bincount(np.ravel(edges))
    colour = cp.intvar(1, int(degrees.max()) + 1, shape=len(degrees))
    return cp.Model([colour[a] != colour[b] for a, b in edges], minimize=cp.max(colour)), colour


def knapsack(values: list[int], weights: list[int], capacity: int) -> Stated:
    take = cp.boolvar(shape=len(values))
    return cp.Model(cp.sum(take * weights) <= capacity, maximize=cp.sum(take * values)), take


def job_shop(jobs: list[list[tuple[int, int]]], with_global: bool = True) -> Stated:
    machine, length = np.moveaxis(np.array(jobs), 2, 0)
    start = cp.intvar(0, int(length.sum()), shape=length.shape)
    end = start + length
    model = cp.Model(end[:, :-1] <= start[:, 1:], minimize=cp.max(end[:, -1]))
    for on in (machine == m for m in np.unique(machine)):
        if with_global:
            model += cp.NoOverlap(start[on], length[on])
        else:
            pairs = combinations(zip(start[on], end[on], strict=True), 2)
            model += [(e <= t) | (f <= s) for (s, e), (t, f) in pairs]
    return model, start


def tsp(distances: list[list[int]]) -> Stated:
    n, distance = len(distances), cp.cpm_array(distances)
    after = cp.intvar(0, n - 1, shape=n)
    length = cp.sum(distance[city, after[city]] for city in range(n))
    return cp.Model(cp.Circuit(after), minimize=length), after


def nonogram(rows: list[list[int]], columns: list[list[int]]) -> Stated:
    x = cp.boolvar(shape=(len(rows), len(columns)))
    lines = zip((*x, *x.T), rows + columns, strict=True)
    return cp.Model([_has_runs(line, runs) for line, runs in lines]), x


def _has_runs(line: Any, runs: list[int]) -> Any:
    """State i has read the first i cells of the tightest pattern, and may idle on a gap."""
    pattern = [0] + [cell for run in runs for cell in [1] * run + [0]]
    moves = [(i, cell, i + 1) for i, cell in enumerate(pattern[1:])]
    moves += [(i, 0, i) for i, cell in enumerate(pattern) if not cell]
    return cp.Regular(line, moves, 0, [len(pattern) - 1, max(len(pattern) - 2, 0)])


def queen_colouring(n: int, colours: int) -> Stated:
    x = cp.intvar(1, colours, shape=(n, n))
    slants = [np.diagonal(grid, k) for grid in (x, np.fliplr(x)) for k in range(2 - n, n - 1)]
    return cp.Model([cp.AllDifferent(line) for line in (*x, *x.T, *slants)]), x
