"""Makes a recording of a watched program, and says what is worth knowing about its run."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..catalog.loading import read_source
from ..checking.culprits import Culprits
from ..errors import InputError
from ..language.model import GIVEN, Model
from ..programs.program import Program
from ..results import Result, Status
from ..running.job import Job
from .assignment import Cause
from .faults import Fault, first_fault
from .recording import Event, Recording, Remark, Source
from .tracing.readings import Reading
from .tracing.rules import Rules
from .tracing.steps import ProgramStep
from .tracing.watching import Watched, watch
from .wrapping import wrapped_diagonals


def record_program(
    model: Model, program: Program, max_steps: int, job: Job, stated: Reading | None
) -> Recording:
    _refuse_unwatchable(program, model)
    rules = Rules(model)
    watched = watch(program, rules, max_steps, job.time_limit, stated)
    search, steps = watched.search, watched.steps
    fault = first_fault(search, steps, rules) if search and search.is_trusted else None
    if fault and fault.step not in steps:
        steps.insert(bisect_right(steps, fault.step.time, key=lambda step: step.time), fault.step)

    kinds = [step.kind for step in steps[:max_steps]]
    stops_at_first = job.limit == 1 and "solution" in kinds
    if stops_at_first:
        steps = steps[: kinds.index("solution") + 1]
        watched = replace(watched, status=Status.COMPLETE, reason="", steps=steps)
    elif len(steps) > max_steps:
        watched = replace(watched, status=Status.LIMIT, reason="", steps=steps[:max_steps])

    events: dict[Event, int] = {}
    numbers = [events.setdefault(_event(model, step), len(events)) for step in watched.steps]
    blamed, culprits = {event.rule for event in events}, Culprits(model)
    wraps = {
        rule.name: wrapped_diagonals(model.board, rule.name, culprits)
        for rule in model.rules
        if rule.name in blamed
    }
    # Python counts only these line ends, and `splitlines` would also part at a form feed.
    text = read_source(program.path, "program").replace("\r\n", "\n").replace("\r", "\n")
    source = Source(
        text.rstrip("\n").split("\n"),
        [step.line for step in watched.steps],
        str(search.tree.reading) if search else None,
        search.confirmed_by if search else "",
        watched.outcome.count,
        list(_remarks(program.name, model, watched, fault, stated)),
    )
    made = Counter(step.kind for step in watched.steps)
    count = made["solution"] if search else watched.outcome.count or 0
    nodes = made["start"] + made["place"] + made["call"]
    result = Result(model, program.name, watched.status, count, reason=watched.reason, nodes=nodes)
    return Recording(source, result, list(events), numbers, wraps, stops_at_first)


def _refuse_unwatchable(program: Program, model: Model) -> None:
    program.require_readable()
    if not program.is_python:
        raise InputError(f"{program} is not in Python, so it cannot be replayed; compare runs it")
    if not (model.has_board and model.board.one_per_row) or len(model.variables) > model.board.rows:
        raise InputError(
            f"a program is replayed on a board with one piece in each row, not {model}"
        )


def _event(model: Model, step: ProgramStep) -> Event:
    row, col = step.square or (None, None)
    causes = [Cause(r, (c,), placed=True) for r, c in step.causes]
    if step.rule == GIVEN:
        causes = [Cause(r, (c,)) for r, c in model.board.given if r == row][:1]
    return Event(step.kind, row, col, step.rule, tuple(causes), call=step.call)


def _remarks(
    name: str, model: Model, watched: Watched, fault: Fault | None, stated: Reading | None
) -> Iterator[Remark]:
    outcome, search = watched.outcome, watched.search
    shown = "so the replay shows its lines and its tree of calls."
    if search is None and stated:
        yield Remark(f"Read as “{stated}”, {name} has no board that backtracks, {shown}")
    elif search is None:
        yield Remark(f"No board was found in {name}, {shown} If it keeps one, --board says where.")
    elif stated and not search.is_trusted:
        yield Remark(f"The answer of {name} does not confirm “{stated}”.")
    if not (search or outcome.takes_size or outcome.boards):
        ended = "gives no board" if outcome.is_whole else "did not finish"
        yield Remark(f"{name} reads no size and {ended}, so it may not search {model}.")
    if fault and fault.step in watched.steps:
        yield Remark(f"{name} {fault.text}", watched.steps.index(fault.step))
    if watched.status is Status.ERROR:
        yield Remark(f"The run of {name} fails: {watched.reason}", len(watched.steps) - 1)
