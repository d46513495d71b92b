"""Backtracking that prunes until every value has support in every neighbour."""

from ._propagation.consistency import make_arc_consistent
from ._propagation.solver import PropagationSolver


class ArcConsistency(PropagationSolver):
    propagate = make_arc_consistent
