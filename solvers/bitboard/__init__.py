"""Counts n-queens with bit masks and vector instructions, without building a board.

squares.py    the squares that are open, as a mask for each row
parts.py      splits the count into parts, and work.py describes them for `_counting`
search.py     counts a part; start here
stacks.py     the search's memory
portable.py   one step of the search; vector.py is the same step on many boards at once
symmetric.py  the solutions that a turn leaves unchanged, for `--unique`
"""

from queenslab.solver_api import Goal, Solver, Status, Unsupported

from .._counting import need_workers, reporter, share_out
from .._queens import fits_board, is_queens, need_numba, open_columns
from .._shapes import narrowed, refuse_over
from .squares import MAX_SIDE, OpenSquares
from .symmetric import symmetric_solutions

_MANY_SOLUTIONS = 400  # by `likely_solutions`, which passes this on the plain board at n=12


class Bitboard(Solver):
    style = "imperative"
    counts_only = True
    splits = True

    def suitability(self) -> int:
        """It wins where solutions are many. Where they are few, propagation finds them sooner."""
        model, job = self.model, self.job
        n = len(model.variables)
        if job.goal is not Goal.COUNT or model.objective or n > MAX_SIDE or not fits_board(model):
            return 0
        if job.checkpoint or job.scheduler:
            return 30 if is_queens(model) else 0
        domains, _ = narrowed(model, job)  # `prepare` looks at the other constraints
        return 30 if OpenSquares.of(domains).likely_solutions() > _MANY_SOLUTIONS else 0

    def prepare(self) -> None:
        job = self.job
        refuse_over(MAX_SIDE, "variables", len(self.model.variables))
        self._squares = OpenSquares.of(open_columns(self.model))
        if job.unique and not self._squares.is_plain:
            raise Unsupported("it counts unique solutions on the plain board only")
        need_workers(job)
        need_numba()
        from . import work

        self._work_for = work.work_for
        work.warm_up()

    def build(self) -> None:
        self._work = self._work_for(self._squares)

    def search(self) -> Status:
        # By Burnside's lemma, the number of classes is the mean, over the eight symmetries, of the
        # solutions that each leaves unchanged. Doing nothing leaves them all unchanged.
        report = reporter(self.job, divisor=8 if self.job.unique else 1)
        total = share_out(self._work, self.job, report)
        if self.job.unique:
            report(total + symmetric_solutions(self._squares.n, self.job))
        return Status.COMPLETE
