"""Backtracking that prunes the values that clash with each assignment."""

from queenslab.solver_api import Status

from ._propagation.consistency import forward_check
from ._propagation.search import PropagationSolver, in_order, pseudocode


class ForwardChecking(PropagationSolver):
    pseudocode = pseudocode("next row", "prune what clashes with it")

    def search(self) -> Status:
        return self.run(in_order, forward_check)
