"""`replay`: record each search, and make the page."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape

from ..catalog.models import ModelName
from ..catalog.plugins import SOLVERS
from ..errors import InputError, whole_number
from ..programs.program import Program
from ..results import Result
from ..running.finding import SolverName, built_in_solvers, find_solver
from ..running.guards import loading_deadline
from ..running.imperative import ProgramSolver
from ..running.job import Job, goal_for, validated
from ..running.solver import Solver
from ..running.solving import built
from ..views.saving import save_file
from .page import page
from .programs import record_program
from .recording import Source, record
from .scene import refuse_undrawable
from .tracing.readings import parse_reading

DEFAULT_STEPS, MOST_STEPS = 100_000, 1_000_000
DEFAULT_SECONDS = 30


@dataclass(frozen=True, eq=False)
class Replay:
    """A self-contained page. A result's status is `limit` if its recording was cut."""

    html: str = field(repr=False)
    results: list[Result]
    remarks: list[str] = field(default_factory=list)  # on programs, such as a broken rule

    def save(self, path: str | os.PathLike[str]) -> None:
        save_file(path, self.html.encode())

    def _repr_html_(self) -> str:
        """In a frame of its own, so that neither a notebook nor another replay disturbs it."""
        return (
            '<iframe title="queenslab replay" sandbox="allow-scripts" '
            f'style="width: 100%; height: 660px; border: 0" srcdoc="{escape(self.html)}"></iframe>'
        )


def replay(
    model: ModelName = "queens",
    solvers: SolverName | Iterable[SolverName] | None = None,
    *,
    first: bool = False,
    max_steps: int = DEFAULT_STEPS,
    time_limit: float | None = DEFAULT_SECONDS,
    seed: int = 0,
    board: str | None = None,
) -> Replay:
    """Record each solver's search for every solution, or for the `first`, within both limits.

    The solvers are the backtracker and forward checking unless named; "all" is every built-in
    one that can be replayed. A path may name a Python program, which is watched as it runs.
    `board` says how such a program keeps its board, as in "queens[row] = col".
    """
    stated = None if board is None else parse_reading(board)
    max_steps = whole_number("the number of steps", max_steps, most=MOST_STEPS)
    limit = 1 if first else None
    job = validated(Job(goal_for(limit), seed, limit=limit, time_limit=time_limit))
    model = built(model, job.time_limit)
    refuse_undrawable(model)
    with loading_deadline(job.time_limit, "the solver was loaded"):
        replayed = [_replayed(name) for name in _names(solvers)]
    if stated and not any(isinstance(each, Program) for each in replayed):
        raise InputError("--board is for a program of your own: name one with --solver mine.py")
    recordings = [
        record_program(model, each, max_steps, job, stated)
        if isinstance(each, Program)
        else record(model, *each, max_steps, job)
        for each in replayed
    ]
    sources = [each.searcher for each in recordings if isinstance(each.searcher, Source)]
    remarks = [remark.text for source in sources for remark in source.remarks]
    return Replay(page(model, recordings), [each.result for each in recordings], remarks)


def _names(solvers: SolverName | Iterable[SolverName] | None) -> list[SolverName]:
    if isinstance(solvers, str) or not isinstance(solvers, Iterable):
        solvers = [] if solvers is None else [solvers]
    names: list[SolverName] = []
    for name in list(solvers) or SOLVERS.package.REPLAYED:
        names += _replayable() if name == "all" else [name]
    return list(dict.fromkeys(names))


def _replayed(given: SolverName) -> tuple[str, type[Solver]] | Program:
    name, solver = find_solver(given)
    if issubclass(solver, ProgramSolver):
        return solver.runner.program
    if not solver.pseudocode:
        raise InputError(
            f"{name} does not report its steps, so it cannot be replayed; "
            f"choose from {', '.join(_replayable())}"
        )
    if not all(isinstance(line, tuple | list) and len(line) == 2 for line in solver.pseudocode):
        raise InputError(f"the pseudocode of {name} must be pairs of a line and its step kinds")
    return name, solver


def _replayable() -> list[str]:
    names = [name for name, solver in built_in_solvers() if solver.pseudocode]
    return list(dict.fromkeys([*SOLVERS.package.REPLAYED, *names]))
