"""Backtracking that prunes until every value has support in every neighbour."""

from queenslab.solver_api import Status

from ._propagation.consistency import make_arc_consistent
from ._propagation.search import PropagationSolver, in_order, pseudocode


class ArcConsistency(PropagationSolver):
    pseudocode = pseudocode("next row", "prune until nothing changes")

    def search(self) -> Status:
        return self.run(in_order, make_arc_consistent)
