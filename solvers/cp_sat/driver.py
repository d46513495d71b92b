"""Runs CP-SAT in a thread of its own, so that the time limit and Ctrl-C reach us."""

import queue
import threading
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from queenslab.solver_api import Goal, Job, Unsupported

from .settings import attempts
from .translation import Translation

_BACKLOG = 1_000  # solutions


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, translation: Translation) -> None:
        super().__init__()
        self._readings = [variable.reading() for variable in translation.variables]
        self.solutions: queue.SimpleQueue[list[int] | None] = queue.SimpleQueue()
        self.unwanted = threading.Event()

    def on_solution_callback(self) -> None:
        read = self.value
        self.solutions.put([values[read(x)] if values else read(x) for x, values in self._readings])
        while self.solutions.qsize() > _BACKLOG and not self.unwanted.wait(0.001):
            pass  # or a slow reader would leave them all in memory


def solutions(
    translation: Translation, cp: cp_model.CpModel, goal: Goal, job: Job
) -> Generator[list[int], None, None]:
    """Search `cp` to the end, giving each solution as it comes. Closing this stops the search."""
    for solver in attempts(translation, goal, job):
        status = yield from _run(solver, cp, _Collector(translation), job)
        if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            return
        if status == cp_model.MODEL_INVALID:  # its first line says why, and the rest is the model
            reason = solver.solution_info().partition("\n")[0].rstrip(" {")
            raise Unsupported(f"CP-SAT rejects the model: {reason}")
    raise RuntimeError(f"CP-SAT ended with {status.name}: {solver.solution_info()}")


def _run(
    solver: cp_model.CpSolver, cp: cp_model.CpModel, collector: _Collector, job: Job
) -> Generator[list[int], None, cp_model.CpSolverStatus]:
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, cp, collector)
        try:
            solving.add_done_callback(lambda _: collector.solutions.put(None))
            while True:
                job.tick()
                try:
                    values = collector.solutions.get(timeout=0.05)
                except queue.Empty:
                    continue
                if values is None:
                    break
                yield values
        finally:
            collector.unwanted.set()
            while not solving.done():  # a stop that comes before the solve begins is lost
                solver.stop_search()
                wait([solving], timeout=0.01)
            if not solving.exception():
                _record_counters(solver, job)
    return solving.result()


def _record_counters(solver: cp_model.CpSolver, job: Job) -> None:
    """Its branches are not nodes of a search tree: it restarts, and it learns."""
    for name, count in (("branches", solver.num_branches), ("conflicts", solver.num_conflicts)):
        job.counters[name] = job.counters.get(name, 0) + count
