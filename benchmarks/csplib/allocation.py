"""Sharing out space and work."""

import math
from itertools import combinations
from random import Random

from .adapter import Adapter


def perfect_square(m: Adapter, sizes: list[int]) -> None:
    """Tile a square with smaller squares of the given sizes, which are listed largest first."""
    side, squares = math.isqrt(sum(size * size for size in sizes)), len(sizes)
    x = m.integers("x", squares, 0, side - 1)
    y = m.integers("y", squares, 0, side - 1)
    right, top = x + sizes, y + sizes
    m.require("inside", [*(right <= side), *(top <= side)])
    for a, b in combinations(range(squares), 2):
        apart = (right[a] <= x[b]) | (right[b] <= x[a]) | (top[a] <= y[b]) | (top[b] <= y[a])
        m.require(f"apart {a}, {b}", [apart])
    m.require("no line overfull", (m.cumulative(axis, sizes, sizes, side) for axis in (x, y)))
    m.require("symmetry", [x[0] <= y[0], 2 * y[0] <= side - sizes[0]])


def bus_drivers(m: Adapter, pieces: int, shifts: int, seed: int) -> None:
    """Choose the fewest of the possible shifts that cover each piece of work exactly once."""
    random = Random(seed)
    work = random.sample(range(pieces), pieces)
    covers = [work[first : first + 3] for first in range(0, pieces, 3)]  # one way to do it
    covers += [random.sample(work, random.randint(2, 7)) for _ in range(shifts - len(covers))]
    random.shuffle(covers)
    chosen = m.booleans("chosen", shifts)
    offers = ([s for s in range(shifts) if piece in covers[s]] for piece in range(pieces))
    m.require("covered once", (chosen[its].sum() == 1 for its in offers))
    m.minimize(chosen.sum())


def tank_allocation(m: Adapter, tanks: int, cargoes: int, seed: int) -> None:
    """Load the cargoes into two rows of tanks, leaving the greatest volume of tanks empty.

    Some tanks do not suit some cargoes, and some cargoes may not lie next to each other.
    """
    random, empty = Random(seed), cargoes
    capacities = [random.randint(30, 120) for _ in range(tanks)]
    shares = [random.randint(10, 40) for _ in range(cargoes)]
    volumes = [7 * sum(capacities) * share // (10 * sum(shares)) for share in shares]
    unsuited = [(t, c) for t in range(tanks) for c in range(cargoes) if random.random() < 0.2]
    clashes = [pair for pair in combinations(range(cargoes), 2) if random.random() < 0.2]
    contents = range(cargoes + 1)
    safe = [[a, b] for a in contents for b in contents if (min(a, b), max(a, b)) not in clashes]
    abreast = [(t, t + 1) for t in range(0, tanks - 1, 2)]
    in_line = [(t, t + 2) for t in range(tanks - 2)]
    cargo = m.integers("cargo", tanks, 0, empty)
    m.require("volumes", (((cargo == c) * capacities).sum() >= v for c, v in enumerate(volumes)))
    m.require("suitable tanks", (cargo[t] != c for t, c in unsuited))
    m.require("neighbours", (m.table([cargo[a], cargo[b]], safe) for a, b in abreast + in_line))
    m.maximize(((cargo == empty) * capacities).sum())


def nursing_workload(m: Adapter, zones: int, nurses: int, patients: int, seed: int) -> None:
    """Give each nurse one to three patients of one zone, so that workloads are most even.

    The total workload is fixed, so the least sum of squares has the least standard deviation.
    """
    random = Random(seed)
    acuities = [random.randint(10, 50) for _ in range(patients)]
    nurse = m.integers("nurse", patients, 0, nurses - 1)
    zone = m.integers("zone", nurses, 0, zones - 1)
    workload = m.integers("workload", nurses, 0, 105)
    m.require("one zone", (m.element(zone, nurse[p]) == p % zones for p in range(patients)))
    for n in range(nurses):
        cared_for = nurse == n
        m.require(f"patients of {n}", [cared_for.sum() >= 1, cared_for.sum() <= 3])
        m.require(f"workload of {n}", [(cared_for * acuities).sum() == workload[n]])
    m.require("symmetry", workload[:-1] >= workload[1:])
    m.minimize((workload * workload).sum())
