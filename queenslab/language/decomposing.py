"""Rewrites the kinds that a solver does not know in terms that it does.

No variable is added, so counts and replays are those of the model as it was written.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from .constraints import all_of, any_of
from .expressions import (
    Abs,
    AllDifferent,
    And,
    Arithmetic,
    Compare,
    Const,
    Expr,
    Not,
    Or,
    Predicate,
    Sum,
)
from .guards.limits import MAX_DEPTH, TooLarge
from .kinds.base import Global, equivalent, set_arguments
from .model import Model, with_rules

Keep = Callable[[Global], bool]


def decomposed(model: Model, keep: Keep) -> Model:
    """The model with every kind decomposed, except the nodes that `keep` is true of."""
    if not any(expression._has_global for expression in statements(model)):
        return model
    rules = [
        replace(rule, constraints=tuple(decompose(part, keep) for part in rule.constraints))
        for rule in model.rules
    ]
    simpler = with_rules(model, rules)
    if objective := model.objective:
        simpler.objective = replace(objective, expression=decompose(objective.expression, keep))
    return simpler


def statements(model: Model) -> Iterator[Expr]:
    """Every constraint, and the objective."""
    for rule in model.rules:
        yield from rule.constraints
    if model.objective:
        yield model.objective.expression


def decompose(expression: Expr, keep: Keep | None = None) -> Any:
    """`expression` with every kind decomposed, except the nodes that `keep` is true of."""

    def rewritten(node: Expr, steps: int) -> Expr:
        if not node._has_global:
            return node
        if isinstance(node, Global) and not (keep and keep(node)):
            if steps > MAX_DEPTH:
                raise TooLarge(
                    f"{type(node).__name__}.decomposition has not ended after {MAX_DEPTH} steps"
                )
            return rewritten(equivalent(node), steps + 1)
        return _with_children(node, [rewritten(child, steps) for child in node.children])

    return rewritten(expression, 0)


def _with_children(node: Expr, children: list[Any]) -> Expr:
    if all(new is old for new, old in zip(children, node.children, strict=True)):
        return node
    match node:
        case Sum(terms, constant):
            weighted = [(k, child) for (k, _), child in zip(terms, children, strict=True)]
            return Sum(*weighted, (1, Const(constant)))
        case Arithmetic(op) | Compare(op):
            return type(node)(op, *children)
        case Abs() | Not():
            return type(node)(*children)
        case And():
            return all_of(children)
        case Or():
            return any_of(children)
        case AllDifferent():
            return AllDifferent(tuple(children), sample=children)
        case Predicate(function):
            return Predicate(function, tuple(children))
        case Global():
            other = object.__new__(type(node))
            vars(other).update(vars(node))
            set_arguments(other, tuple(children))
            return other
    raise TypeError(f"not an expression: {node!r}")
