"""Questions about a whole expression tree."""

from collections.abc import Hashable, Iterator
from typing import Any

from .expressions import AllDifferent, Expr, Var
from .vectors import Vector


def nodes_in(expression: Expr) -> Iterator[Expr]:
    """The expression and all below it. A Vector's last item stands for them all."""
    pending = [expression]
    while pending:
        yield (node := pending.pop())
        is_vector = isinstance(node, AllDifferent) and isinstance(node.items, Vector)
        pending += node.children[-1:] if is_vector else reversed(node.children)


def variables_in(expression: Expr) -> list[Var]:
    found: dict[int, Var] = {}
    pending = [expression]
    while pending:
        node = pending.pop()
        if isinstance(node, Var):
            found[node.index] = node
        pending.extend(node.children)
    return list(found.values())


def form_of(part: Any) -> Hashable:
    """A key that two expressions share only if they say the same of the same variables."""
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
