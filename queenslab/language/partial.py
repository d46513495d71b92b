"""Some expressions have no value at times: `a // b` when `b` is 0, or `x[i]` when `i` is too big.

Then the whole constraint is broken. Each node says what it needs, in its `_precondition`.
"""

from collections.abc import Iterator

from .expressions import Condition, Expr
from .trees import nodes_in


def preconditions(expression: Expr) -> Iterator[Condition]:
    """Constraints that all hold exactly when `expression` has a value."""
    for node in nodes_in(expression):
        if (needed := node._precondition()) is not None:
            yield needed


def may_have_no_value(expression: Expr) -> bool:
    return next(preconditions(expression), None) is not None
