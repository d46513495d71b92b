"""Planning meetings and production, on instances drawn from a seed."""

from itertools import combinations, pairwise, product
from random import Random

from .adapter import Adapter


def meeting_scheduling(m: Adapter, meetings: int, agents: int, slots: int, seed: int) -> None:
    """Give each meeting a slot, so that each agent can travel between the four it attends."""
    random = Random(seed)
    diaries = [sorted(random.sample(range(meetings), 4)) for _ in range(agents)]
    share_an_agent = sorted({pair for diary in diaries for pair in combinations(diary, 2)})
    travel = {pair: random.randint(1, 3) for pair in share_an_agent}
    slot = m.integers("slot", meetings, 0, slots - 1)
    m.require("time to travel", (abs(slot[a] - slot[b]) > time for (a, b), time in travel.items()))


def stochastic_assignment(
    m: Adapter, jobs: int, steps: int, machines: int, scenarios: int, seed: int
) -> None:
    """Give tasks to machines before their durations are known, for the least mean makespan.

    Each scenario has its own durations and its own schedule. A job's tasks are done in order.
    """
    random, tasks = Random(seed), jobs * steps
    usual = [[random.randint(3, 12) for _ in range(machines)] for _ in range(tasks)]
    before = [pair for j in range(jobs) for pair in pairwise(range(j * steps, (j + 1) * steps))]
    machine = m.integers("machine", tasks, 0, machines - 1)
    makespans = []
    for s in range(scenarios):
        durations = [[time + random.randint(-2, 4) for time in its] for its in usual]
        start = m.integers(f"start{s}", tasks, 0, sum(map(max, durations)))
        end = [start[t] + m.element(durations[t], machine[t]) for t in range(tasks)]
        m.require(f"order in {s}", (end[a] <= start[b] for a, b in before))
        for k in range(machines):
            on_it = [its[k] for its in durations]
            m.require(f"machine {k} in {s}", [m.no_overlap(start, on_it, machine == k)])
        makespans.append(m.maximum(end))
    m.minimize(m.sum(makespans))


def lot_sizing(m: Adapter, orders: int, items: int, periods: int, seed: int) -> None:
    """Make the orders one at a time, none late, at the least cost of stock and changeovers."""
    random, stocking = Random(seed), 2
    item = [random.randrange(items) for _ in range(orders)]
    on_time = sorted(random.sample(range(periods), orders))  # one way to do it
    due = [min(period + random.randint(0, 4), periods - 1) for period in on_time]
    change = {(a, b): random.randint(10, 20) * (a != b) for a, b in product(range(items), repeat=2)}
    costs = [[*(change[a, b] for b in item), 0] for a in item]
    made = m.integers("made", orders + 1, 0, periods)  # the last one stands for the plan's end
    after = m.integers("after", orders + 1, 0, orders)
    m.require("one sequence", [m.circuit(after)])
    m.require("the end", [made[-1] == periods])
    m.require("one a period", [m.all_different(made)])
    m.require("in sequence", (made[o] < m.element(made, after[o]) for o in range(orders)))
    m.require("on time", made[:-1] <= due)
    by_due_date = sorted(range(orders), key=lambda o: due[o])
    alike = ((a, b) for a, b in combinations(by_due_date, 2) if item[a] == item[b])
    m.require("symmetry", (made[a] < made[b] for a, b in alike))
    in_stock = m.sum(due[o] - made[o] for o in range(orders))
    m.minimize(stocking * in_stock + m.sum(map(m.element, costs, after[:-1])))
