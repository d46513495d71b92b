"""A bound on a `maximum` is a bound on each of its numbers, and likewise for a `minimum`.

`maximum(a, b, c) < 4` is wide, so it would prune nothing until one variable was left. Its pieces,
`a < 4`, `b < 4` and `c < 4`, prune at the root. The search for the fewest colours, or for the
shortest schedule, adds just such a bound after each solution.
"""

from queenslab.solver_api import OPERATORS, Compare, Condition, Expr, Maximum, Minimum, Sum


def split_extremes(constraint: Condition) -> list[Condition]:
    """Constraints that together say the same."""
    match constraint:
        case Compare("<" | "<=" as op, left, right):
            return _pieces(left, op, right) or [constraint]
        case Compare(">", left, right):
            return _pieces(right, "<", left) or [constraint]
        case Compare(">=", left, right):
            return _pieces(right, "<=", left) or [constraint]
        case Compare("==", left, right):  # it still has to say that some number reaches the bound
            return [*_pieces(left, "<=", right), *_pieces(right, "<=", left), constraint]
    return [constraint]


def _pieces(low: Expr, op: str, high: Expr) -> list[Condition]:
    """`maximum(a, b) + 1 < y` gives `a + 1 < y` and `b + 1 < y`. Most comparisons give nothing."""
    excess = Sum((1, low), (-1, high))  # the constraint is now `excess op 0`
    terms = excess.terms
    for place, (weight, term) in enumerate(terms):
        splittable = Maximum if weight > 0 else Minimum  # since -minimum(a, b) is maximum(-a, -b)
        if isinstance(term, splittable):
            rest = Sum(*terms[:place], *terms[place + 1 :])
            if len(rest.scope) > 1:  # every piece would be wide, which is no gain
                return []
            return [OPERATORS[op](weight * x + rest, -excess.constant) for x in term.arguments]
    return []
