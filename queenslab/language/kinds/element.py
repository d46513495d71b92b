"""`element(items, index)`: the item that a variable picks."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from ..expressions import Expr, as_expr
from ..intervals import extent
from ..named import Named, comparable, numbering
from ._inputs import listed
from .base import Function


class OutOfRange(ZeroDivisionError):
    """An index outside the items breaks its constraint, just as dividing by zero does."""


class Element(Function):
    def __init__(
        self, items: Sequence[Expr], index: Expr, names: Mapping[int, str] | None = None
    ) -> None:
        self.names = names  # if the items stand for names, the name of each number
        super().__init__(index, items)

    @property
    def index(self) -> Expr:
        return self.arguments[0]

    @property
    def items(self) -> Sequence[Expr]:
        return self.arguments[1:]

    def meaning(self, index: int, *items: int) -> int:
        if not 0 <= index < len(items):
            raise OutOfRange
        return items[index]

    def decomposition(self, index: Expr, *items: Expr) -> Expr:
        picked = as_expr(sum((index == i) * item for i, item in enumerate(items)))
        return picked if self.is_in_range else picked // index.among(range(len(items)))

    def bounds(self, *intervals: tuple[int, int]) -> tuple[int, int]:
        (first, last), *items = intervals
        reachable = items[max(first, 0) : max(last + 1, 0)]
        if not reachable:
            raise OutOfRange
        return min(low for low, _ in reachable), max(high for _, high in reachable)

    @property
    def is_in_range(self) -> bool:
        """Is the index sure to pick an item?"""
        low, high = extent(self.index)
        return low >= 0 and high < len(self.items)


def element(items: Iterable[Any], index: Any) -> Any:
    """`items[index]`, where the index may be a variable. Of a list of rows, it gives a row.

    An index outside `0..len(items) - 1` breaks the constraint that this is part of.
    """
    if isinstance(items, Iterable) and not isinstance(items, Mapping | str | Set):
        items = list(items)
        has_rows = any(isinstance(item, Iterable) and not isinstance(item, str) for item in items)
        if has_rows or isinstance(index, Iterable):
            from ..arrays import Array  # only now, since it imports NumPy

            return Array(items)[index]
    index = as_expr(index)
    items = listed(items, "the items")
    if any(isinstance(item, Named | str) for item in items):
        return _named_element(items, index)
    return Element(comparable(items), index)


def _named_element(items: list[Any], index: Expr) -> Named:
    names: dict[int, str] = {}
    owned = [item.number for item in items if isinstance(item, Named)]
    numbers = numbering(owned[0] if owned else index)
    for item in items:
        if isinstance(item, Named):
            names |= item.names
        elif isinstance(item, str):
            names[numbers.setdefault(item, len(numbers))] = str(item)
    sample = Named(owned[0] if owned else index, names)
    return Named(Element(comparable([sample, *items])[1:], index, names), names)
