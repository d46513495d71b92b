"""Where things go in a picture: a graph's vertices, or cities. y grows downward.

The same input always gives the same places. Starting points come from a generator with a fixed
seed, and the arithmetic is what every platform rounds alike: no eigenvectors, and no sines.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from random import Random

import numpy as np

from .layout_stress import Array, distances_between, embed, noise
from .layout_untangling import UNIT, Drawing

Point = tuple[float, float]

ROOM = 1.95  # the area of a graph's drawing, for each vertex
ASPECT = 1.5


def place_graph(n: int, edges: Iterable[tuple[int, int]]) -> list[Point]:
    """A place for each vertex, from (0, 0). Any two are at least 1 apart, in x or in y."""
    if n < 2:
        return [(0.0, 0.0)] * n
    joined = np.zeros((n, n), dtype=bool)
    for a, b in edges:
        joined[a, b] = joined[b, a] = a != b
    width = sqrt(n * ROOM * ASPECT)
    size = np.array([width - 1, width / ASPECT - 1])
    hops, random = _hops(joined), Random(0)
    tries = max(1, min(8, 100 // n))
    drawings = [Drawing(embed(hops, random), joined, size) for _ in range(tries)]
    for drawing in drawings:
        drawing.untangle(random)
    best = min(drawings, key=Drawing.cost).points
    return _listed((best - best.min(axis=0)) / UNIT)


def place_by_distance(distances: Sequence[Sequence[float]]) -> list[Point]:
    """A place for each city, in the distances' own units, so that near cities are near."""
    if len(distances) < 2:
        return [(0.0, 0.0)] * len(distances)
    there = np.array(distances, dtype=float)
    np.fill_diagonal(there, 0)
    there -= there.min()
    wanted = _shortest_paths((there + there.T) / 2)
    unit = wanted.max() or 1
    return _listed(embed(wanted / unit, Random(0)).round(4) * unit)


def spread(points: Sequence[Point], gap: float) -> list[Point]:
    """The points, with any two that are nearer than `gap` pushed apart until none are."""
    if len(points) < 2:
        return list(points)
    places, random = np.array(points, dtype=float), Random(0)
    itself = np.eye(len(places), dtype=bool)
    aim = gap
    while (crowded := ((distances_between(places) < gap) & ~itself).any(axis=0)).any():
        # A shake parts points that coincide, and lets a crowded row buckle.
        places[crowded] += noise(crowded.sum(), random) * gap / 100
        aim += gap / 2000  # aiming at the gap itself would only ever approach it
        apart = distances_between(places) + itself
        push = np.maximum(aim - apart, 0) / apart / 2
        places += ((places - places[:, None]) * push[:, :, None]).sum(axis=0)
    return _listed(places)


def _hops(joined: Array) -> Array:
    """The number of edges between each two vertices. Separate components go side by side."""
    hops = _shortest_paths(np.where(joined, 1.0, np.inf))
    linked = np.isfinite(hops)
    radius = np.where(linked, hops, 0).max(axis=0) / 2
    return np.where(linked, hops, 1 + (radius + radius[:, None]) * 0.7)


def _shortest_paths(lengths: Array) -> Array:
    """Floyd and Warshall's algorithm."""
    np.fill_diagonal(lengths, 0)
    for via in range(len(lengths)):
        lengths = np.minimum(lengths, lengths[:, via, None] + lengths[via])
    return lengths


def _listed(points: Array) -> list[Point]:
    return [(x, y) for x, y in points.tolist()]
