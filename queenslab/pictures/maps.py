"""Fits positions, such as those of cities, into a frame."""

from collections.abc import Sequence

from .arguments import Point


def fitted(points: Sequence[Point], width: float, height: float, gap: float) -> list[Point]:
    """To scale, with y now growing downward. Those nearer than `gap` are moved apart."""
    from .layout import spread  # only now, since it imports NumPy

    xs, ys = [x for x, _ in points] or [0], [y for _, y in points] or [0]
    left, top = min(xs), max(ys)
    shrink = max((max(xs) - left) / width, (top - min(ys)) / height) or 1
    return spread([((x - left) / shrink, (top - y) / shrink) for x, y in points], gap)
