"""Questions about a whole expression tree."""

from collections.abc import Hashable, Iterator
from typing import Any

from .expressions import AllDifferent, Condition, Expr, Var
from .vectors import Vector


def nodes_in(expression: Expr, skim_vectors: bool = False) -> Iterator[Expr]:
    """The expression and every node below it.

    A Vector may have a million items. `skim_vectors` visits only the last item of each.
    """
    pending = [expression]
    while pending:
        node = pending.pop()
        yield node
        if skim_vectors and isinstance(node, AllDifferent) and isinstance(node.items, Vector):
            pending.append(node.items[-1])
        else:
            pending += reversed(node.children)


def variables_in(expression: Expr) -> list[Var]:
    found = {node.index: node for node in nodes_in(expression) if isinstance(node, Var)}
    return list(found.values())


def form_of(part: Any) -> Hashable:
    """A key to compare expressions by, since `==` on two of them only builds a third.

    `x + 1 < y` has the same form each time that it is written. `y > x + 1` has another.
    """
    if isinstance(part, Vector):
        operands = form_of(part.operands) if part.operation else ()
        return len(part), part.operation, operands
    if isinstance(part, Expr):
        if not (fields := getattr(part, "__match_args__", ())):
            return id(part)  # a Global may hold more than its arguments
        return type(part), *[form_of(getattr(part, field)) for field in fields]
    if isinstance(part, tuple | list):
        return tuple(map(form_of, part))
    key: Hashable = part
    return key


def preconditions(expression: Expr) -> Iterator[Condition]:
    """Constraints that all hold exactly when `expression` has a value."""
    for node in nodes_in(expression):
        if (needed := node._precondition()) is not None:
            yield needed


def may_have_no_value(expression: Expr) -> bool:
    return next(preconditions(expression), None) is not None
