"""Questions about a whole expression tree."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from .expressions import AllDifferent, And, Condition, Expr, Var

Part = TypeVar("Part", bound=Expr)


def nodes_in(expression: Expr, skim_vectors: bool = False) -> Iterator[Expr]:
    """The expression and every node below it.

    A Vector may have a million items. `skim_vectors` visits only the last item of each.
    """
    pending = [expression]
    while pending:
        node = pending.pop()
        yield node
        if skim_vectors and isinstance(node, AllDifferent):
            pending += reversed(node._sample)
        else:
            pending += reversed(node.children)


def conjuncts(expression: Part) -> Sequence[Part | Condition]:
    """`a` and `b`, from `a & b`. Anything else is its own one part."""
    return expression.parts if isinstance(expression, And) else (expression,)


def variables_in(expression: Expr) -> Iterator[Var]:
    """In order of appearance, as often as each is used."""
    return (node for node in nodes_in(expression) if isinstance(node, Var))


def domains_in(expression: Expr) -> dict[int, Sequence[int]]:
    """The domain of each variable used, by its index, in order of appearance."""
    return {variable.index: variable.domain for variable in variables_in(expression)}


def preconditions(expression: Expr) -> Iterator[Condition]:
    """Constraints that all hold exactly when `expression` has a value."""
    for node in nodes_in(expression):
        if (needed := node._precondition()) is not None:
            yield needed


def may_have_no_value(expression: Expr) -> bool:
    return next(preconditions(expression), None) is not None
