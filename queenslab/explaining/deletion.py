"""Shrinks a list with no solution to a minimal one, by leaving items out."""

from collections.abc import Callable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def shrinking(
    items: list[Item], missed: Callable[[list[Item], list[Item]], list[Item]]
) -> Iterator[tuple[list[Item], list[Item]]]:
    """Drop items until each one left is needed. Yields those known to be, and those undecided.

    `missed(kept, dropped)` is empty if the kept items still leave no solution. Otherwise it has
    the dropped ones that a solution breaks, and if that is just one, that one is needed.
    More are dropped at a time while that works, so a few culprits among many are found quickly.
    """
    needed: list[Item] = []
    stride = 1
    yield needed, items
    while items:
        dropped, rest = items[:stride], items[stride:]
        broken = missed(needed + rest, dropped)
        if not broken:
            items, stride = rest, stride + 1 + stride // 2
        else:
            stride = max(len(dropped) // 2, 1)
            if len(broken) == 1:
                needed, items = needed + broken, [item for item in items if item not in broken]
        yield needed, items
