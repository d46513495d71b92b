"""Arc consistency that also prunes with each global constraint whole."""

from queenslab.solver_api import AllDifferent

from ._propagation.consistency import make_gac
from ._propagation.network import watch
from ._propagation.propagators.all_different import AllDifferentPropagator
from ._propagation.propagators.terms import Lookup
from ._propagation.solver import PropagationSolver
from ._shapes import constraints


class Gac(PropagationSolver):
    propagate = make_gac

    def build(self) -> None:
        super().build()
        for rule, constraint in constraints(self.model):
            if isinstance(constraint, AllDifferent) and all(
                len(item.scope) == 1 for item in constraint.items
            ):
                terms = [Lookup(item, self.network.listed, self.job) for item in constraint.items]
                watch(self.network.whole, AllDifferentPropagator(rule, constraint, terms))
