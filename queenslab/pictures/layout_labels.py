"""Where on a line its label goes: near the middle, and clear of everything else."""

from collections.abc import Sequence
from math import dist

from .arguments import Point

Line = tuple[Point, Point]

ENOUGH = 24  # pixels of room
SHARES = [0.5 + sign * step / 25 for step in range(11) for sign in (-1, 1)]  # from the middle out


def place_labels(
    lines: Sequence[Line], unlabelled: Sequence[Line], discs: Sequence[Point], radius: float
) -> list[Point]:
    """A point on each of the `lines`, away from other lines, the discs and the earlier labels."""
    labels: list[Point] = []

    def room(point: Point, own: Line) -> float:
        return min(
            ENOUGH,
            *(_distance(point, line) for line in (*lines, *unlabelled) if line != own),
            *(dist(point, centre) - radius for centre in discs),
            *(dist(point, label) / 2 for label in labels),
        )

    for line in lines:
        points = [_along(line, share) for share in SHARES]
        labels.append(max(points, key=lambda point: round(room(point, line), 3)))
    return labels


def _along(line: Line, share: float) -> Point:
    (x1, y1), (x2, y2) = line
    return x1 + share * (x2 - x1), y1 + share * (y2 - y1)


def _distance(point: Point, line: Line) -> float:
    (x, y), ((x1, y1), (x2, y2)) = point, line
    share = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / dist(*line) ** 2
    return dist(point, _along(line, min(max(share, 0), 1)))
