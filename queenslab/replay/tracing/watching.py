"""Runs a program under the tracer, and makes the steps of a replay from its trace."""

import ast
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...catalog.loading import parsed
from ...errors import InputError, unknown
from ...language.model import Model
from ...programs.output import Answer
from ...programs.program import Program
from ...programs.runner import Runner, Terms
from ...results import Status
from ...running.imperative import offer_for
from .calls import steps_of_calls
from .confirming import find_board
from .readings import Reading
from .rules import Rules
from .steps import ProgramStep, Steps
from .trace import Outcome, Trace, read_trace
from .tracer import Tracer
from .tree import Tree

# The trace has a few events for each step. Even for a short replay, it must show the board.
_EVENTS_PER_STEP, _FEWEST_EVENTS, _MOST_EVENTS = 4, 40_000, 1_500_000
_MOST_BOARDS = 100_000  # that are read; past that, their number must do
_WAYS_TO_READ_THE_SIZE = {"input", "stdin", "argv", "parse_args"}


class OtherSize(InputError):
    """The program searches one size, which is not the model's."""

    def __init__(self, program: Program, side: int) -> None:
        super().__init__(f"{program} searches only n={side}, so watch it with -n {side}")
        self.program, self.side = program, side


def watch(
    program: Program, rules: Rules, max_steps: int, time_limit: float | None, stated: Reading | None
) -> tuple[list[ProgramStep], Tree | None, Outcome]:
    """All its steps, which may be more than were asked for, and its tree if it has a board."""
    source = parsed(program.path, "program")
    events = min(max(_EVENTS_PER_STEP * max_steps, _FEWEST_EVENTS), _MOST_EVENTS)
    answer, trace = _traced(program, source, rules.model, events, time_limit)
    if stated and stated.name not in trace.collections():
        raise unknown("board variable", stated.name, sorted(trace.collections()))
    trace.outcome = outcome = _outcome(answer, source, trace)
    tree = find_board(trace, rules, stated)
    steps = list(Steps(tree, rules) if tree else steps_of_calls(trace))
    if tree and tree.why_short:
        later = f"; later it fails: {outcome.reason}" if outcome.status is Status.ERROR else ""
        outcome = replace(outcome, status=Status.LIMIT, reason=tree.why_short + later)
    elif not outcome.is_whole:
        steps.append(ProgramStep("stop", trace.last_line, time=trace.end))
    elif tree and len(tree.accepted()) == 1:
        # A program that stops at its first solution returns with it, which is no backtracking.
        last = max(index for index, step in enumerate(steps) if step.kind != "undo")
        steps = steps[: last + 1] if steps[last].kind == "solution" else steps
    return steps, tree, outcome


def _traced(
    program: Program, source: ast.Module, model: Model, events: int, time_limit: float | None
) -> tuple[Answer, Trace]:
    with (
        TemporaryDirectory(prefix="queenslab-", ignore_cleanup_errors=True) as folder,
        Runner(program) as runner,
    ):
        side = max(model.board.shape) + 2  # for counting from 1, and for one too many
        tracer = Tracer(str(program.path.absolute()), source, Path(folder), side, events)
        terms = Terms(time_limit=time_limit, observer=tracer)
        reply = runner.ask([model], terms)
        if reply.side:
            raise OtherSize(program, reply.side)
        answer = reply.answers[0]
        runs = len(list(tracer.folder.iterdir()))
        notes = tracer.folder / (answer.attempt.observed or str(runs - 1))  # the last, if killed
        trace = read_trace(notes.read_bytes() if runs and not answer.attempt.loading else b"")
        has_not_searched = not trace.moments or (answer.problem and not trace.recursive)
        offer = offer_for(runner, reply, model, terms) if has_not_searched else ""
    if offer or not trace.moments:
        problem = answer.problem or "none of its own lines was run"
        raise InputError(
            f"{program} cannot be replayed: {problem}{offer or program.propagation_offer}"
        )
    return answer, trace


def _status(answer: Answer, trace: Trace) -> tuple[Status, str]:
    attempt = answer.attempt
    if trace.is_stuck:
        return Status.LIMIT, f"it goes round and round at line {trace.last_line}, changing nothing"
    if trace.is_cut:
        return Status.LIMIT, f"it was at line {trace.last_line}; a larger --max-steps goes further"
    if attempt.error_kind == "timeout":
        return Status.TIMEOUT, attempt.error
    if attempt.error and answer.problem:
        return Status.ERROR, answer.problem
    return Status.COMPLETE, ""


def _outcome(answer: Answer, source: ast.Module, trace: Trace) -> Outcome:
    attempt = answer.attempt
    names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(source)}
    takes_size = "n" in attempt.told or not names.isdisjoint(_WAYS_TO_READ_THE_SIZE)
    outcome = Outcome(*_status(answer, trace), takes_size)
    if attempt.items is None and answer.count is None and not attempt.printed.strip():
        return replace(outcome, is_silent=outcome.is_whole)
    if attempt.stopped or answer.problem or answer.doubt:
        return outcome
    if answer.count is not None or len(answer.items) > _MOST_BOARDS:
        return replace(outcome, count=answer.count or len(answer.items))
    boards = [frozenset((s[0], s[1]) for s in b.pieces or b.squares) for b in answer.boards]
    are_drawn = all(board.form not in ("columns", "pairs") for board in answer.boards)
    return replace(outcome, count=len(boards), boards=boards, are_drawn=are_drawn)
