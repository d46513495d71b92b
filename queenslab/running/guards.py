"""What surrounds a running solver: room to recurse, and last-resort alarms."""

import math
import sys
import threading
import traceback
from collections.abc import Iterable
from contextlib import AbstractContextManager
from types import FrameType

from ..catalog.sharing import SharedLimit
from .interrupting import TICK, interrupting, is_stopping
from .job import Stop

_GRACE = 0.5  # seconds that code gets, past the time limit, to end by itself
_MAX_EXTRA_FRAMES = 50_000
_RECURSION_LIMIT = SharedLimit(sys.getrecursionlimit, sys.setrecursionlimit)
_EVALUATORS = ("queenslab.language.", "queenslab.checking.")  # what calls a model's functions


def room_to_recurse(variables: int) -> AbstractContextManager[None]:
    """Let a search go a few calls deep for each variable."""
    return _RECURSION_LIMIT.raised_by(min(4 * variables, _MAX_EXTRA_FRAMES))


def alarm(seconds: float | None) -> AbstractContextManager[None]:
    """Raise Overdue in a search that is past its time and never calls `job.tick`.

    An exception can be swallowed, so it keeps ringing, except while the solver is tidying up.
    """
    thread = threading.get_ident()

    def is_due(frame: FrameType) -> bool:
        return not is_stopping(thread) or _models_function(traceback.walk_stack(frame)) is not None

    return interrupting((seconds or math.inf) + _GRACE, is_due)


def leash(seconds: float | None) -> AbstractContextManager[None]:
    """Raise Overdue in a model's own functions, if they keep running after `seconds`.

    This is for the work before and after a search, where the rest must not be cut short:
    importing an engine, compiling, or checking a million rows.
    """
    overtime = 0.0

    def is_due(frame: FrameType) -> bool:
        nonlocal overtime
        if _models_function(traceback.walk_stack(frame)) is None:
            return False
        overtime += TICK
        return overtime > _GRACE

    return interrupting(seconds or math.inf, is_due)


def why_stopped(stop: Stop, seconds: float | None) -> str:
    """The reason for a timeout, with the model's function that was running, if one was."""
    reason = "stopped at the time limit" + (f" of {seconds:g} s" if seconds else "")
    if frame := _models_function(traceback.walk_tb(stop.__traceback__)):
        code = frame.f_code
        reason += f", inside {code.co_name} ({code.co_filename}:{code.co_firstlineno})"
    return reason


def _models_function(stack: Iterable[tuple[FrameType, int]]) -> FrameType | None:
    """A frame of the user's code that an evaluator called: a predicate or a twin, say."""
    for frame, _ in stack:
        package = _module(frame).partition(".")[0]
        is_users = package != "queenslab" and package not in sys.stdlib_module_names
        if is_users and frame.f_back and _module(frame.f_back).startswith(_EVALUATORS):
            return frame
    return None


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
