"""Solving on several threads leaves the interpreter as it was."""

import gc
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from queenslab import InputWarning, count, load
from queenslab.errors import quietly, warn
from queenslab.solver_api import Solver, Status


def settings():
    return (
        *(gc.get_threshold(), sys.getrecursionlimit(), list(warnings.filters)),
        *(list(sys.path), sys.dont_write_bytecode),
    )


@pytest.mark.slow
def test_a_pool_leaves_every_setting_as_it_was(write):
    source = "import time\nfrom queenslab import load\ntime.sleep(0.002)\n"
    path = write("mine.py", source + "def build(n): time.sleep(0.002 * n); return load(n=n)")

    def run(n):
        return count(load(path, n=n), "backtracker", time_limit=60).count

    run(1)
    before = settings()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, [4, 5, 6] * 4)) == [2, 10, 4] * 4
    assert settings() == before


def test_one_threads_end_leaves_another_its_room_to_recurse():
    first_began, second_began, first_ended = (threading.Event() for _ in range(3))
    limits = []

    class First(Solver):
        def search(self):
            first_began.set()
            second_began.wait(60)
            return Status.TIMEOUT

    class Second(Solver):
        def search(self):
            second_began.set()
            first_ended.wait(60)
            limits.append(sys.getrecursionlimit())
            return Status.TIMEOUT

    usual = sys.getrecursionlimit()
    with ThreadPoolExecutor(2) as pool:
        pool.submit(count, load(n=4), First).add_done_callback(lambda _: first_ended.set())
        first_began.wait(60)
        pool.submit(count, load(n=500), Second)
    assert (limits, sys.getrecursionlimit()) == ([usual + 2000], usual)


def test_silence_on_one_thread_is_not_heard_on_another():
    with ThreadPoolExecutor(1) as pool, pytest.warns(InputWarning) as heard:
        pool.submit(int).result()  # a thread that starts later may inherit its parent's silence
        with quietly():
            warn("hushed")
            pool.submit(warn, "heard").result()
    assert [str(warning.message) for warning in heard] == ["heard"]
