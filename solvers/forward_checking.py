"""Backtracking that prunes the values that clash with each assignment."""

from ._propagation.consistency import forward_check
from ._propagation.solver import PropagationSolver


class ForwardChecking(PropagationSolver):
    propagate = forward_check
