"""Ctrl-C may come at any moment of a split count, even just after a lock was taken."""

import itertools
import sys
import threading
import traceback

import pytest

from queenslab.solver_api import Goal, Job
from queenslab.solvers._counting import Problem, Work, share_out


def is_starting(frame):
    """Python's own `Thread.start` may answer Ctrl-C with a RuntimeError."""
    return any(f.f_code is threading.Thread.start.__code__ for f, _ in traceback.walk_stack(frame))


def count_until(moment):
    """Count six parts, with Ctrl-C after that many calls and returns. Say how it ended."""
    moments, may_finish = itertools.count(), threading.Event()

    def press_ctrl_c(frame, event, argument):
        if event in ("call", "c_return") and not is_starting(frame) and next(moments) == moment:
            may_finish.set()
            raise KeyboardInterrupt

    def solutions(batch, cancelled):
        may_finish.wait(0.002)  # so that workers are still busy when Ctrl-C comes
        return len(batch)

    sys.setprofile(press_ctrl_c)
    try:
        work = Work(Problem(1, {}, {}), 6, 1, solutions)
        return share_out(work, Job(Goal.COUNT, threads=2), lambda total: None)
    except KeyboardInterrupt:
        return "interrupted"
    finally:
        sys.setprofile(None)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_count_ends_wherever_ctrl_c_finds_it():
    endings = []
    for moment in itertools.count():
        thread = threading.Thread(target=lambda m=moment: endings.append(count_until(m)))
        thread.daemon = True
        thread.start()
        thread.join(10)
        assert not thread.is_alive(), f"it hangs on Ctrl-C at moment {moment}"
        if moment > 50 and endings[-5:] == [6] * 5:
            break
    assert endings.count("interrupted") > 50
