"""On Windows the minizinc program cannot pass a signal on. A program that does not stands in."""

import sys

import pytest

from queenslab.solvers.minizinc import process

# Each process starts the next. One that is left to run to its end leaves a file.
FAMILY = """
import pathlib, subprocess, sys, time

print(sys.argv[1], "more", flush=True)
if generations := int(sys.argv[1]):
    subprocess.Popen([sys.executable, __file__, str(generations - 1)])
time.sleep(20)
pathlib.Path(__file__).with_suffix(".late").touch()
"""


@pytest.fixture
def script(write, monkeypatch):
    monkeypatch.setattr(process, "_IS_WINDOWS", True)
    return write("family.py", FAMILY)


@pytest.mark.parametrize(("descendants", "has_psutil"), [(2, True), (0, False)])
def test_the_program_ends_with_all_that_it_started(descendants, has_psutil, script, monkeypatch):
    """They share one pipe, so `running` returns only when the last has ended, early or late."""
    if not has_psutil:
        monkeypatch.setitem(sys.modules, "psutil", None)
    with process.running([sys.executable, str(script), str(descendants)], "") as lines:
        assert [lines.get(timeout=60) for _ in range(descendants + 1)][-1] == "0 more"
    assert not script.with_suffix(".late").exists()
