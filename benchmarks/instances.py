"""Seeded instances of the course problems, each as the parameters of its model."""

import math
from itertools import combinations, groupby
from random import Random
from typing import Any

Instance = dict[str, Any]


def sudoku(random: Random, box: int = 5, share_given: float = 0.35) -> Instance:
    """A patterned grid with its bands, stacks, lines and digits shuffled, and cells left open."""

    def shuffled(n: int) -> list[int]:
        return random.sample(range(n), n)

    side = box * box
    rows, cols = ([box * b + i for b in shuffled(box) for i in shuffled(box)] for _ in range(2))
    digits = shuffled(side)
    grid = [[1 + digits[(box * (r % box) + r // box + c) % side] for c in cols] for r in rows]
    return {"clues": [[v if random.random() < share_given else None for v in row] for row in grid]}


def zebra(random: Random, houses: int = 10, traits: int = 10, density: float = 1) -> Instance:
    """Clues that are true of a random street: (relation, (trait, value), (trait, value))."""
    house = {
        (trait, value): place
        for trait in range(traits)
        for value, place in enumerate(random.sample(range(houses), houses))
    }
    relations = {0: "same", 1: "just right of", -1: "next to"}
    clues: list[tuple[str, tuple[int, int], tuple[int, int]]] = []
    while len(clues) < density * len(house):
        a, b = random.sample(list(house), 2)
        if relation := relations.get(house[a] - house[b]):
            clues.append((relation, a, b))
    return {"houses": houses, "traits": traits, "clues": clues}


def graph(random: Random, vertices: int = 48, density: float = 0.28) -> Instance:
    pairs = combinations(range(vertices), 2)
    return {"edges": [pair for pair in pairs if random.random() < density]}


def knapsack(random: Random, items: int = 700) -> Instance:
    """Heavier items tend to be worth more, which makes the choice harder."""
    weights = [random.randint(100, 1_000) for _ in range(items)]
    values = [weight + random.randint(-99, 99) for weight in weights]
    return {"values": values, "weights": weights, "capacity": sum(weights) // 2}


def job_shop(random: Random, jobs: int = 10, machines: int = 10) -> Instance:
    """Each job visits every machine once, in a random order, for 1 to 99 units of time."""
    orders = [random.sample(range(machines), machines) for _ in range(jobs)]
    return {"jobs": [[(machine, random.randint(1, 99)) for machine in order] for order in orders]}


def tsp(random: Random, cities: int = 25) -> Instance:
    points = [(random.randrange(1_000), random.randrange(1_000)) for _ in range(cities)]
    return {"distances": [[round(math.dist(a, b)) for b in points] for a in points]}


def nonogram(random: Random, side: int = 30, share_filled: float = 0.47) -> Instance:
    def runs(line: Any) -> list[int]:
        return [len(list(run)) for is_filled, run in groupby(line) if is_filled]

    picture = [[random.random() < share_filled for _ in range(side)] for _ in range(side)]
    return {
        "rows": list(map(runs, picture)),
        "columns": list(map(runs, zip(*picture, strict=True))),
    }
