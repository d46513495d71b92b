"""Arc consistency that takes the variable with the fewest values left."""

from queenslab.solver_api import Status

from ._propagation.consistency import make_arc_consistent
from ._propagation.search import PropagationSolver, pseudocode, smallest_domain


class ArcConsistencyFirstFail(PropagationSolver):
    pseudocode = pseudocode("tightest row", "prune until nothing changes")

    def search(self) -> Status:
        return self.run(smallest_domain, make_arc_consistent)
