"""Gives each whole constraint its propagator, and each of its arguments a term."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul

from queenslab.solver_api import (
    AllDifferent,
    Compare,
    Condition,
    Const,
    Constraint,
    Element,
    Expr,
    Job,
    Sum,
    Var,
    evaluator,
    pruner,
)

from . import Propagator
from .all_different import AllDifferentPropagator
from .element import ElementPropagator, Picked
from .own_prune import OwnPrunePropagator
from .terms import Constant, Formula, Lookup, Term, Variable


@dataclass
class Builder:
    declared: Sequence[Sequence[int]]  # each variable's values, before any pruning
    job: Job

    def propagator(self, rule: str, constraint: Condition) -> Propagator | None:
        match constraint:
            case AllDifferent():
                return AllDifferentPropagator(rule, constraint, self.terms(constraint.items))
            case Compare() if _has_element(constraint):
                return ElementPropagator(rule, constraint, self.terms(constraint.children))
            case Constraint() if pruner(constraint):
                return OwnPrunePropagator(rule, constraint, self.terms(constraint.arguments))
        return None

    def terms(self, expressions: Sequence[Expr]) -> list[Term]:
        self.job.tick()
        return [self.term(expression) for expression in expressions]

    def term(self, expression: Expr) -> Term:
        match expression:
            case Const(value):
                return Constant(value)
            case Var(index):
                return Variable(index)
            case _ if len(expression.scope) == 1:
                return Lookup(expression, self.declared, self.job)
            case Element():
                return Picked(self.terms(expression.items), self.term(expression.index))
            case Sum(weighted, constant) if _has_element(expression):
                weights = [weight for weight, _ in weighted]
                parts = self.terms(expression.children)
                return Formula(parts, lambda values: constant + sum(map(mul, weights, values)))
        scope, value_of = expression.scope, evaluator(expression)
        variables = [Variable(x) for x in scope]
        return Formula(variables, lambda values: value_of(dict(zip(scope, values, strict=True))))


def _has_element(expression: Expr) -> bool:
    """True of `x[i] + 1 < y`, and false of `costs[i] < y`, where a Lookup will do."""
    if isinstance(expression, Compare | Sum):
        return any(map(_has_element, expression.children))
    return isinstance(expression, Element) and len(expression.scope) > 1
