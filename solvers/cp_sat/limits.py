"""How large the numbers in an expression can get, which decides how far CP-SAT is trusted.

small   below 2**30, all of CP-SAT is used
large   up to 2**50, some of its analyses give false proofs, and settings.py turns them off
beyond  its integers may wrap round, so it sees such values only as places in a list
"""

from queenslab import solver_api as ql

from .._shapes import ValueLists

LARGE = 2**30  # two such numbers add up to more than 32 bits hold
LARGEST = 2**50  # it gives up near 2**62, and it adds bounds together as it works


def require_fitting(*numbers: int) -> None:
    if max(map(abs, numbers)) > LARGEST:
        raise ql.Unsupported(
            "a number can pass 2**50 in size, the limit for its integers, "
            "and there are too many cases to list"
        )


class Magnitudes:
    def __init__(self, domains: ValueLists) -> None:
        self._sizes = [max(-domain[0], domain[-1]) for domain in domains]
        self._peak = 0

    def peak(self, expression: ql.Expr) -> int:
        """No number met while working out the expression is further from zero than this."""
        self._peak = 0
        self._size(expression)
        return self._peak

    def _size(self, expression: ql.Expr) -> int:
        match expression:
            case ql.Var(index):
                size = self._sizes[index]
            case ql.Const(value):
                size = abs(value)
            case ql.Sum(terms, constant):
                size = abs(constant) + sum(abs(k) * (self._size(term) or 1) for k, term in terms)
            case ql.Arithmetic(op, left, right):
                a, b = self._size(left), self._size(right)
                size = a * b if op == "*" else a + b
            case ql.Cumulative():  # it multiplies times by demands
                times = sum(map(self._size, (*expression.starts, *expression.durations)))
                loads = sum(map(self._size, (*expression.demands, expression.capacity)))
                size = (times + 1) * (loads + 1)
            case _:
                sizes = [self._size(child) for child in expression.children]
                self._peak = max(self._peak, sum(sizes))  # it may add them up
                size = max(sizes, default=0)
        self._peak = max(self._peak, size)
        return 1 if isinstance(expression, ql.Condition) else size
