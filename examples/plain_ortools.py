"""n queens in OR-Tools CP-SAT, without queenslab. Usage: python plain_ortools.py [N]"""

import sys

from ortools.sat.python import cp_model


def queens(n: int, every: bool = True) -> list[list[int]]:
    model = cp_model.CpModel()
    q = [model.new_int_var(0, n - 1, f"q{row}") for row in range(n)]
    model.add_all_different(q)
    model.add_all_different(q[row] + row for row in range(n))
    model.add_all_different(q[row] - row for row in range(n))

    solutions = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            solutions.append([self.value(column) for column in q])

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = every
    solver.parameters.num_workers = 1  # more workers lose or repeat solutions
    solver.solve(model, Collector())
    return solutions


if __name__ == "__main__":
    print(len(queens(int(sys.argv[1]) if sys.argv[1:] else 8)))
