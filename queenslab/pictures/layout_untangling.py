"""Local search on a graph's drawing: each vertex in turn moves to where it costs least.

Places and costs are whole numbers, so no rounding error can break a tie.
"""

from random import Random

import numpy as np

from .layout_stress import Array, noise

UNIT = 16  # steps of the lattice in the room that one vertex needs
CLEARANCE = 5  # how near to a vertex another's edge may pass

CROSSING = 1500
GRAZE = 800
OVERLAPS = (20, 50, 100, 200, 400, 800, 1600, 5000, 10**9, 10**9)
WORK = 4_000_000


class Drawing:
    def __init__(self, points: Array, joined: Array, size: Array) -> None:
        self.size = np.rint(size * UNIT).astype(int)
        self.home = np.rint(points / np.maximum(points.max(axis=0), 0.5) * self.size).astype(int)
        self.points = self.home.copy()
        self.joined = joined
        self.edges = np.argwhere(np.triu(joined))

    def untangle(self, random: Random) -> None:
        count = max(4, min(60, WORK // (1 + len(self.edges) ** 2)))
        for overlap in OVERLAPS:
            for v in range(len(self.points)):
                places = self._places(v, count, random)
                costs = self._costs(v, places) + overlap * self._overlaps(v, places)
                self.points[v] = places[costs.argmin()]

    def cost(self) -> int:
        return sum(int(self._costs(v, place[None])[0]) for v, place in enumerate(self.points))

    def _places(self, v: int, count: int, random: Random) -> Array:
        """Where `v` might go: where it is, places around it, and the nearest that are free."""
        here = self.points[v]
        steps = noise(count, random) * UNIT * np.resize([0.5, 2, 4, 8], count)[:, None]
        around = np.clip(here + np.rint(steps).astype(int), 0, self.size)
        free = np.ones(np.maximum(self.points.max(axis=0), self.size) + UNIT + 1, dtype=bool)
        for x, y in np.delete(self.points, v, axis=0).tolist():
            free[max(x - UNIT + 1, 0) : x + UNIT, max(y - UNIT + 1, 0) : y + UNIT] = False
        inside = free[: self.size[0] + 1, : self.size[1] + 1]
        spots = np.argwhere(inside if inside.any() else free)
        nearest = spots[_squares(spots - here).argmin()]
        some = spots[[int(random.random() * len(spots)) for _ in range(count // 3)]]
        return np.vstack([here, self.home[v], nearest, around, some])

    def _overlaps(self, v: int, places: Array) -> Array:
        others = np.delete(self.points, v, axis=0)
        return np.maximum(UNIT - abs(places[:, None] - others).max(axis=2), 0).sum(axis=1)

    def _costs(self, v: int, places: Array) -> Array:
        points = self.points
        ends = points[self.joined[v]]
        a, b = self.edges[(self.edges != v).all(axis=1)].T
        place = places[:, None]
        sides, grazes = _passing(place[:, None], ends[:, None], points)
        grazes[:, :, v] = 0
        own_side, grazed = _passing(points[a], points[b], place)
        end_side, _ = _passing(points[a], points[b], ends[:, None])
        crossings = (sides[:, :, a] * sides[:, :, b] < 0) & (own_side[:, None] * end_side < 0)
        return (
            CROSSING * crossings.sum(axis=(1, 2))
            + GRAZE * (grazes.sum(axis=(1, 2)) + grazed.sum(axis=1))
            + _squares(place - ends).sum(axis=1) // 8
            + _squares(places - self.home[v]) // 2
        )


def _passing(start: Array, end: Array, point: Array) -> tuple[Array, Array]:
    """Which side of an edge a point is on (-1, 0 or 1), and how far within its clearance."""
    dx, dy = end[..., 0] - start[..., 0], end[..., 1] - start[..., 1]
    px, py = point[..., 0] - start[..., 0], point[..., 1] - start[..., 1]
    across, along, square = dx * py - dy * px, dx * px + dy * py, dx * dx + dy * dy
    depth = CLEARANCE + 1 - (abs(across) / np.sqrt(np.maximum(square, 1))).astype(int)
    return np.sign(across).astype(np.int8), np.maximum(depth, 0) * ((along > 0) & (along < square))


def _squares(vectors: Array) -> Array:
    return vectors[..., 0] ** 2 + vectors[..., 1] ** 2
