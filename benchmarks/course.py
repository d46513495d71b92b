"""Times `cp-sat` against CPMpy on the problems of a constraint-programming course."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from random import Random
from statistics import geometric_mean, median
from typing import Any, NamedTuple

from queenslab import Model, all_different, load, maximum, solve
from queenslab.solver_api import holds

from . import course_peers as peers
from . import instances
from .instances import Instance
from .timing import Row, require, timed

SEEDS = range(3)  # one search can be lucky, so each row adds up several instances
ROUNDS = 3
NEVER_SLOWER_THAN = 1 / 1.5


class Problem(NamedTuple):
    title: str
    instances: list[Instance]
    ours: Callable[..., Model]
    theirs: Callable[..., Any]


def rows() -> Iterator[Row]:
    """A row for each problem, and then their geometric mean."""
    races = [_race(problem) for problem in _problems()]
    yield from races
    ours = geometric_mean(row.our_seconds for row in races)
    theirs = geometric_mean(row.peer_seconds for row in races)
    yield Row("geometric mean", "CPMpy", ours, theirs, floor=1)


def _problems() -> Iterator[Problem]:
    def seeded(make: Callable[[Random], Instance]) -> list[Instance]:
        return [make(Random(seed)) for seed in SEEDS]

    def built_in(name: str) -> Callable[..., Model]:
        return partial(load, name)

    shops, with_or = seeded(instances.job_shop), partial(peers.job_shop, with_global=False)
    boards = [{"n": n, "colours": colours} for n, colours in [(8, 9), (9, 10), (15, 18)]]
    yield Problem("sudoku, 25 by 25", seeded(instances.sudoku), built_in("sudoku"), peers.sudoku)
    yield Problem("zebra, 10 houses", seeded(instances.zebra), _zebra, peers.zebra)
    yield Problem(
        "graph-colouring, 48 vertices",
        seeded(instances.graph),
        built_in("graph-colouring"),
        peers.graph_colouring,
    )
    yield Problem(
        "knapsack, 700 items", seeded(instances.knapsack), built_in("knapsack"), peers.knapsack
    )
    yield Problem("job-shop, 10 by 10", shops, built_in("job-shop"), peers.job_shop)
    yield Problem("the same, pair by pair", shops, _job_shop_with_or, with_or)
    yield Problem("tsp, 25 cities", seeded(instances.tsp), built_in("tsp"), peers.tsp)
    yield Problem(
        "nonogram, 30 by 30", seeded(instances.nonogram), built_in("nonogram"), peers.nonogram
    )
    yield Problem(
        "queen-colouring, n=8, 9 and 15", boards, built_in("queen-colouring"), peers.queen_colouring
    )


def _race(problem: Problem) -> Row:
    """The mean over the instances of each side's median time."""
    our_seconds = their_seconds = 0.0
    for instance in problem.instances:
        ours, theirs = zip(*(_round(problem, instance) for _ in range(ROUNDS)), strict=True)
        our_seconds += median(ours) / len(problem.instances)
        their_seconds += median(theirs) / len(problem.instances)
    return Row(problem.title, "CPMpy", our_seconds, their_seconds, NEVER_SLOWER_THAN)


def _round(problem: Problem, instance: Instance) -> tuple[float, float]:
    """Each side's time is to state the model and to search. Checking is outside both clocks."""
    model, stating = timed(lambda: problem.ours(**instance))
    result = solve(model, "cp-sat", threads=1)
    (their_model, variables), their_stating = timed(lambda: problem.theirs(**instance))
    found, searching = timed(lambda: their_model.solve("ortools", num_workers=1))

    best = their_model.objective_value() if their_model.has_objective() else None
    same = found and result.count == 1 and result.objective == best
    require(same and _accepts(model, variables), f"cp-sat and CPMpy differ on {problem.title}")
    return stating + result.seconds, their_stating + searching


def _accepts(model: Model, their_variables: Any) -> bool:
    """Does CPMpy's solution keep our model's rules?"""
    values = [int(value) for value in their_variables.value().flat]
    return all(holds(part)(values) for rule in model.rules for part in rule.constraints)


def _zebra(houses: int, traits: int, clues: list[Any]) -> Model:
    """models/zebra.py has one street of five houses. This is the same model for any street."""
    model = Model()
    x = model.array("x", (traits, houses), range(houses))
    model.require("all differ", map(all_different, x))
    model.require("clues", (peers.stated_clue(x, *clue) for clue in clues))
    return model


def _job_shop_with_or(jobs: list[list[tuple[int, int]]]) -> Model:
    durations = [[duration for _, duration in job] for job in jobs]
    model = Model()
    start = model.array("start", (len(jobs), len(jobs[0])), range(sum(map(sum, durations)) + 1))
    end = start + durations
    model.require("tasks in order", end[:, :-1] <= start[:, 1:])
    for machine in range(len(jobs[0])):
        its = [(j, t) for j, job in enumerate(jobs) for t, (m, _) in enumerate(job) if m == machine]
        apart = ((end[a] <= start[b]) | (end[b] <= start[a]) for a, b in combinations(its, 2))
        model.require(f"machine {machine}", apart)
    model.minimize(maximum(end[:, -1]))
    return model
