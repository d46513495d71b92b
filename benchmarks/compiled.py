"""Times the two solvers that are compiled for queens itself. It needs a C compiler called `cc`."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from queenslab import count, load, solve

from .timing import Row, medians, require, timed

COUNTED, SOLUTIONS = 16, 14_772_512
MILLION = 1_000_000


def rows() -> Iterator[Row]:
    task = f"queens n={COUNTED}, count, bitboard"
    with textbook() as program:
        times = medians(lambda _: (_bitboard_seconds(1), textbook_seconds(program)))
    yield Row(f"{task}, one thread", "textbook C with mirror", *times, floor=8)

    times = medians(lambda _: (_bitboard_seconds(2), _bitboard_seconds(1)))
    yield Row(f"{task}, two threads", "one thread", *times, floor=1.7)

    task = f"queens n={MILLION:,}, first, min-conflicts"
    yield Row(task, "NumPy verifying it", *medians(_million_seconds), floor=1 / 5)


@contextmanager
def textbook() -> Iterator[Path]:
    """The C program, built."""
    with TemporaryDirectory() as folder:
        source, program = Path(__file__).with_name("textbook.c"), Path(folder, "textbook")
        subprocess.run(["cc", "-O3", "-march=native", "-o", program, source], check=True)
        yield program


def textbook_seconds(program: Path) -> float:
    answer, seconds = timed(lambda: int(subprocess.check_output([program, str(COUNTED)])))
    require(answer == SOLUTIONS, f"the C program counted {answer}")
    return seconds


def _bitboard_seconds(threads: int) -> float:
    result = count(load("queens", n=COUNTED), "bitboard", threads=threads)
    require(result.count == SOLUTIONS, f"bitboard counted {result.count} {result.reason}")
    return result.seconds


def _million_seconds(seed: int) -> tuple[float, float]:
    result = solve(load("queens", n=MILLION), "min-conflicts", seed=seed)
    require(result.count == 1, f"min-conflicts found nothing: {result.reason}")
    q, row = np.array(result.solutions[0].columns), np.arange(MILLION)

    def most_on_a_line() -> int:
        return int(max(np.bincount(line).max() for line in (q, q + row, q - row + MILLION)))

    # The best of three has its memory ready, and is the harder to match.
    most, verifying = min(timed(most_on_a_line) for _ in range(3))
    require(most == 1, "min-conflicts put two queens on one line")
    return result.seconds, verifying
