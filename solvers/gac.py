"""Arc consistency that also prunes with each global constraint whole."""

from collections.abc import Iterator

from queenslab.solver_api import (
    And,
    Condition,
    Constraint,
    Cumulative,
    Global,
    InputError,
    InTable,
    Regular,
    Var,
    decompose,
    pruner,
)

from ._propagation.consistency import make_arc_consistent
from ._propagation.network import watch
from ._propagation.propagators.building import Builder
from ._propagation.solver import PropagationSolver
from ._shapes import constraints


class Gac(PropagationSolver):
    propagate = make_arc_consistent

    @classmethod
    def takes_whole(cls, node: Global) -> bool:
        return _is_number(node) or pruner(node) is not None

    def pieces(self) -> Iterator[tuple[str, Condition]]:
        """A `prune` may be weak, so the decomposition works beside it, and has the last word."""
        for rule, constraint in constraints(self.model):
            if not _needs_no_pieces(constraint):
                yield from ((rule, piece) for piece in _decomposed(constraint))

    def build(self) -> None:
        super().build()
        network, builder = self.network, Builder(self.network.listed, self.job)
        for rule, constraint in self._candidates():
            if propagator := builder.propagator(rule, constraint):
                watch(network.wide if _needs_no_pieces(constraint) else network.whole, propagator)

    def _candidates(self) -> Iterator[tuple[str, Condition]]:
        """Each kind that came whole, and then the pieces: a circuit's include an all-different."""
        yield from (pair for pair in constraints(self.model) if isinstance(pair[1], Constraint))
        yield from (pair for pair in self.in_pieces if not isinstance(pair[1], Constraint))


def _is_number(node: Global) -> bool:
    """Is it an element, a maximum or a minimum?"""
    return not isinstance(node, Constraint)


def _needs_no_pieces(constraint: Condition) -> bool:
    """Is it wide, with a `prune` that is known to see all that its pieces would?"""
    if type(constraint) is Cumulative:
        if any(amount.scope for amount in (*constraint.durations, *constraint.demands)):
            return False
    elif type(constraint) not in (InTable, Regular):
        return False
    unknowns = [argument for argument in constraint.children if argument.scope]
    are_variables = all(isinstance(argument, Var) for argument in unknowns)
    return are_variables and len(unknowns) == len(constraint.scope) > 2


def _decomposed(constraint: Condition) -> tuple[Condition, ...]:
    try:
        simpler = decompose(constraint, keep=_is_number)
    except InputError:  # it is too large, so its meaning will be tested instead
        simpler = constraint
    return simpler.parts if isinstance(simpler, And) else (simpler,)
