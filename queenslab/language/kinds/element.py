"""`element(items, index)`: the item that a variable picks."""

import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import partial
from typing import Any

from ..constraints import all_of
from ..expressions import Condition, Expr, as_expr, is_true_or_false
from ..intervals import extent
from ..named import Named, comparable, first_named, numbered, numbering
from ..no_value import NoValue
from ._inputs import flat_list, keyed_by_numbers, without_plain_names
from .base import Global


class Element(Global):
    # If it was written as a dictionary: the keys, and what is looked up. Only for showing it.
    _as_dictionary: tuple[Sequence[tuple[int, ...]], Sequence[Expr]] | None = None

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
            raise NoValue(f"there is no item {index}")
        return items[index]

    def decomposition(self, index: Expr, *items: Expr) -> Expr:
        """Each item times 0, except the chosen one. Out of range, this divides by false."""
        picked = as_expr(sum((index == i) * item for i, item in enumerate(items)))
        in_range = self._precondition()
        return picked if in_range is None else picked // in_range

    def _bounds(self, *intervals: tuple[int, int]) -> tuple[int, int]:
        (first, last), *items = intervals
        reachable = items[max(first, 0) : max(last + 1, 0)]
        if not reachable:
            raise NoValue("the index is out of range")
        return min(low for low, _ in reachable), max(high for _, high in reachable)

    def _precondition(self) -> Condition | None:
        low, high = extent(self.index)
        if low >= 0 and high < len(self.items):
            return None
        return self.index.among(range(len(self.items)))


def element(items: Iterable[Any], index: Any) -> Any:
    """`items[index]`, where the index may be a variable.

        element([5, 9, 2], x)
        element(distances, (x, y))
        element({"day": 8, "night": 10}, shift)

    An index outside `0..len(items) - 1` breaks the constraint that this is part of. So does a
    number that is not among a dictionary's keys.
    """
    if isinstance(items, Mapping):
        return _by_key(items, index)
    if isinstance(items, Iterable) and not isinstance(items, str | Set):
        items = list(items)
        has_rows = any(isinstance(item, Iterable) and not isinstance(item, str) for item in items)
        if has_rows or isinstance(index, Iterable):
            from ..arrays import Array  # only now, since it imports NumPy

            parts = index if isinstance(index, tuple) else (index,)
            # A condition counts as 0 or 1 here. An array would refuse it as a mask.
            return Array(items)[
                tuple(part + 0 if is_true_or_false(part) else part for part in parts)
            ]
    index = as_expr(index)
    items = flat_list(items, "the items")
    if any(isinstance(item, Named | str) for item in items):
        return _named_element(items, index)
    return Element(comparable(items), index)


def _by_key(items: Mapping[Any, Any], index: Any) -> Any:
    """Find where the index is among the keys, and pick the value at that place."""
    if isinstance(index, Iterable) and not isinstance(index, tuple | str):
        from ..arrays import Array, each  # only now, since it imports NumPy

        return Array(each(partial(_by_key, items), index).tolist())
    parts = index if isinstance(index, tuple) else (index,)
    if not any(isinstance(part, Expr | Named) for part in parts):
        if index in items:
            return items[index]
    elif any(isinstance(part, str) for part in parts):
        items, parts = without_plain_names(items, parts)
    values = keyed_by_numbers(items, parts)
    xs, keys = numbered(parts)[0], sorted(values)
    if len(xs) == 1 and keys[-1][0] - keys[0][0] + 1 == len(keys):  # the keys have no gaps
        first = keys[0][0]
        place = xs[0] - first if first else xs[0]
    else:
        matches = [all_of(map(operator.eq, xs, key)) for key in keys]
        place = as_expr(sum(number * match for number, match in enumerate(matches, 1)) - 1)
    picked = element([values[key] for key in keys], place)
    node = picked.number if isinstance(picked, Named) else picked
    if isinstance(node, Element):
        node._as_dictionary = keys, xs
    return picked


def _named_element(items: list[Any], index: Expr) -> Named:
    """`element(["red", colour], i)`. A plain name among the items may be new to the model."""
    named = first_named(items)
    in_the_model = index if named is None else named.number
    numbers = numbering(in_the_model)
    names: dict[int, str] = {}
    for item in items:
        if isinstance(item, Named):
            names |= item.names
        elif isinstance(item, str):
            number = numbers.setdefault(item, len(numbers))
            names[number] = str(item)
    _, *options = comparable([Named(in_the_model, names), *items])
    return Named(Element(options, index, names), names)
