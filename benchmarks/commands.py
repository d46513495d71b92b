"""Times whole commands, from starting Python to its exit. It needs Linux or macOS."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from .timing import Row, medians

COMMANDS = [
    "compare",
    "solve -n 200",
    "solve domination -n 8",
    "solve -n 1000000",
    "solve -n 10000000",
    "count -n 17",
    "explain --given a8,c7,h3",
    "explain -n 64",
    "replay",
]

# A child's peak starts at its parent's size, so a small process stands between us and the command.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def start_up() -> Row:
    importing = "from ortools.sat.python import cp_model"
    times = medians(lambda _: (_python("compare.py")[0], _python("-c", importing)[0]))
    return Row("python compare.py", "importing CP-SAT", *times, floor=1 / 3)


def rows() -> Iterator[tuple[str, str, str]]:
    """Each command, its median seconds of three runs, and its peak resident megabytes."""
    for command in COMMANDS:
        runs = [_python("-m", "queenslab", *command.split()) for _ in range(3)]
        seconds, megabytes = map(median, zip(*runs, strict=True))
        yield f"queenslab {command}", f"{seconds:.1f}", f"{megabytes:,.0f}"


def _python(*arguments: str) -> tuple[float, float]:
    command = [sys.executable, "-c", _MEASURE, sys.executable, *arguments]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], check=True, capture_output=True)
    seconds, peak = map(float, done.stdout.split())
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6
