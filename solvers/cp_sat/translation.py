"""Restates a model as a CpModel, giving each constraint the form that CP-SAT solves fastest."""

from math import prod

from ortools.sat.python import cp_model

from queenslab import solver_api as ql

from .._shapes import Table, as_distinct, narrowed
from .encoding import LISTED, Encoded, Literal, Number
from .expressions import Expressions
from .magnitudes import LARGE, LARGEST, Magnitudes
from .tables import MAX_CASES, Tables

_FEW_VARIABLES = 16
_SMALL_PAIR = 400  # two variables with this few assignments are cheap to state as clauses
_SPARE_CASES = 20_000  # for the whole model: this many are listed in a moment


class Translation:
    def __init__(self, model: ql.Model, job: ql.Job) -> None:
        self.cp, self._job = cp_model.CpModel(), job
        self.variables: list[Encoded] = []
        self._domains, constraints = narrowed(model, job, up_to=LISTED)
        # To list every solution of a small model, plain depth-first search on integers is best.
        # Otherwise clause learning is, and that works best on one Boolean for each value.
        widest = max(map(len, self._domains), default=0)
        enumerating = job.goal in (ql.Goal.ALL, ql.Goal.COUNT)
        self.fixed_search = enumerating and widest > 3 and len(self._domains) <= _FEW_VARIABLES
        self.is_numeric = widest > LISTED  # values cannot be tried one by one
        self.fixed_search &= not self.is_numeric
        # A total is a constraint on most of many yes-or-no variables.
        most = max(len(self._domains) // 2, _FEW_VARIABLES)
        self.has_total = widest <= 2 and any(len(c.scope) > most for c in constraints)
        self.has_large_numbers = widest >= LARGE
        self._spare_cases = _SPARE_CASES
        if not all(self._domains):  # CP-SAT would call an empty domain an invalid model
            self.cp.add(False)
            return
        self.variables = [Encoded(self.cp, domain) for domain in self._domains]
        self._expressions = Expressions(self.cp, self.variables, job)
        self._tables = Tables(self.cp, self.variables, job)
        self._magnitudes = Magnitudes(self._domains)
        for constraint in constraints:
            self._post(constraint)
        if model.objective:
            self.cp.minimize(self._cost(model.objective.cost))
        if self.fixed_search:
            self.cp.add_decision_strategy(
                [variable.column()[0] for variable in self.variables],
                cp_model.CHOOSE_MIN_DOMAIN_SIZE,
                cp_model.SELECT_MIN_VALUE,
            )
        for variable in self.variables:
            job.tick()
            variable.finish()

    def _cost(self, cost: ql.Expr) -> Number:
        return self._tables.rank(cost) if self._to_list(cost) else self._expressions.number(cost)

    def _to_list(self, expression: ql.Expr) -> bool:
        """Whether to list the cases, and so keep large numbers from CP-SAT. Notes it if not."""
        peak = self._magnitudes.peak(expression)
        if peak < LARGE:
            return False
        cases = self._tables.cases(expression)
        if cases <= (MAX_CASES if peak > LARGEST else self._spare_cases):
            self._spare_cases -= cases
            return True
        self.has_large_numbers = True
        return False

    def _post(self, constraint: ql.Condition) -> None:
        cp, expressions, scope = self.cp, self._expressions, constraint.scope
        booleans = not self.fixed_search and all(len(self._domains[x]) <= LISTED for x in scope)
        if booleans and (tables := as_distinct(constraint, self._domains, self._job)):
            self._post_distinct(tables)
        elif len(scope) == 2 and prod(len(self._domains[x]) for x in scope) <= _SMALL_PAIR:
            self._post_clauses(constraint)
        elif self._to_list(constraint):
            self._tables.require(constraint)
        elif isinstance(constraint, ql.Compare):
            left, right = expressions.number(constraint.left), expressions.number(constraint.right)
            cp.add(ql.OPERATORS[constraint.op](left, right))
        elif isinstance(constraint, ql.AllDifferent):
            cp.add_all_different([expressions.affine(item) for item in constraint.items])
        else:
            parts = constraint.parts if isinstance(constraint, ql.Or) else [constraint]
            cp.add_bool_or([expressions.literal(part) for part in parts])

    def _post_distinct(self, tables: dict[int, Table]) -> None:
        """At most one item takes each result; exactly one, if there are none to spare."""
        by_result: dict[int, list[Literal]] = {}
        for index, results in tables.items():
            self._job.tick()
            for value, literal in self.variables[index].literals.items():
                if value in results:
                    by_result.setdefault(results[value], []).append(literal)
                else:
                    self.cp.add_bool_or([~literal])
        add = self.cp.add_exactly_one if len(by_result) <= len(tables) else self.cp.add_at_most_one
        for literals in by_result.values():
            self._job.tick()
            add(literals)

    def _post_clauses(self, constraint: ql.Condition) -> None:
        """Forbid each pair of values that breaks the constraint."""
        self._job.tick()
        (x, y), test = constraint.scope, ql.holds(constraint)
        for a in self._domains[x]:
            for b in self._domains[y]:
                if not test({x: a, y: b}):
                    self.cp.add_bool_or(
                        [~self.variables[x].equals(a), ~self.variables[y].equals(b)]
                    )
