"""The harness must catch every way of being wrong."""

import csv
import io
import json
import re
import subprocess
import sys

import pytest

from queenslab import compare, load
from queenslab.solver_api import Solver, Status
from tests.conftest import ROOT, run_process
from tests.solvers_under_test import queens

SOLVER = """\
from itertools import permutations
from queenslab.solver_api import Solver, Status, Unsupported, holds

class Mine(Solver):
    def search(self):
        tests = [holds(c) for rule in self.model.rules for c in rule.constraints]
        every = permutations(range(len(self.model.variables)))
        found = [p for p in every if all(test(p) for test in tests)]
        {change}
        for values in found:
            self.job.found(values)
        return Status.COMPLETE
"""


@pytest.fixture
def against(cli, write):
    def run(change, *arguments):
        path = write("mine.py", SOLVER.format(change=change))
        return cli("compare", "-n", 6, "--solver", "backtracker", "--solver", path, *arguments)

    return run


def test_the_default_run_in_a_bare_checkout():
    code = "import runpy, sys, atexit\n"
    code += "atexit.register(lambda: print({'numba', 'dask', 'matplotlib'} & set(sys.modules)))\n"
    code += "runpy.run_path('compare.py', run_name='__main__')"
    status, out, err = run_process(sys.executable, "-c", code, cwd=ROOT, env=None)
    assert (status, err) == (0, "")
    *_, table, ending = out.split("\n\n")
    assert [row.split()[:3] for row in table.splitlines()[2:]] == [
        ["cp-sat", "declarative", "92"],
        ["python-constraint", "declarative", "92"],
        ["backtracker", "imperative", "92"],
    ]
    assert ending.splitlines() == [
        "All three solvers found the same 92 solutions, each one checked, "
        "matching the published count.",
        "set()",
    ]


def test_a_right_solver_of_the_users_agrees(against):
    status, out, _ = against("pass")
    assert status == 0
    assert "backtracker and mine found the same 4 solutions" in out


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("found.pop()", "mine is missing 1 solution; backtracker found this one:\n6  . . . . Q ."),
        ("found.append(found[0])", "mine reported 1 solution more than once"),
        ("found.append((0, 1, 2, 3, 4, 5))", "'falling diagonals' is broken: a6 and b5"),
        ("found[0] = found[1]", "more than once"),
        ("found[0] = (1, 1, 5, 0, 2, 4)", "'columns' is broken: b6 and b5"),
        ("found[0] = (1, 3, 5, 0, 2, 9)", "q[5] cannot be 9"),
        ("found[0] = (1, 3)", "2 values for 6 variables"),
        ("found[0] = 'abcdef'", "not all integers"),
        ("found[0] = [[0] * 6] * 6", "not all integers"),
    ],
)
@pytest.mark.parametrize("extra", [[], ["--unique"]])
def test_a_wrong_solver_is_caught(against, change, complaint, extra):
    status, out, _ = against(change, *extra)
    assert status == 1
    assert complaint in out
    assert "DISAGREEMENT" in out
    assert json.loads(against(change, "--format", "json", *extra).out)["agree"] is False


def test_equal_counts_of_different_valid_solutions_disagree():
    def dropping(index):
        class Dropper(Solver):
            def search(self):
                for values in [(1, 3, 0, 2), (2, 0, 3, 1)][index : index + 1]:
                    self.job.found(values)
                return Status.COMPLETE

        return Dropper

    comparison = compare(load(n=4), [dropping(0), dropping(1)])
    assert [run.count for run in comparison.runs] == [1, 1]
    assert comparison.agree is False
    assert len(comparison.faults) == 2


def test_a_wrong_optimum_is_caught():
    class Lazy(Solver):
        minimizes = True

        def search(self):
            self.job.found((2, 0, 3, 1))
            return Status.COMPLETE

    model, q = queens(4)
    model.minimize(q[0])
    assert compare(model, ["cp-sat", Lazy]).faults == [
        "Lazy gave 2 as the best objective, but cp-sat reached 1"
    ]


@pytest.mark.parametrize(
    ("change", "shown", "expected"),
    [
        ("return Status.TIMEOUT", "timeout", 3),
        ("1 / 0", "error", 1),
        ("return", "error", 1),
        ("raise SystemExit(0)", "error", 1),
        ("raise Unsupported('not today')", "unsupported", 0),
    ],
)
def test_an_unfinished_run_never_agrees(against, change, shown, expected):
    status, out, _ = against(change, "--format", "json")
    report = json.loads(out)
    assert status == expected
    assert report["agree"] is None
    assert [run["status"] for run in report["runs"]] == ["complete", shown]


