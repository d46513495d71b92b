"""Tells when two expressions say the same, so that it is translated only once."""

from collections.abc import Hashable, Mapping

from queenslab import solver_api as ql


def form(expression: ql.Expr) -> Hashable:
    """`abs(a - b)` and `abs(c - d)` have one form: they differ only in their scopes."""
    return _form(expression, {index: place for place, index in enumerate(expression.scope)})


def _form(expression: ql.Expr, places: Mapping[int, int]) -> Hashable:
    detail: Hashable = None
    match expression:
        case ql.Const(value):
            return value
        case ql.Var(index):
            detail = places[index]
        case ql.Sum(terms, constant):
            detail = constant, *(k for k, _ in terms)
        case ql.Arithmetic(op) | ql.Compare(op):
            detail = op
        case ql.Predicate() | ql.Constraint():
            detail = id(expression)  # it may hold more than its arguments
    children = [_form(child, places) for child in expression.children]
    return type(expression).__name__, detail, *children
