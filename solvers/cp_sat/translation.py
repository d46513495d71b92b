"""Restates a model as a CpModel, giving each constraint the form that CP-SAT solves fastest."""

from math import prod

from ortools.sat.python import cp_model

from queenslab import solver_api as ql

from .._shapes import Table, as_distinct, narrowed
from .encoding import Encoded, Literal
from .expressions import Expressions

_FEW_VARIABLES = 16
_SMALL_PAIR = 400  # two variables with this few assignments are cheap to state as clauses


class Translation:
    def __init__(self, model: ql.Model, job: ql.Job, listed: int) -> None:
        self.cp, self._job = cp_model.CpModel(), job
        self.variables: list[Encoded] = []
        self._domains, constraints = narrowed(model, job, up_to=listed)
        # To list every solution of a small model, plain depth-first search on integers is best.
        # Otherwise clause learning is, and that works best on one Boolean for each value.
        widest = max(map(len, self._domains), default=0)
        enumerating = job.goal in (ql.Goal.ALL, ql.Goal.COUNT)
        self.fixed_search = enumerating and widest > 3 and len(self._domains) <= _FEW_VARIABLES
        self.is_numeric = widest > listed  # values cannot be tried one by one
        self.fixed_search &= not self.is_numeric
        # A total is a constraint on most of many yes-or-no variables.
        most = max(len(self._domains) // 2, _FEW_VARIABLES)
        self.has_total = widest <= 2 and any(len(c.scope) > most for c in constraints)
        if not all(self._domains):  # CP-SAT would call an empty domain an invalid model
            self.cp.add(False)
            return
        for domain in self._domains:
            job.tick()
            as_booleans = not self.fixed_search and len(domain) <= listed
            self.variables.append(Encoded(self.cp, domain, as_booleans))
        self._expressions = Expressions(self.cp, self.variables, self._domains, job)
        for constraint in constraints:
            self._post(constraint)
        if model.objective:
            self.cp.minimize(self._expressions.number(model.objective.cost))
        if self.fixed_search:
            self.cp.add_decision_strategy(
                [variable.integer for variable in self.variables],
                cp_model.CHOOSE_MIN_DOMAIN_SIZE,
                cp_model.SELECT_MIN_VALUE,
            )

    def _post(self, constraint: ql.Condition) -> None:
        cp, expressions, scope = self.cp, self._expressions, constraint.scope
        booleans = all(self.variables[index].as_booleans for index in scope)
        if booleans and (tables := as_distinct(constraint, self._domains, self._job)):
            self._post_distinct(tables)
        elif len(scope) == 2 and prod(len(self._domains[x]) for x in scope) <= _SMALL_PAIR:
            self._post_clauses(constraint)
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
            equals = self.variables[index].equals
            for value in self._domains[index]:
                if value in results:
                    by_result.setdefault(results[value], []).append(equals(value))
                else:
                    self.cp.add_bool_or([~equals(value)])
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
