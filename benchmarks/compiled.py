"""Times the two compiled solvers. It needs the `fast` extra, a C compiler, and Linux or macOS."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from queenslab import count, load, solve

COUNTED, SOLUTIONS = 16, 14_772_512
MILLION = 1_000_000
_HERE = Path(__file__).parent

# A child's peak starts at its parent's size, so a small process stands between us and the command.
_PEAK_OF_COMMAND = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def rows() -> Iterator[tuple[str, str, float, float, str]]:
    """Each job, its baseline's name, our seconds, the baseline's seconds, and the target."""
    with TemporaryDirectory() as folder:
        program = Path(folder, "textbook")
        _output("cc", "-O3", "-march=native", "-o", program, _HERE / "textbook.c")
        textbook = median(_textbook_seconds(program) for _ in range(3))
    one, two = _medians(lambda _: (_bitboard_seconds(1), _bitboard_seconds(2)))
    job = f"count, n={COUNTED}, bitboard"
    yield f"{job}, one thread", "textbook C with mirror", one, textbook, "8x"
    yield f"{job}, two threads", "one thread", two, one, "1.7x"

    finding, verifying = _medians(_million_seconds)
    job = f"first solution, n={MILLION:,}, min-conflicts"
    yield job, "NumPy verifying it", finding, verifying, "0.2x"


def million_megabytes() -> float:
    """The peak resident memory of `queenslab solve -n 1000000`."""
    command = [sys.executable, "-m", "queenslab", "solve", "-n", MILLION]
    peak = int(_output(sys.executable, "-c", _PEAK_OF_COMMAND, *command))
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def _medians(both: Callable[[int], tuple[float, float]]) -> tuple[float, float]:
    """The two sides take turns, so that a busy moment costs both alike."""
    first, second = zip(*map(both, range(7)), strict=True)
    return median(first), median(second)


def _textbook_seconds(program: Path) -> float:
    start = perf_counter()
    answer = _output(program, COUNTED)
    seconds = perf_counter() - start
    _require(int(answer) == SOLUTIONS, f"the C program counted {answer}")
    return seconds


def _bitboard_seconds(threads: int) -> float:
    result = count(load("queens", n=COUNTED), "bitboard", threads=threads)
    _require(result.count == SOLUTIONS, f"bitboard counted {result.count} {result.reason}")
    return result.seconds


def _million_seconds(seed: int) -> tuple[float, float]:
    result = solve(load("queens", n=MILLION), "min-conflicts", seed=seed)
    _require(result.count == 1, f"min-conflicts found nothing: {result.reason}")
    q, row = np.array(result.solutions[0].columns), np.arange(MILLION)
    times = []
    for _ in range(3):  # the best of these has its memory ready, and is the harder to match
        start = perf_counter()
        most = max(np.bincount(line).max() for line in (q, q + row, q - row + MILLION))
        times.append(perf_counter() - start)
    _require(most == 1, "min-conflicts put two queens on one line")
    return result.seconds, min(times)


def _output(*command: object) -> str:
    words = list(map(str, command))
    return subprocess.run(
        words, cwd=_HERE.parent, check=True, capture_output=True, text=True
    ).stdout


def _require(is_right: bool, problem: str) -> None:
    if not is_right:
        raise RuntimeError(problem)
