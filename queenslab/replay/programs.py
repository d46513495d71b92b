"""Makes a recording of a watched program, and says what is worth knowing about its run."""

from dataclasses import replace

from ..checking.culprits import Culprits
from ..language.model import GIVEN, Model
from ..programs.program import Program
from ..results import Status
from ..running.job import Job
from .assignment import Cause
from .recording import Event, Recording, Remark, Source
from .tracing import Watched, watch
from .tracing.referee import ON_THE_BOARD
from .tracing.steps import ProgramStep
from .wrapping import wrapped_diagonals


def record_program(model: Model, program: Program, max_steps: int, job: Job) -> Recording:
    watched = watch(program, model, max_steps, job.time_limit)
    kinds = [step.kind for step in watched.steps]
    stops_at_first = job.limit == 1 and "solution" in kinds
    if stops_at_first:
        watched = _up_to(kinds.index("solution"), watched)
    events: dict[Event, int] = {}
    steps = [events.setdefault(_event(model, step), len(events)) for step in watched.steps]
    blamed = {event.rule for event in events}
    culprits = Culprits(model)
    wraps = {
        rule.name: wrapped_diagonals(model.board, rule.name, culprits)
        for rule in model.rules
        if rule.name in blamed
    }
    lines = [step.line for step in watched.steps]
    # Python counts only these line ends, and `splitlines` would also part at a form feed.
    text = watched.source.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n")
    source = Source(text, lines, watched.variable, watched.answer, _remarks(model, watched))
    return Recording(source, watched.result, list(events), steps, wraps, stops_at_first)


def _up_to(solution: int, watched: Watched) -> Watched:
    """The run as far as that step, which is its first solution."""
    steps = watched.steps[: solution + 1]
    nodes = sum(step.kind in ("start", "place") for step in steps)
    result = replace(watched.result, status=Status.COMPLETE, count=1, reason="", nodes=nodes)
    return replace(watched, result=result, steps=steps)


def _event(model: Model, step: ProgramStep) -> Event:
    row, col = step.square or (None, None)
    causes = [Cause(r, (c,), placed=True) for r, c in step.causes]
    if step.rule == GIVEN:
        causes = [Cause(r, (c,)) for r, c in model.board.given if r == row][:1]
    return Event(step.kind, row, col, step.rule, tuple(causes), call=step.call)


def _remarks(model: Model, watched: Watched) -> list[Remark]:
    name, result = watched.result.solver, watched.result
    remarks = []
    if watched.variable is None:
        text = f"No board was found in {name}, so the replay shows its lines and its tree of calls."
        remarks.append(Remark(text))
    elif oddity := _first_oddity(model, watched):
        remarks.append(oddity)
    if result.status is Status.ERROR:
        remarks.append(Remark(f"The run of {name} fails: {result.reason}", len(watched.steps) - 1))
    return remarks


def _first_oddity(model: Model, watched: Watched) -> Remark | None:
    """The first broken rule, or else the first thing that may cost the program a solution."""
    name, steps = watched.result.solver, list(enumerate(watched.steps))
    for at, step in steps:
        if step.kind == "place" and step.rule:
            text = f"{name} first breaks a rule at line {step.line}: {_breach(model, step)}."
            solutions = [each for _, each in steps if each.kind == "solution"]
            if solutions and not any(each.rule for each in solutions):
                text += " No solution that it reports here breaks one."
            return Remark(text, at)
    if (watched.answer or 0) > watched.result.count:
        return None  # it has found solutions that the steps do not show, so these may be some
    for at, step in steps:
        if step.kind == "missed":
            return Remark(f"{name} reaches a solution, and does not report it.", at)
    for at, step in steps:
        if step.kind == "reject" and step.square and not step.rule:
            square = model.board.name(step.square)
            return Remark(
                f"{name} rejects {square} at line {step.line}, which no rule forbids.", at
            )
    return None


def _breach(model: Model, step: ProgramStep) -> str:
    assert step.square is not None
    if step.rule == ON_THE_BOARD:
        return "it places a piece off the board"
    squares = [model.board.name(square) for square in (*step.causes, step.square)]
    return f"{' and '.join(squares)} break{'' if step.causes else 's'} “{step.rule}”"
