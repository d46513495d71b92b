"""OR-Tools CP-SAT: propagation and clause learning, in C++."""

from queenslab.solver_api import Solver, Status, need

from .._shapes import refuse_over

MAX_VARIABLES = 20_000
MAX_VALUES = 250_000
_COUNTED = 500  # a larger domain is kept as an interval, and counts as this many values


class CpSat(Solver):
    minimizes = True

    def suitability(self) -> int:
        return 10

    def prepare(self) -> None:
        refuse_over(MAX_VARIABLES, "variables", len(self.model.variables))
        values = sum(min(len(variable.domain), _COUNTED) for variable in self.model.variables)
        refuse_over(MAX_VALUES, "values or more", values)
        need("ortools.sat.python.cp_model", "pip install ortools")
        from . import driver, translation

        self._translate, self._drive = translation.Translation, driver.drive

    def build(self) -> None:
        self._translation = self._translate(self.model, self.job)

    def search(self) -> Status:
        self._drive(self._translation, self.job)
        return Status.COMPLETE
