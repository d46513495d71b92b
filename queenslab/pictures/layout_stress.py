"""Stress majorisation: points in the plane whose distances are close to those that are wanted."""

from random import Random
from typing import Any

import numpy as np

Array = Any  # of NumPy

STARTS = 3
STEPS = 60


def embed(wanted: Array, random: Random) -> Array:
    """A row (x, y) for each point, from (0, 0), and wider than tall."""
    # The outline comes first, with all pairs alike. Then near pairs count for more.
    alike = np.ones_like(wanted)
    outlines = [_relax(noise(len(wanted), random), wanted, alike) for _ in range(STARTS)]
    outline = min(outlines, key=lambda points: _stress(points, wanted))
    near = np.maximum(wanted, wanted.max() / 20 or 1)
    weights = 1 / (near * near)
    np.fill_diagonal(weights, 0)
    np.fill_diagonal(weights, weights.sum(axis=0) / 4)  # or two points could swap for ever
    return _level(_relax(outline, wanted, weights))


def noise(n: int, random: Random) -> Array:
    """`n` points in the unit square around (0, 0)."""
    return np.array([(random.random(), random.random()) for _ in range(n)]) - 0.5


def distances_between(points: Array) -> Array:
    dx, dy = (axis - axis[:, None] for axis in points.T)
    return np.asarray(np.sqrt(dx * dx + dy * dy))


def _relax(points: Array, wanted: Array, weights: Array) -> Array:
    """Each point says where each other should be, and each goes to the mean of what it is told."""
    shares = weights / weights.sum(axis=0)
    for _ in range(STEPS):
        stretch = wanted / np.maximum(distances_between(points), 1e-9)
        told = [axis[:, None] + (axis - axis[:, None]) * stretch for axis in points.T]
        points = np.column_stack([(axis * shares).sum(axis=0) for axis in told])
    return points


def _stress(points: Array, wanted: Array) -> float:
    return round(float(np.square(distances_between(points) - wanted).sum()), 6)


def _level(points: Array) -> Array:
    """The points, turned to fit the smallest upright box, which lies on its longer side."""
    x, y = points.T
    turns = [((1 - t * t) / (1 + t * t), 2 * t / (1 + t * t)) for t in np.arange(100) / 100]
    turned = [np.column_stack([x * cos - y * sin, x * sin + y * cos]) for cos, sin in turns]
    best = min(turned, key=lambda each: np.ptp(each, axis=0).prod().round(6))
    best -= best.min(axis=0)
    width, height = best.max(axis=0)
    return best if width >= height else best[:, ::-1]