def test_a_failure_shows_the_solvers_line(against):
    assert "mine.py:9: ZeroDivisionError" in against("1 / 0").out


def test_ctrl_c_prints_what_has_finished(against):
    status, out, err = against("raise KeyboardInterrupt")
    assert status == 130
    assert "backtracker found 4 solutions" in out
    assert "interrupted" in err


def test_a_slip_in_the_classic_model_shows_as_a_disagreement(cli, write):
    source = (ROOT / "models" / "queens.py").read_text()
    path = write("slip.py", re.sub(r".*falling diagonals.*\n", "", source))
    status, out, _ = cli("compare", path, "-n", 6)
    assert status == 1
    assert "backtracker is missing 79 solutions" in out


def test_a_wrong_twin_shows_as_a_disagreement():
    model, q = queens(6)
    model.require("not in b", q[0] != 1, is_safe=lambda board, row, col: True)
    comparison = compare(model)
    assert comparison.agree is False
    assert "rule 'not in b' is broken: b6" in comparison.render()


def test_the_published_count_is_compared_until_something_is_added():
    model, q = queens(6)
    model.cite("a misprint", count=5)
    assert compare(model).faults == ["the count is 4, but 5 is published (a misprint)"]
    model.require("anything", q[0] >= 0)
    comparison = compare(model)
    assert not comparison.faults
    assert "published" not in comparison.verdict


def test_first_solutions_need_only_be_valid(against):
    assert against("found.reverse()", "--first").status == 0
    assert against("found = []", "--first").status == 1
    assert against("found = [(0,) * 6]", "--first").status == 1


def test_repeat_gives_the_median(monkeypatch):
    now, durations = [0.0], iter([5.0, 1.0, 2.0])
    monkeypatch.setattr("queenslab.running.runner.perf_counter", lambda: now[0])

    class Slow(Solver):
        def prepare(self):
            now[0] += 100  # as an import would

        def search(self):
            now[0] += next(durations)
            return Status.COMPLETE

    assert compare(load(n=3), Slow, repeat=3, time_limit=None).runs[0].seconds == 2.0


def test_a_sweep_in_json_and_csv(cli):
    report = json.loads(cli("compare", "-n", "4-5,7", "--format", "json").out)
    assert report["agree"] is True
    assert [(run["n"], run["count"]) for run in report["runs"][::3]] == [(4, 2), (5, 10), (7, 40)]
    rows = list(csv.DictReader(io.StringIO(cli("compare", "--format", "csv").out)))
    assert [(row["count"], row["nodes"]) for row in rows] == [
        ("92", ""),
        ("92", ""),
        ("92", "2057"),
    ]


def test_all_runs_every_solver_that_can(cli):
    def solvers(*arguments):
        out = cli("compare", "--solver", "all", "--format", "json", *arguments).out
        return {run["solver"]: run for run in json.loads(out)["runs"]}

    listing, racing = solvers(), solvers("--first")
    assert listing.keys() - racing.keys() == {"bitboard"}
    assert racing.keys() - listing.keys() == {"min-conflicts"}
    assert listing["bitboard"]["counts_only"]
    assert {run["count"] for run in solvers("--unique").values()} == {12}


def test_a_wrong_count_from_a_counter_is_caught():
    class Guess(Solver):
        counts_only = True

        def search(self):
            self.job.counted(76)
            return Status.COMPLETE

    comparison = compare("queens", ["backtracker", Guess])
    assert comparison.agree is False
    assert "(count only) 76" in comparison.render()


def test_a_missing_engine_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "constraint", None)
    status, out, _ = cli("compare")
    assert status == 0
    assert "pip install python-constraint2" in out
    assert "cp-sat and backtracker found the same 92" in out


def test_when_no_solver_can_hold_the_size(cli):
    status, out, err = cli("compare", "-n", 100_000)
    assert status == 2
    assert out.count("the limit is") == 3
    assert err.count("\n") == 1


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml")])
def test_a_plot(cli, tmp_path, suffix, start):
    path = tmp_path / f"growth.{suffix}"
    arguments = ["-n", "4,5,20", "--solver", "backtracker", "--time-limit", 0.2, "--plot", path]
    assert cli("compare", *arguments).status == 3
    assert path.read_bytes().startswith(start)
    assert suffix == "png" or b"timed out" in path.read_bytes()


@pytest.mark.parametrize("program", ["plain_ortools", "plain_python_constraint"])
def test_the_plain_programs_find_the_same_sets(program):
    code = f"from {program} import queens; print([sorted(queens(n)) for n in range(1, 9)])"
    out = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "examples")
    runs = compare([load(n=n) for n in range(1, 9)], "backtracker").runs
    assert json.loads(out) == [sorted(map(list, run.solutions)) for run in runs]
