"""Restates any expression in CP-SAT, keeping Python's meaning.

Every helper variable made here is a function of the model's own. A helper with any freedom
would make CP-SAT report the same solution more than once.
"""

from ortools.sat.python import cp_model

from queenslab import solver_api as ql

from .._shapes import as_pairs, pair_count, refuse_over
from .encoding import Encoded, Literal, Number
from .magnitudes import require_fitting
from .tables import MAX_CASES, Tables

MAX_PAIRS = 50_000
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


class Expressions:
    def __init__(self, cp: cp_model.CpModel, variables: list[Encoded], job: ql.Job) -> None:
        self._cp, self._variables, self._job = cp, variables, job
        self._tables = Tables(cp, variables, job)
        self._low = [variable.domain[0] for variable in variables]
        self._high = [variable.domain[-1] for variable in variables]

    def number(self, expression: ql.Expr) -> Number:
        """The expression as a linear expression of CP-SAT."""
        self._job.tick()
        match expression:
            case ql.Var(index):
                return self._variables[index].integer
            case ql.Condition():
                return self.literal(expression)
        low, high = self._bounds(expression)
        match expression:
            case ql.Const(value):
                return value
            case ql.Sum(terms, constant):
                require_fitting(constant, *(k for k, _ in terms))
                numbers = [self.number(term) for _, term in terms]
                return cp_model.LinearExpr.weighted_sum(numbers, [k for k, _ in terms]) + constant
            case ql.Abs(operand):
                result = self._cp.new_int_var(low, high, "")
                self._cp.add_abs_equality(result, self.affine(operand))
                return result
            case ql.Arithmetic("*", left, right):
                result = self._cp.new_int_var(low, high, "")
                self._cp.add_multiplication_equality(
                    result, [self.affine(left), self.affine(right)]
                )
                return result
            case ql.Arithmetic(op, left, right):
                quotient, remainder = self._divide(left, right)
                return quotient if op == "//" else remainder
        raise TypeError(f"not an expression: {expression!r}")

    def affine(self, expression: ql.Expr) -> Number:
        """As `number`, but with one variable at most, which some constraints insist on."""
        number = self.number(expression)
        if not isinstance(expression, ql.Sum) or len(expression.terms) < 2:
            return number
        helper = self._cp.new_int_var(*self._bounds(expression), "")
        self._cp.add(helper == number)
        return helper

    def literal(self, condition: ql.Condition) -> Literal:
        """A literal that is true exactly when the condition is."""
        self._job.tick()
        match condition:
            case ql.Compare("==" | "!=" as op, ql.Var(index), ql.Const(value)):
                equal = self._variables[index].equals(value)
                return equal if op == "==" else ~equal
            case ql.Not(operand):
                return ~self.literal(operand)
            case ql.Or(parts):
                return ~self._all([~self.literal(part) for part in parts])
            case ql.And(parts):
                return self._all([self.literal(part) for part in parts])
            case ql.AllDifferent(items):
                refuse_over(MAX_PAIRS, "pairs in a nested all_different", pair_count(condition))
                pairs = as_pairs(condition) if len(items) > 1 else [item == item for item in items]
                return self._all([self.literal(pair) for pair in pairs])
            case ql.Compare(op, left, right):
                result, a, b = self._cp.new_bool_var(""), self.number(left), self.number(right)
                self._cp.add(ql.OPERATORS[op](a, b)).only_enforce_if(result)
                self._cp.add(ql.OPERATORS[_OPPOSITE[op]](a, b)).only_enforce_if(~result)
                return result
        refuse_over(MAX_CASES, "cases to list for one predicate", self._tables.cases(condition))
        return self._tables.literal(condition)

    def _all(self, literals: list[Literal]) -> Literal:
        result = self._cp.new_bool_var("")
        self._cp.add_bool_and(literals).only_enforce_if(result)
        self._cp.add_bool_or([result, *(~literal for literal in literals)])
        return result

    def _divide(self, left: ql.Expr, right: ql.Expr) -> tuple[Number, Number]:
        """CP-SAT's own division rounds towards zero, so state Python's from its definition."""
        cp, a, b = self._cp, self.number(left), self.affine(right)
        quotient = cp.new_int_var(*self._bounds(left // right), "")
        remainder = cp.new_int_var(*self._bounds(left % right), "")
        if isinstance(right, ql.Const):  # the remainder's bounds say the rest
            cp.add(a == quotient * b + remainder if b else False)
            return quotient, remainder
        whole = cp.new_int_var(*self._bounds(left - left % right), "")
        cp.add_multiplication_equality(whole, [quotient, b])
        cp.add(a == whole + remainder)
        # The remainder has the divisor's sign and is smaller, so a divisor of 0 fits neither case.
        positive = cp.new_bool_var("")
        for case, sign in ((positive, 1), (~positive, -1)):
            cp.add(sign * remainder >= 0).only_enforce_if(case)
            cp.add(sign * remainder < sign * b).only_enforce_if(case)
        return quotient, remainder

    def _bounds(self, expression: ql.Expr) -> tuple[int, int]:
        try:
            low, high = ql.bounds(expression)(self._low, self._high)
        except ZeroDivisionError:  # then there is no solution, and any bounds will do
            self._cp.add(False)
            return 0, 0
        require_fitting(low, high)
        return low, high
