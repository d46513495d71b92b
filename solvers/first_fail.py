"""Forward checking that takes the variable with the fewest values left."""

from queenslab.solver_api import Goal, Status

from ._propagation.consistency import forward_check
from ._propagation.search import PropagationSolver, pseudocode, smallest_domain


class FirstFail(PropagationSolver):
    pseudocode = pseudocode("tightest row", "prune what clashes with it")

    def suitability(self) -> int:
        """On a small board it is often done before CP-SAT could be imported."""
        model = self.model
        if model.objective or len(model.variables) > (12 if self.job.goal is Goal.FIRST else 14):
            return 2
        return 20 if model.has_board and model.board.cols <= 14 else 2

    def search(self) -> Status:
        return self.run(smallest_domain, forward_check)
