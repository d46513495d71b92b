"""What is too large for this solver. The limits keep its tables under 500 MB."""

from math import prod

from queenslab.solver_api import Expr, Model, Predicate, Var

from .._shapes import constraints, refuse_over

MAX_DOMAIN = 64  # a variable's values are the bits of one word
MAX_LITERALS = 6_000
MAX_LANES = 1_000
MAX_TABLE = 2**21  # cells
MAX_CELLS = 2**23  # in all tables together
MAX_BYTES = 2**27  # of masks, and again of one thread's stack
MAX_SUM = 2**62


def refuse_at_sight(model: Model) -> None:
    """The refusals that need no translation, and so no import."""
    refuse_over(MAX_LITERALS, "variables", len(model.variables))
    sizes = [len(variable.domain) for variable in model.variables]
    refuse_over(MAX_DOMAIN, "values for one variable", max(sizes, default=0))
    refuse_over(MAX_LITERALS, "values in all", sum(sizes))
    clued = {c.scope[0] for _, c in constraints(model) if len(c.scope) == 1}
    for rule, constraint in constraints(model):
        if isinstance(constraint, Predicate):
            cells = prod(sizes[x] for x in _plain_arguments(constraint) - clued)
            refuse_over(MAX_TABLE, f"cells in the table of rule {rule!r}", cells)


def _plain_arguments(node: Expr) -> set[int]:
    return {argument.index for argument in node.children if isinstance(argument, Var)}
