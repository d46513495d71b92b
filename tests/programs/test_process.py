"""Whatever a student's file does, `grade` reports it and leaves nothing behind."""

import subprocess
import sys
import time

import pytest

from queenslab import grade
from tests.conftest import COMMAND, ENVIRONMENT, run_process
from tests.grading.test_grade import SOLVER, UNREAD, edited

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX process groups")

FAILING = {
    "crash": ("def solve(n):\n    return [0][n]", "student.py:2: IndexError", "off the board"),
    "syntax": ("def solve(n)\n    pass", "student.py:1: SyntaxError", ""),
    "input": ("def solve(n): input()", "EOFError", "waits for input()"),
    "input on import": ("def solve(n): pass\ninput(), input()", "while loading", "__main__"),
    "silent script": ("n = int(input())", "it printed nothing", ""),
    "exit": ("import sys\ndef solve(n): sys.exit(0)", "SystemExit", "calls exit()"),
    "hard exit": ("import os\ndef solve(n): os._exit(0)", "status 0", "os._exit()"),
    "interrupt": ("def solve(n): raise KeyboardInterrupt", "KeyboardInterrupt", ""),
    "recursion": ("def solve(n): return solve(n)", "RecursionError", "base case"),
    "endless": ("def solve(n):\n    while True: yield [0]", "over 50,002 boards", "never stops"),
    "no solver": ("def queens(n): pass", "no solve(n)", ""),
    "arguments": ("def solve(n, board): pass", "missing 1 required", ""),
    "no model": ("def build(n): pass", "build() returned nothing", ""),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FAILING)
def test_a_run_that_gives_no_answer_is_no_wrong_answer(write, name):
    source, problem, cause = FAILING[name]
    result = grade(write("student.py", source), n=[1, 4])
    assert (result.passed, result.n, result.missing) == (False, 1, 1)
    assert result.outcome == UNREAD
    assert problem in result.problem and cause in result.cause


@pytest.mark.slow
@pytest.mark.parametrize("loop", ["while True: print('x' * 9999)", "9 ** 9 ** 9 ** 9"])
def test_the_time_limit_ends_a_loop(write, loop):
    result = grade(write("student.py", f"def solve(n):\n    {loop}"), n=4, time_limit=0.5)
    assert not result.passed and result.problem == "it gave no answer in 0.5 s"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_memory_is_limited(write):
    result = grade(write("student.py", "def solve(n): return len(bytes(2**31))"), n=1)
    assert "MemoryError" in result.problem


@pytest.mark.slow
def test_printing_and_demo_code_do_no_harm(write, tmp_path):
    source = SOLVER + (
        "import os, sys\n"
        "print(solve(6), '♛' * 10**6); os.write(1, b'{}\\n'); os.write(2, b'oops')\n"
        "open('notes.txt', 'w').close(); sys.stdout.close()\n"
        "if __name__ == '__main__': input()\n"
    )
    write("student.py", source)
    outcome = run_process(*COMMAND, "grade", "student.py", "-n", 4, cwd=tmp_path)
    assert outcome == (0, "student.py passed: it agrees with queens at n=4.\n", "")
    assert [path.name for path in tmp_path.iterdir()] == ["student.py"]


@pytest.mark.slow
def test_files_beside_it_can_be_imported_and_hide_nothing(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    write("random.py", "raise SystemExit")
    write("models.py", SOLVER)
    write("json.py", "import random, json; json.dumps(random.random())\nfrom models import solve")
    assert grade("json.py", n=4).passed


@pytest.mark.slow
def test_a_solver_may_spawn_workers(write):
    source = edited(SOLVER, "def solve(n)", "def search(n)") + (
        "import multiprocessing\n"
        "def solve(n):\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        return pool.apply(search, [n])\n"
    )
    assert grade(write("student.py", source), n=4, time_limit=60).passed


def holding_a_lock(write, tmp_path, then):
    """A solver whose forked child holds a lock for as long as it lives, up to a minute."""
    source = f"""
        import fcntl, os, time
        def solve(n):
            lock = open({str(tmp_path / "lock")!r}, "w")
            fcntl.flock(lock, fcntl.LOCK_EX)
            if os.fork() == 0:
                open({str(tmp_path / "started")!r}, "w").close()
                time.sleep(60)
                open({str(tmp_path / "survived")!r}, "w").close()
                os._exit(0)
            {then}
    """
    return write("student.py", source)


def survived(tmp_path):
    import fcntl

    with (tmp_path / "lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
    return (tmp_path / "survived").exists()


@pytest.mark.slow
@posix
def test_its_process_group_is_ended_even_without_psutil(write, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psutil", None)
    assert grade(holding_a_lock(write, tmp_path, "return 1"), n=1).passed
    assert not survived(tmp_path)


def detaching(write, tmp_path, then, environment="None"):
    """The same, but the child is another program, in a session of its own."""
    child = "import sys, time; time.sleep(60); open(sys.argv[1], 'w')"
    source = f"""
        import fcntl, os, subprocess, sys, time
        def solve(n):
            lock = open({str(tmp_path / "lock")!r}, "w")
            fcntl.flock(lock, fcntl.LOCK_EX)
            command = [sys.executable, "-c", {child!r}, {str(tmp_path / "survived")!r}]
            subprocess.Popen(command, stdin=lock, env={environment}, start_new_session=True)
            open({str(tmp_path / "started")!r}, "w").close()
            {then}
    """
    return write("student.py", source)


@pytest.mark.slow
@posix
@pytest.mark.parametrize(
    ("then", "environment"), [("return 1", "None"), ("return 1", "{}"), ("os._exit(3)", "None")]
)
def test_a_child_that_leaves_the_session_is_ended(write, tmp_path, then, environment):
    pytest.importorskip("psutil")
    result = grade(detaching(write, tmp_path, then, environment), n=1)
    assert result.passed or "status 3" in result.problem
    assert not survived(tmp_path)


@pytest.mark.slow
@posix
@pytest.mark.parametrize("program", [holding_a_lock, detaching])
def test_nothing_outlives_a_killed_grader(write, tmp_path, program):
    pytest.importorskip("psutil")
    path = program(write, tmp_path, "time.sleep(60)")
    environment = ENVIRONMENT | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([*COMMAND, "grade", path, "-n", "1"], env=environment) as grader:
        while not (tmp_path / "started").exists() and grader.poll() is None:
            time.sleep(0.01)
        grader.kill()
    assert not survived(tmp_path)
