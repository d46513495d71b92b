"""`element(items, index)`: turns a look-up in a matrix or a dictionary into one in a list."""

import operator
from collections.abc import Iterable, Mapping, Set
from functools import partial
from typing import Any

from .constraints import all_of
from .expressions import Expr, as_expr, is_true_or_false
from .kinds._inputs import keyed_by_numbers, without_plain_names
from .kinds.element import Element, pick
from .named import Named, number_of, numbered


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
            from .arrays import Array  # only now, since it imports NumPy

            parts = index if isinstance(index, tuple) else (index,)
            # A condition counts as 0 or 1 here. An array would refuse it as a mask.
            return Array(items)[
                tuple(part + 0 if is_true_or_false(part) else part for part in parts)
            ]
    return pick(items, index)


def _by_key(items: Mapping[Any, Any], index: Any) -> Any:
    """Find where the index is among the keys, and pick the value at that place."""
    if isinstance(index, Iterable) and not isinstance(index, tuple | str):
        from .arrays import Array, each  # only now, since it imports NumPy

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
    node = number_of(picked)
    if isinstance(node, Element):
        node._as_dictionary = keys, xs
    return picked
