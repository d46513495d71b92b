"""The two constraints that are not written with an operator."""

from collections.abc import Callable, Iterable, Mapping

from ..errors import mistake
from .expressions import (
    MAX_SIZE,
    AllDifferent,
    Condition,
    Expr,
    Predicate,
    as_expr,
    too_large,
)
from .functions import yes_or_no
from .vectors import Vector


def all_different(*items: Expr | int | Iterable[Expr | int]) -> Condition:
    """No two items are equal. Takes expressions, or iterables of them."""
    if len(items) == 1 and isinstance(items[0], Vector):
        return AllDifferent(items[0], sample=items[0][:1])
    expressions, size = [], 0
    for group in items:
        if isinstance(group, Mapping):
            raise mistake("this would use a dictionary's keys: write `all_different(x.values())`")
        for item in group if isinstance(group, Iterable) else [group]:
            expressions.append(as_expr(item))
            size += expressions[-1].size
            if size > MAX_SIZE:
                raise too_large()
    return AllDifferent(tuple(expressions), sample=expressions)


def predicate(function: Callable[..., bool], *arguments: Expr | int) -> Condition:
    """`function(*arguments)` is true. The escape hatch: plain Python, on a few variables.

    The function sees the names around it as they are now, so one made in a loop keeps that
    turn's loop variables.
    """
    if not callable(function) or not arguments:
        raise mistake("write predicate(function, x, y): a function, then what to call it with")
    checked = yes_or_no(function, "predicate")
    return Predicate(checked, tuple(map(as_expr, arguments)))
