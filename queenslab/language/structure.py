"""Tells when two expressions were written alike."""

from collections.abc import Hashable
from typing import Any

from .expressions import Expr
from .vectors import Vector


def structure_of(part: Any) -> Hashable:
    """A key to compare expressions by, since `==` on two of them only builds a third.

    `x + 1 < y` has the same structure each time that it is written. `y > x + 1` has another.
    """
    if isinstance(part, Vector):
        operands = structure_of(part.operands) if part.operation else ()
        return len(part), part.operation, operands
    if isinstance(part, Expr):
        if not (fields := getattr(part, "__match_args__", ())):
            return id(part)  # a Global may hold more than its arguments
        return type(part), *[structure_of(getattr(part, field)) for field in fields]
    if isinstance(part, tuple | list):
        return tuple(map(structure_of, part))
    key: Hashable = part
    return key
