"""The python-constraint library: backtracking with forward checking, in Python."""

from queenslab.solver_api import Const, Constraint, Global, Solver, Status, Var, need, pruner

from .._shapes import refuse_large

MAX_VARIABLES, MAX_VALUES = 2_500, 250_000


class PythonConstraint(Solver):
    """The library cannot optimise, so `minimizes` stays False and it is asked repeatedly."""

    @classmethod
    def takes_whole(cls, node: Global) -> bool:
        """A number such as `maximum`, or a constraint that can prune its variables."""
        is_plain = all(isinstance(argument, Var | Const) for argument in node.arguments)
        return not isinstance(node, Constraint) or (is_plain and pruner(node) is not None)

    def suitability(self) -> int:
        return 3

    def prepare(self) -> None:
        refuse_large(self.model, MAX_VARIABLES, MAX_VALUES)
        need("constraint", "pip install python-constraint2")
        from .translation import translate

        self._translate = translate

    def build(self) -> None:
        self._problem = self._translate(self.model, self.job)

    def search(self) -> Status:
        variables = range(len(self.model.variables))
        if self._problem is None:
            return Status.COMPLETE
        # With no variables the library finds nothing, but the empty assignment is a solution.
        for solution in self._problem.getSolutionIter() if variables else [{}]:
            self.job.found([solution[variable] for variable in variables])
        return Status.COMPLETE
