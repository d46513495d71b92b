"""n queens in python-constraint, without queenslab. Usage: python plain_python_constraint.py [N]"""

import sys
from itertools import combinations

from constraint import Problem


def queens(n: int) -> list[list[int]]:
    problem = Problem()
    problem.addVariables(range(n), range(n))
    for upper, lower in combinations(range(n), 2):
        # `gap=` fixes the distance now; a plain closure would see only the loop's last turn.
        problem.addConstraint(
            lambda a, b, gap=lower - upper: a != b and abs(a - b) != gap, (upper, lower)
        )
    return [[solution[row] for row in range(n)] for solution in problem.getSolutions()]


if __name__ == "__main__":
    print(len(queens(int(sys.argv[1]) if sys.argv[1:] else 8)))
