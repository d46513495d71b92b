"""Runs CP-SAT in a thread of its own, so that the time limit and Ctrl-C reach us."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from ortools.sat.python import cp_model

from queenslab.solver_api import Goal, Job

from .translation import Translation

_BACKLOG = 1_000  # solutions


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, translation: Translation) -> None:
        super().__init__()
        self._values = [variable.value for variable in translation.variables]
        self.solutions: queue.SimpleQueue[list[int] | None] = queue.SimpleQueue()
        self.unwanted = threading.Event()

    def on_solution_callback(self) -> None:
        self.solutions.put([self.value(value) for value in self._values])
        while self.solutions.qsize() > _BACKLOG and not self.unwanted.wait(0.001):
            pass  # or a slow reader would leave them all in memory


def drive(translation: Translation, job: Job) -> None:
    """Search to the end, handing each solution to the job."""
    solver, collector = _configured(translation, job), _Collector(translation)
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, translation.cp, collector)
        try:
            solving.add_done_callback(lambda _: collector.solutions.put(None))
            while True:
                job.tick()
                with suppress(queue.Empty):
                    if (values := collector.solutions.get(timeout=0.05)) is None:
                        break
                    job.found(values)
        finally:
            collector.unwanted.set()
            while not solving.done():  # a stop that comes before the solve begins is lost
                solver.stop_search()
                wait([solving], timeout=0.01)
            if not solving.exception():
                _record_counters(solver, job)
    if solving.result() not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise RuntimeError(f"CP-SAT ended with {solver.status_name()}: {solver.solution_info()}")


def _record_counters(solver: cp_model.CpSolver, job: Job) -> None:
    """Its branches are not nodes of a search tree: it restarts, and it learns."""
    for name, count in (("branches", solver.num_branches), ("conflicts", solver.num_conflicts)):
        job.counters[name] = job.counters.get(name, 0) + count


def _configured(translation: Translation, job: Job) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.catch_sigint_signal = False  # or it swallows Ctrl-C
    settings.random_seed = job.seed
    settings.num_workers = job.threads or 1  # with one, every run gives the same answer
    if job.goal is Goal.BEST:
        settings.linearization_level = 2  # an optimum is proved by the linear relaxation
    elif not translation.is_numeric:  # these analyses cost a puzzle more time than they save
        settings.linearization_level = 0
        settings.cp_model_presolve = False
        settings.cp_model_probing_level = 0
        settings.symmetry_level = 0
        settings.use_sat_inprocessing = False
        if translation.has_total:  # only the relaxation soon sees that 11 queens need 11 rows
            settings.linearization_level = 2 if job.goal is Goal.FIRST else 1
            settings.cut_level = 1 if job.goal is Goal.FIRST else 0  # cuts make each solution dear
    if job.goal in (Goal.ALL, Goal.COUNT):
        settings.enumerate_all_solutions = True
        settings.num_workers = 1  # more would lose or repeat solutions, and still say OPTIMAL
    if translation.fixed_search:
        settings.search_branching = cp_model.FIXED_SEARCH
        settings.use_phase_saving = False  # it would pull the search back to old solutions
    return solver
