"""Arc consistency that takes the variable with the fewest values left."""

from ._propagation.consistency import make_arc_consistent
from ._propagation.heuristics import mrv
from ._propagation.solver import PropagationSolver


class ArcConsistencyFirstFail(PropagationSolver):
    propagate = make_arc_consistent
    choose = mrv
