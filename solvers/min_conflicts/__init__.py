"""Local search for one solution: start anywhere, and keep moving to fewer conflicts."""

from collections.abc import Callable, Sequence

from queenslab.solver_api import Goal, Solver, Status, Unsupported

from .._queens import is_plain_queens, need_numba
from .._shapes import refuse_over
from . import repair

MAX_VARIABLES = 2_000  # for the general form
_BIG_BOARD = 50  # from here on, plain queens is solved before CP-SAT could be imported
_WORTH_COMPILING = 200  # below this, it is solved before Numba could be imported
_TOO_BIG_FOR_COMPLETE_SEARCH = 500


class MinConflicts(Solver):
    minimizes = True  # so that an objective reaches `prepare`, to be refused

    def suitability(self) -> int:
        """It cannot prove that there is no solution, so it leads only where one is certain."""
        size = len(self.model.variables)
        if self.job.goal is not Goal.FIRST or self.model.objective:
            return 0
        if size >= _BIG_BOARD and is_plain_queens(self.model):
            return 30
        return 5 if size > _TOO_BIG_FOR_COMPLETE_SEARCH else 0

    def prepare(self) -> None:
        if self.job.goal is not Goal.FIRST:
            raise Unsupported("a local search finds one solution: not all of them, nor the best")
        self._find: Callable[[], Sequence[int] | None] = lambda: repair.find(self.model, self.job)
        n = len(self.model.variables)
        if n >= _WORTH_COMPILING and is_plain_queens(self.model):
            try:
                need_numba()
            except Unsupported:
                if n > MAX_VARIABLES:
                    raise
            else:
                from . import queens

                queens.warm_up()
                self._find = lambda: queens.find(n, self.job)
                return
        refuse_over(MAX_VARIABLES, "variables", n)

    def search(self) -> Status:
        if (solution := self._find()) is not None:
            self.job.found(solution)  # which ends the search
        return Status.TIMEOUT
