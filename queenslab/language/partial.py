"""Some expressions have no value at times: they divide by zero, or index past the end."""

from collections.abc import Iterator

from .expressions import Arithmetic, Condition, Expr, Predicate
from .kinds.base import Constraint
from .kinds.element import Element
from .trees import nodes_in


def guards(expression: Expr) -> Iterator[Condition]:
    """Constraints that all hold exactly when `expression` has a value."""
    for node in nodes_in(expression):
        if isinstance(node, Arithmetic) and node.op != "*":
            yield node.right != 0
        elif isinstance(node, Element) and not node.is_in_range:
            yield node.index.among(range(len(node.items)))
        elif isinstance(node, Predicate) or (
            isinstance(node, Constraint) and not node._calls.is_built_in
        ):
            yield node >= 0  # true and false both pass, unless the function divides by zero
