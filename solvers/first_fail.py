"""Forward checking that takes the variable with the fewest values left."""

from queenslab.solver_api import Goal

from ._propagation.consistency import forward_check
from ._propagation.heuristics import mrv
from ._propagation.solver import PropagationSolver


class FirstFail(PropagationSolver):
    propagate = forward_check
    choose = mrv

    def suitability(self) -> int:
        """On a small board it is often done before CP-SAT could be imported."""
        model = self.model
        most_variables = 12 if self.job.goal is Goal.FIRST else 14
        is_small = len(model.variables) <= most_variables
        is_narrow = model.has_board and model.board.cols <= 14
        return 20 if is_small and is_narrow and not model.objective else 2
