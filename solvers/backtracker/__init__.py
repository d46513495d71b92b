"""Recursive backtracking: place, recurse, take back.

article.py       the classic eight-queens program; read it first
variables.py     the same recursion, for variables that are not rows
looking_back.py  a safety test made from a model's constraints
bounding.py      one more test, for an objective
tracing.py       reports steps to a replay
"""

from collections.abc import Callable

from queenslab.solver_api import (
    And,
    Condition,
    Constraint,
    Global,
    InTable,
    NoValue,
    Solver,
    Status,
)

from .._shapes import refuse_over
from . import article
from .bounding import can_improve
from .looking_back import LookBack
from .tracing import Tracer
from .variables import assign_rest

MAX_VARIABLES = 10_000
MAX_SQUARES = 1_000_000


class Backtracker(Solver):
    """Places the rows of a board with `article.py`, and any other variables with `variables.py`."""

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
    pseudocode_without_rows = (
        ("def search(x):", "start"),
        ("    if all are assigned: show it; return", "solution"),
        ("    for value in domains[x]:", ""),
        ("        if is_safe(x, value):", "try reject"),
        ("            assign it; search(x + 1)", "place"),
        ("            take it back", "undo"),
    )

    @classmethod
    def takes_whole(cls, node: Global) -> bool:
        """A table, or a number such as `maximum`, is quickest to work out as it stands."""
        return isinstance(node, InTable) or not isinstance(node, Constraint)

    def suitability(self) -> int:
        return 1  # it needs nothing installed

    def prepare(self) -> None:
        model = self.model
        refuse_over(MAX_VARIABLES, "variables", len(model.variables))
        self.rows = model.board.rows if model.has_board and model.board.one_per_row else 0
        if self.rows:
            refuse_over(MAX_SQUARES, "squares", self.rows * model.board.cols)

    def build(self) -> None:
        self.look_back = LookBack(self.model, self._constraints_to_test(), self.job)
        if objective := self.model.objective:
            everything = tuple(range(len(self.model.variables)))
            self.look_back.watch(can_improve(objective.cost, self.job), everything)
        self.tracer = Tracer(self.job.trace) if self.job.trace else None

    def search(self) -> Status:
        job, tracer, look_back = self.job, self.tracer, self.look_back

        def allows(variable: int, value: int) -> bool:
            passed = look_back.allows(variable, value)
            if tracer:
                tracer.tested(variable, value, passed)
            return passed

        def after_last_row(board: article.Matrix) -> None:
            columns = [row.index(1) for row in board]
            assign_rest(columns, look_back.domains, allows, job.visit, job.found)

        if look_back.allows_root:
            board = [[0] * self.model.board.cols for _ in range(self.rows)]
            article.place_queens(board, 0, self._safety_test(), job.visit, after_last_row)
        else:
            job.visit()  # the root is the only node
        if tracer:
            tracer.back_to(0)
        return Status.COMPLETE

    def _constraints_to_test(self) -> list[Condition]:
        """Those that neither the article's scans nor a rule's own `is_safe` stand in for."""
        found: list[Condition] = []
        for rule in self.model.rules:
            if rule.classic:
                continue
            for constraint in rule.constraints:
                # A rule's `is_safe` sees only the board, and no other variable.
                if not rule.is_safe or any(x >= self.rows for x in constraint.scope):
                    found += constraint.parts if isinstance(constraint, And) else [constraint]
        return found

    def _safety_test(self) -> Callable[[article.Matrix, int, int], bool]:
        """The article's scans, then each rule's own `is_safe`, then the other constraints."""
        rules, look_back, tracer = self.model.rules, self.look_back, self.tracer
        classic = any(rule.classic for rule in rules)
        own_tests = [rule.is_safe for rule in rules if rule.is_safe and not rule.classic]
        if classic and not (own_tests or look_back.has_tests or tracer):
            return article.is_safe  # plain queens runs the article's program and nothing else
        tests = [article.is_safe, *own_tests] if classic else own_tests

        def safe(board: article.Matrix, row: int, col: int) -> bool:
            self.job.tick()
            try:
                passed = all(test(board, row, col) for test in tests) and look_back.allows(row, col)
            except NoValue:
                passed = False
            if tracer:
                tracer.tested(row, col, passed, scanned=classic)
            return passed

        return safe
