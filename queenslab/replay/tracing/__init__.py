"""Watches a Python program, unchanged, and tells its run as the steps of a replay.

Start at `watch`, below, and then story.py.

In the program's process:  tracer.py     notes each call and line
                           variables.py  copies what may be a board
Then, from those notes:    trace.py      reads them back
                           readings.py   the ways in which a value may stand for a board
                           tree.py       the boards of one reading, as a search tree
                           finding.py    follows every reading of every variable
                           evidence.py   which of them is the board, if any is
                           tries.py      the squares that were tested
                           accepting.py  the boards that were taken for solutions
                           referee.py    the rules that they break
                           steps.py      all that as steps; calls.py, if there is no board
                           story.py      puts those together
"""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ...catalog.loading import read_source
from ...errors import InputError
from ...language.model import Model
from ...programs.output import Answer
from ...programs.program import Program
from ...programs.runner import Reply, Runner, Terms
from ...results import Result, Status
from .steps import ProgramStep
from .story import story_of
from .trace import Ending, Trace, read_trace
from .tracer import Tracer

# The trace has a few events for each step. Even for a short replay, it must show the board.
_EVENTS_PER_STEP, _FEWEST_EVENTS, _MOST_EVENTS = 4, 40_000, 1_500_000
_SECONDS_TO_TELL_ITS_SIZE = 2


class OtherSize(InputError):
    """The program searches one size, which is not the model's."""

    def __init__(self, program: Program, side: int) -> None:
        super().__init__(f"{program} searches only n={side}, so watch it with -n {side}")
        self.program, self.side = program, side


@dataclass(frozen=True)
class Watched:
    """`result` counts the solutions in the steps. `answer` is the number that the program gave."""

    result: Result
    source: str
    steps: list[ProgramStep]
    variable: str | None  # the one that holds the board, if one was found
    answer: int | None


def watch(program: Program, model: Model, max_steps: int, time_limit: float | None) -> Watched:
    _refuse_unwatchable(program, model)
    events = min(max(_EVENTS_PER_STEP * max_steps, _FEWEST_EVENTS), _MOST_EVENTS)
    answer, trace = _traced(program, model, events, time_limit)
    status, reason = _status(answer, trace)
    ending = Ending(status is Status.COMPLETE, status is Status.ERROR, _number_given(answer))
    story = story_of(trace, model, ending, max_steps + 1)
    steps = story.steps[:max_steps]
    if len(story.steps) > max_steps:
        status, reason = Status.LIMIT, ""
    elif story.why_short:
        later = f"; later it fails: {reason}" if status is Status.ERROR else ""
        status, reason = Status.LIMIT, story.why_short + later
    elif status is not Status.COMPLETE:
        steps.append(ProgramStep("stop", trace.last_line))
    kinds = Counter(step.kind for step in steps)
    count = kinds["solution"] if story.variable else ending.answer or 0
    nodes = kinds["start"] + kinds["place"] + kinds["call"]
    result = Result(model, program.name, status, count, reason=reason, nodes=nodes)
    source = read_source(program.path, "program")
    return Watched(result, source, steps, story.variable, ending.answer)


def _refuse_unwatchable(program: Program, model: Model) -> None:
    program.require_readable()
    if not program.is_python:
        raise InputError(f"{program} is not in Python, so it cannot be replayed; compare runs it")
    if not (model.has_board and model.board.one_per_row) or len(model.variables) > model.board.rows:
        raise InputError(
            f"a program is replayed on a board with one piece in each row, not {model}"
        )


def _traced(
    program: Program, model: Model, events: int, time_limit: float | None
) -> tuple[Answer, Trace]:
    with (
        TemporaryDirectory(prefix="queenslab-", ignore_cleanup_errors=True) as folder,
        Runner(program) as runner,
    ):
        side = max(model.board.shape) + 2  # for counting from 1, and for one too many
        tracer = Tracer(str(program.path.absolute()), Path(folder), side, events)
        reply = runner.ask([model], Terms(time_limit=time_limit, observer=tracer))
        if only_side := reply.side or _side_if_stopped(runner, reply, model):
            raise OtherSize(program, only_side)
        answer = reply.answers[0]
        runs = len(list(tracer.folder.iterdir()))
        notes = tracer.folder / (answer.attempt.observed or str(runs - 1))  # the last, if killed
        trace = read_trace(notes.read_bytes() if runs and not answer.attempt.loading else b"")
    if not trace.moments or (reply.offer and answer.problem and not trace.recursive):
        offer = f"; try --solver {reply.offer}" if reply.offer else ""
        problem = answer.problem or "none of its own lines was run"
        raise InputError(f"{program} cannot be replayed: {problem}{offer}")
    return answer, trace


def _side_if_stopped(runner: Runner, reply: Reply, model: Model) -> int | None:
    """A script shows its size by what it prints, and one that was cut has printed too little."""
    attempt = reply.answers[0].attempt
    if not (attempt.stopped and reply.entry) or "n" in attempt.told:
        return None
    return runner.ask_by(reply.entry, [model], Terms(time_limit=_SECONDS_TO_TELL_ITS_SIZE)).side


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


def _number_given(answer: Answer) -> int | None:
    if answer.problem or answer.attempt.stopped:
        return None
    if answer.count is not None:
        return answer.count
    is_silent = answer.attempt.items is None and not answer.attempt.printed.strip()
    return None if is_silent else len(answer.items)
