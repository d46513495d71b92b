"""Turns an expression into a Python function of the variables' values, for solvers to call.

    test = holds(x + 1 < y)
    test([2, 5])  # True

The tree is walked once, and each node becomes a small function that calls those of its children.
A search calls the result millions of times, and never looks at the tree again.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from .expressions import (
    Abs,
    AllDifferent,
    And,
    Arithmetic,
    Compare,
    Condition,
    Const,
    Expr,
    Not,
    Or,
    Predicate,
    Sum,
    Var,
)
from .kinds.base import Global, meaning_of

Values: TypeAlias = Sequence[int] | Mapping[int, int]
"""`values[variable.index]` is the variable's value."""

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def holds(constraint: Condition) -> Callable[[Values], bool]:
    """A function that says whether values satisfy `constraint`. Dividing by zero does not."""
    value = evaluator(constraint)

    def test(values: Values) -> bool:
        try:
            return bool(value(values))
        except ZeroDivisionError:
            return False

    return test


def evaluator(expression: Expr) -> Callable[[Values], int]:
    """A function that gives the value of `expression`, or raises ZeroDivisionError."""
    match expression:
        case Const(value):
            return lambda values: value
        case Var(index):
            return operator.itemgetter(index)
        case Sum(terms, constant):
            weighted = [(k, evaluator(term)) for k, term in terms]

            def total(values: Values) -> int:
                result = constant
                for k, term in weighted:
                    result += k * term(values)
                return result

            return total

    parts = [evaluator(child) for child in expression.children]
    match expression:
        case Arithmetic(op) | Compare(op):
            apply = OPERATORS[op]
            left, right = parts
            return lambda values: apply(left(values), right(values))
        case Abs():
            return lambda values: abs(parts[0](values))
        case Not():
            return lambda values: not parts[0](values)
        # & and | add up every part, so that a division by zero is never skipped.
        case And():
            return lambda values: sum([part(values) for part in parts]) == len(parts)
        case Or():
            return lambda values: sum([part(values) for part in parts]) > 0
        case AllDifferent():
            return lambda values: len({part(values) for part in parts}) == len(parts)
        case Predicate(function):
            return lambda values: function(*[int(part(values)) for part in parts])
        case Global():
            meaning = meaning_of(expression)
            return lambda values: meaning(*[int(part(values)) for part in parts])
    raise TypeError(f"not an expression: {expression!r}")
