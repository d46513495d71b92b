"""Problems from CSPLib, each stated once for both queenslab and CPMpy.

The models are the textbook ones. The instances are chosen by CPMpy's time alone: each takes it
between 1 and 20 seconds on two cores. Tune solvers on `TUNING`, and only measure on `HELD_OUT`,
which is a third of them. Its problems 7, 9, 58, 77 and 81 have been studied, so a fair test of new
tuning needs others. Both lists are in the order of CSPLib's numbers.
"""

from .held_out import HELD_OUT
from .problem import Problem, in_cpmpy, in_queenslab
from .tuning import TUNING

__all__ = ["HELD_OUT", "TUNING", "Problem", "in_cpmpy", "in_queenslab"]
