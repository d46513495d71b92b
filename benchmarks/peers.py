"""Queens in two other libraries, and two variants written by hand as in examples/."""

from collections.abc import Callable
from itertools import combinations

import cpmpy
from constraint import Problem
from ortools.constraint_solver import pywrapcp
from ortools.sat.python import cp_model

Boards = list[list[int]]


def cpmpy_queens(n: int, every: bool = True) -> Boards:
    q = cpmpy.intvar(0, n - 1, shape=n)
    model = cpmpy.Model(
        [cpmpy.AllDifferent([q[row] + slope * row for row in range(n)]) for slope in (-1, 0, 1)]
    )
    boards: Boards = []
    if every:
        model.solveAll("ortools", display=lambda: boards.append(q.value().tolist()), num_workers=1)
    elif model.solve("ortools", num_workers=1):
        boards.append(q.value().tolist())
    return boards


def classic_cp_queens(n: int, every: bool = True) -> Boards:
    """OR-Tools' older solver: propagation and depth-first search, with no clause learning."""
    solver = pywrapcp.Solver("queens")
    q = [solver.IntVar(0, n - 1) for _ in range(n)]
    for slope in (-1, 0, 1):
        solver.Add(solver.AllDifferent([q[row] + slope * row for row in range(n)]))
    solver.NewSearch(solver.Phase(q, solver.CHOOSE_MIN_SIZE_LOWEST_MIN, solver.ASSIGN_CENTER_VALUE))
    boards: Boards = []
    while (every or not boards) and solver.NextSolution():
        boards.append([column.Value() for column in q])
    solver.EndSearch()
    return boards


def ortools_variant(variant: str, n: int, every: bool = True) -> Boards:
    model = cp_model.CpModel()
    q = [model.new_int_var(0, n - 1, "") for _ in range(n)]
    for slope in (-1, 0, 1):
        model.add_all_different(q[row] + slope * row for row in range(n))
    if variant == "toroidal":
        for slope in (-1, 1):
            wrapped = [model.new_int_var(0, n - 1, "") for _ in range(n)]
            for row in range(n):
                model.add_modulo_equality(wrapped[row], q[row] + slope * row + n, n)
            model.add_all_different(wrapped)
    else:
        for down, across in [(1, 2), (1, -2), (2, 1), (2, -1)]:
            for row in range(n - down):
                model.add(q[row] - q[row + down] != across)

    boards: Boards = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            boards.append([self.value(column) for column in q])

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = every
    solver.parameters.num_workers = 1
    solver.solve(model, Collector())
    return boards


def python_constraint_variant(variant: str, n: int) -> Boards:
    def on_a_torus(gap: int) -> Callable[[int, int], bool]:
        return lambda a, b: a != b and (a - b) % n not in (gap, n - gap)

    def with_leaps(gap: int) -> Callable[[int, int], bool]:
        return lambda a, b: a != b and abs(a - b) != gap and abs(a - b) * gap != 2

    at_peace = on_a_torus if variant == "toroidal" else with_leaps
    problem = Problem()
    problem.addVariables(range(n), range(n))
    for upper, lower in combinations(range(n), 2):
        problem.addConstraint(at_peace(lower - upper), (upper, lower))
    return [[solution[row] for row in range(n)] for solution in problem.getSolutions()]
