"""Programs and models as students hand them in, for the models that have no board."""

SUDOKU = """
def allowed(grid, r, c, v):
    n = len(grid)
    k = round(n ** 0.5)
    box = [grid[r // k * k + i][c // k * k + j] for i in range(k) for j in range(k)]
    return v not in grid[r] and v not in [row[c] for row in grid] and v not in box

def fill(grid):
    for r, row in enumerate(grid):
        if 0 in row:
            c = row.index(0)
            for v in range(1, len(grid) + 1):
                if allowed(grid, r, c, v):
                    row[c] = v
                    if fill(grid):
                        return True
                    row[c] = 0
            return False
    return True

def solve(clues):
    return clues if fill(clues) else None
"""
SUDOKU_HELPERS = SUDOKU.partition("def solve")[0]
SUDOKU_SCRIPT = (
    SUDOKU_HELPERS
    + """
import sys
grid = [[int(c) for c in line if c.isdigit()] for line in sys.stdin if line.strip()]
if fill(grid):
    for row in grid:
        print(*row)
else:
    print("No solution")
"""
)
EVERY_SUDOKU = (
    SUDOKU_HELPERS
    + """
def solve(clues):
    for r, row in enumerate(clues):
        if 0 in row:
            c = row.index(0)
            for v in range(1, len(clues) + 1):
                if allowed(clues, r, c, v):
                    row[c] = v
                    yield from solve(clues)
                    row[c] = 0
            return
    yield [row[:] for row in clues]
"""
)
COLOURING = """
from itertools import product

def solve(n, edges):
    for k in range(1, n + 1):
        for colours in product("rgbyxzw"[:k], repeat=n):
            if all(colours[a] != colours[b] for a, b in edges):
                return list(colours)
"""
TOUR = """
from itertools import permutations

def length(tour, d):
    return sum(d[a][b] for a, b in zip(tour, tour[1:] + tour[:1]))

def solve(distances):
    tours = [[*rest, 0] for rest in permutations(range(1, len(distances)))]
    return min(tours, key=lambda tour: length(tour, distances))
"""
NEAREST_NEIGHBOUR = """
def solve(distances):
    tour = [0]
    while rest := [city for city in range(len(distances)) if city not in tour]:
        tour.append(min(rest, key=distances[tour[-1]].__getitem__))
    return tour
"""
KNAPSACK = """
from itertools import product

def solve(capacity, weights, values):
    def total(take, numbers):
        return sum(t * number for t, number in zip(take, numbers))
    every = product([False, True], repeat=len(values))
    return max((t for t in every if total(t, weights) <= capacity), key=lambda t: total(t, values))
"""
ONE_TASK_AT_A_TIME = """
def solve(jobs):
    clock, starts = 0, []
    for job in jobs:
        starts.append([])
        for machine, duration in job:
            starts[-1].append(clock)
            clock += duration
    return starts
"""
TOUR_BY_POSITION = """
from queenslab import Model, all_different, element

def build(distances):
    n = len(distances)
    flat = [d for row in distances for d in row]
    model = Model()
    city = model.array("city", n, range(n))
    model.require("each once", all_different(city))
    model.minimize(sum(element(flat, n * city[k - 1] + city[k]) for k in range(n)))
    return model
"""


def returning(value, parameters="*inputs"):
    return f"def solve({parameters}):\n    return {value}\n"


def printing(text):
    return f"import sys\nsys.stdin.read()\nprint({text!r})\n"
