"""Recursive backtracking: place, recurse, take back."""

from collections.abc import Callable, Iterator

from queenslab.solver_api import And, Condition, Constraint, Global, Solver, Status

from .._shapes import refuse_over
from . import article
from .bounding import can_improve
from .judge import Judge
from .tracing import Tracer
from .variables import assign_rest

MAX_VARIABLES = 10_000
MAX_SQUARES = 1_000_000


class Backtracker(Solver):
    """Fits a model to `article.py` (row by row) and `variables.py` (everything else)."""

    style = "imperative"
    minimizes = True
    pseudocode = (
        ("def search(row):", "start"),
        ("    if row == n: show the board; return", "solution"),
        ("    for col in range(n):", ""),
        ("        if is_safe(row, col):", "try scan reject"),
        ("            place it; search(row + 1)", "place"),
        ("            take it back", "undo"),
    )

    @classmethod
    def takes_whole(cls, node: Global) -> bool:
        """A number such as `maximum` is quickest to work out as it stands."""
        return not isinstance(node, Constraint)

    def suitability(self) -> int:
        return 1  # it needs nothing installed

    def prepare(self) -> None:
        model = self.model
        refuse_over(MAX_VARIABLES, "variables", len(model.variables))
        self.rows = model.board.rows if model.has_board and model.board.one_per_row else 0
        if self.rows:
            refuse_over(MAX_SQUARES, "squares", self.rows * model.board.cols)

    def build(self) -> None:
        self.judge = Judge(self.model, self._constraints_without_twin(), self.job)
        if objective := self.model.objective:
            everything = tuple(range(len(self.model.variables)))
            self.judge.watch(can_improve(objective.cost, self.job), everything)
        self.tracer = Tracer(self.job.trace) if self.job.trace else None

    def search(self) -> Status:
        job, tracer, judge = self.job, self.tracer, self.judge
        domains = judge.domains

        def allows(variable: int, value: int) -> bool:
            passed = judge.allows(variable, value)
            return tracer.tested(variable, value, passed) if tracer else passed

        def finish(board: article.Board) -> None:
            assign_rest([row.index(1) for row in board], domains, allows, job.visit, job.found)

        if judge.allows_root:
            board = [[0] * self.model.board.cols for _ in range(self.rows)]
            article.place_queens(board, 0, self._safety_test(), job.visit, finish)
        else:
            job.visit()
        if tracer:
            tracer.back_to(0)
        return Status.COMPLETE

    def _constraints_without_twin(self) -> Iterator[Condition]:
        for rule in self.model.rules:
            if rule.classic:
                continue
            for constraint in rule.constraints:
                # A twin sees only the board, so it cannot speak for other variables.
                if not rule.is_safe or any(index >= self.rows for index in constraint.scope):
                    yield from constraint.parts if isinstance(constraint, And) else [constraint]

    def _safety_test(self) -> Callable[[article.Board, int, int], bool]:
        rules, judge, tracer = self.model.rules, self.judge, self.tracer
        classic = any(rule.classic for rule in rules)
        twins = [rule.is_safe for rule in rules if rule.is_safe and not rule.classic]
        if classic and not twins and judge.is_idle and not tracer:
            return article.is_safe
        tests = [article.is_safe, *twins] if classic else twins

        def safe(board: article.Board, row: int, col: int) -> bool:
            self.job.tick()
            try:
                passed = all(test(board, row, col) for test in tests) and judge.allows(row, col)
            except ZeroDivisionError:
                passed = False
            return tracer.tested(row, col, passed, classic) if tracer else passed

        return safe
