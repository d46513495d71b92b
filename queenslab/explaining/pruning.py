"""`prune`: what a solver's pruning leaves of each domain, before any search.

The solver reports its steps as it would for a replay, and is stopped at its first choice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..documents import to_json
from ..errors import InputError
from ..language.evaluation import holds
from ..language.expressions import Var
from ..language.grids import Grid, grids_of
from ..language.model import Model, with_rules
from ..language.variables import name_or_number
from ..results import Result, Status
from ..running.finding import built_in_solvers
from ..running.job import Job, Step, Stop
from ..running.loading import Unloaded
from ..running.runner import Run
from ..running.solver import Solver
from ..views import tables
from ..words import listed, plural, runs_of
from .clues import clues_of
from .drawing import draw_cells

FORMATS = (*tables.FORMATS, "json")
JSON_VERSION = 1
MAX_VALUES = 1_000_000
_HEADERS = ("variable", "before", "after", "pruned")

Domains = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Pruning:
    model: Model
    result: Result
    before: Domains  # a variable with a clue has just that value
    after: Domains
    failure: Step | None

    @property
    def emptied(self) -> list[str]:
        return [x.name for x in self.model.variables if not self.after[x.index]]

    @property
    def failed(self) -> bool:
        return bool(self.failure or self.emptied)

    def render(self, format: str) -> str:
        if format == "json":
            return self._as_json()
        if format != "text":
            return self._table(self.model.variables, format)
        grids = [grid for grid in grids_of(self.model) if _has_pencil_marks(self.model, grid)]
        parts = [part for grid in grids for part in self._pencil_marks(grid)]
        drawn = {x for grid in grids for x in grid.indices}
        if others := [x for x in self.model.variables if x.index not in drawn]:
            parts.append(self._table(others, format).rstrip())
        return "\n\n".join([*parts, self.outcome()]) + "\n"

    def _table(self, variables: Sequence[Var], format: str) -> str:
        rows = []
        for x in variables:
            before, after = self.before[x.index], self.after[x.index]
            lost = len(before) - len(after)
            rows.append([x.name, _as_set(x, before), _as_set(x, after), str(lost or "")])
        return tables.table(_HEADERS, rows, format, numeric=["pruned"])

    def _pencil_marks(self, grid: Grid) -> Iterator[str]:
        """Each cell lists its digits, as in a Sudoku."""
        digits = len(self.model.variables[grid.indices.start].domain)
        for title, domains in (("Before", self.before), ("After", self.after)):
            narrowed = [x for x in grid.indices if len(domains[x]) < digits]
            texts = {x: "".join(map(str, domains[x])) or "{}" for x in narrowed}
            key = " (a dot stands for all the values)" if len(narrowed) < len(grid.indices) else ""
            yield f"{title}{key}:\n\n{draw_cells(grid, texts, ())}"

    def outcome(self) -> str:
        lost = sum(map(len, self.before)) - sum(map(len, self.after))
        opening = f"{self.model}: {self.result.solver} prunes {plural(lost, 'value')}"
        if not self.failed:
            is_settled = all(len(domain) == 1 for domain in self.after)
            ending = "each variable has one left" if is_settled else "no domain is empty"
            return f"{opening}, and {ending}."
        cause = "it finds a dead end"
        if emptied := self.emptied:
            cause = f"nothing is left for {listed(emptied)}"
        elif self.failure and self.failure.rule:
            cause = f"rule {self.failure.rule!r} cannot hold"
        return f"{opening}, and stops there, as {cause}."

    def _as_json(self) -> str:
        def by_name(domains: Domains) -> dict[str, list[int | str]]:
            variables = self.model.variables
            return {x.name: [name_or_number(x, v) for v in domains[x.index]] for x in variables}

        document = {
            "version": JSON_VERSION,
            "model": self.model.name,
            "solver": self.result.solver,
            "before": by_name(self.before),
            "domains": by_name(self.after),
            "failed": self.failed,
        }
        return to_json(document) + "\n"


def prune(model: Model, name: str, solver: type[Solver], job: Job) -> Pruning:
    """The domains are final only if the result's status is complete."""
    if not (_reports_pruning(solver) or issubclass(solver, Unloaded)):
        able = ", ".join(name for name, other in built_in_solvers() if _reports_pruning(other))
        raise InputError(f"{name} reports no pruning; choose from {able}")
    if (size := sum(len(x.domain) for x in model.variables)) > MAX_VALUES:
        raise InputError(f"prune has a limit of {MAX_VALUES:,} values, and {model} has {size:,}")

    pruned: set[tuple[int | None, int | None]] = set()
    failure = None

    def hear(step: Step) -> None:
        nonlocal failure
        if step.kind == "prune":
            pruned.add((step.variable, step.value))
        elif step.kind != "start":
            failure = step if step.kind == "fail" else None
            raise Stop(Status.COMPLETE)

    # An objective bounds nothing until there is a solution, so it is left out.
    result = Run(with_rules(model, model.rules), name, solver, replace(job, trace=hear)).result()
    before = _within_clues(model)
    after = [[v for v in domain if (x, v) not in pruned] for x, domain in enumerate(before)]
    return Pruning(model, result, before, after, failure)


def _reports_pruning(solver: type[Solver]) -> bool:
    return any("prune" in str(line[-1]).split() for line in solver.pseudocode)


def _within_clues(model: Model) -> Domains:
    domains = [variable.domain for variable in model.variables]
    for clue in clues_of(model).values():
        (x,), is_met = clue.scope, holds(clue)
        domains[x] = [value for value in domains[x] if is_met({x: value})]
    return domains


def _has_pencil_marks(model: Model, grid: Grid) -> bool:
    if len(grid.shape) != 2 or not grid.indices:
        return False
    cell = model.variables[grid.indices.start]
    return not cell.names and cell.domain[0] >= 0 and cell.domain[-1] <= 9


def _as_set(variable: Var, values: Sequence[int]) -> str:
    """`{red, blue}`, or `{0, 1, 4..12}`."""
    if variable.names:
        return "{" + ", ".join(variable.names[value] for value in values) + "}"
    parts: list[str] = []
    for run in runs_of(values):
        parts += map(str, run) if len(run) <= 4 else [f"{run[0]}..{run[-1]}"]
    return "{" + ", ".join(parts) + "}"
