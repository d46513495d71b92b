"""A user's copy of a built-in model or solver keeps working, though it imports our private files.

The copies in fixtures/ are as they were released. siblings-1.1.txt lists every private name that
any file of that release imports from outside its own folder.
"""

import hashlib
import importlib
import inspect
from pathlib import Path

import pytest

from queenslab import count, load, solve
from tests.conftest import ROOT
from tests.end_to_end.compatibility import broken
from tests.end_to_end.surface import signature
from tests.solvers_under_test import solution_set

FIXTURES = ROOT / "tests/fixtures"


def test_the_copies_are_not_edited():
    copies = sorted(FIXTURES.glob("copies-1.[01]/**/*.py"), key=Path.as_posix)
    content = b"".join(file.read_bytes() for file in [FIXTURES / "siblings-1.1.txt", *copies])
    assert hashlib.sha256(content).hexdigest()[:16] == "7a63083f59a5900e"


def test_every_sibling_that_a_copy_may_import_is_there():
    promised = set((FIXTURES / "siblings-1.1.txt").read_text(encoding="utf-8").splitlines())
    present = set()
    for path in (line.partition("(")[0] for line in promised):
        module, _, name = path.rpartition(".")
        thing = getattr(importlib.import_module(f"queenslab.{module}"), name)
        present.add(path + (signature(thing) if inspect.isfunction(thing) else ""))
    assert promised and broken(promised, present) == set()


@pytest.mark.parametrize(
    ("copy", "settings"),
    [
        ("1.0/regions", {}),
        ("1.1/regions", {}),
        ("1.1/sudoku", {}),
        ("1.1/sudoku", {"clues": "1... .... .... ...2"}),
        ("1.1/graph_colouring", {"edges": [[1, 2], [2, 3], [1, 3]]}),
        ("1.1/tsp", {}),
        ("1.1/pieces", {"n": 4}),
    ],
)
def test_a_copy_of_a_model(copy, settings):
    copied = load(FIXTURES / f"copies-{copy}.py", **settings)
    built_in = load(copy.partition("/")[2], **settings)
    assert solution_set(copied, "gac") == solution_set(built_in, "gac") != set()


def test_a_copy_of_a_model_reads_its_own_file(write):
    puzzle = write("puzzle.txt", "1 . . 4\n. . 1 .\n. 1 . .\n4 . . 1\n")
    (solution,) = solve(load(FIXTURES / "copies-1.1/sudoku.py", file=puzzle), "gac").solutions
    assert [solution.values[cell] for cell in (0, 3, 6, 9, 12, 15)] == [1, 4, 1, 1, 4, 1]


@pytest.mark.parametrize("copy", ["gac.py", "first_fail.py", "python_constraint"])
def test_a_copy_of_a_solver(copy):
    model = load("toroidal", n=7)
    assert solution_set(model, FIXTURES / "copies-1.1" / copy) == solution_set(model, "backtracker")


@pytest.mark.slow
def test_a_copy_of_a_solver_that_compiles_and_keeps_a_checkpoint(tmp_path):
    copy, checkpoint = FIXTURES / "copies-1.1/bitboard", tmp_path / "count.json"
    assert count(load(n=10), copy, checkpoint=checkpoint).count == 724
    assert checkpoint.exists()
