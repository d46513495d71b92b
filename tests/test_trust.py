"""Outside `compare` too, a wrong solver, twin or stale file gives no quiet wrong answer."""

import os
import subprocess

import pytest

from queenslab import check, compare, count, explain, load, solve
from queenslab.solver_api import Solver, Status
from tests.conftest import COMMAND, ENVIRONMENT
from tests.solvers_under_test import queens

REPORTING = """
from queenslab.solver_api import Solver, Status

class Mine(Solver):
    def search(self):
        for values in {}:
            self.job.found(values)
        return Status.COMPLETE
"""


def with_twin(is_safe):
    model, q = queens(6)
    model.require("not on b6", q[0] != 1, is_safe=is_safe)
    return model


def test_count_checks_each_solution(cli, write):
    solver = write("mine.py", REPORTING.format([[1, 3, 0, 2], [0, 0, 0, 0]]))
    status, out, err = cli("count", "-n", 4, "--solver", solver)
    assert (status, out) == (1, "")
    assert err.startswith("error: mine failed: it reported a non-solution, where rule 'columns'")


@pytest.mark.parametrize("format", ["text", "json"])
def test_solve_catches_a_repeat(cli, write, format):
    solver = write("mine.py", REPORTING.format([[1, 3, 0, 2]] * 2))
    outcome = cli("solve", "-n", 4, "--all", "--solver", solver, "--format", format)
    assert outcome.status == 1 and "more than once" in outcome.err


def test_a_solution_may_be_reported_as_a_dictionary():
    class ByIndex(Solver):
        def search(self):
            self.job.found({3: 2, 0: 1, 1: 3, 2: 0})
            return Status.COMPLETE

    assert solve(load(n=4), ByIndex).solutions[0].columns == (1, 3, 0, 2)


def test_a_lax_twin_is_named():
    model = with_twin(lambda board, row, col: True)
    blame = "The is_safe of rule 'not on b6' accepts this board."
    result = count(model, "backtracker")
    assert result.status == "error" and result.reason.endswith(blame)
    assert blame in compare(model).render()


def test_a_strict_twin_is_named():
    report = compare(with_twin(lambda board, row, col: (row, col) not in [(0, 1), (0, 2)])).render()
    assert "The is_safe of rule 'not on b6' refuses c6, which" in report


def test_results_are_false_when_the_answer_is_no():
    assert solve("queens") and count("queens") and explain(load(n=4)) and compare(load(n=3))
    assert not (solve(load(n=3)) or count(load(n=3)) or explain(load(n=3)))
    assert not compare(with_twin(lambda board, row, col: True))
    assert not compare(load(n=4), "backtracker")
    assert solve(load(n=3)).render() == "queens n=3: no solution\n"


def test_values_by_name_can_be_checked(cli, write):
    colours = {"WA": 0, "NT": 1, "SA": 2, "QLD": 0, "NSW": 1, "VIC": 0, "TAS": 0}
    assert check("map-colouring", colours)
    assert not check("map-colouring", [colours, colours | {"NT": 0}])
    answer = write("answer.json", str(colours).replace("'", '"'))
    assert cli("check", "map-colouring", "--file", answer).status == 0


@pytest.mark.parametrize("helper", ["from helper import COL", "from .helper import COL"])
def test_each_load_reads_a_files_own_helper_afresh(tmp_path, helper):
    source = f"{helper}\nfrom queenslab import load\ndef build(): return load(given=[(0, COL)])"
    counts = []
    for folder, col in [("a", 0), ("b", 3), ("b", 1)]:
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "helper.py").write_text(f"COL = {col}")
        (tmp_path / folder / "mine.py").write_text(source)
        counts.append(count(tmp_path / folder / "mine.py").count)
    assert counts == [4, 18, 8]


@pytest.mark.skipif(os.name != "posix", reason="closed pipes differ")
@pytest.mark.parametrize("boards", [1, 2000])
def test_a_closed_pipe_does_not_hide_a_failure(write, boards):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "check", "--file", write("boards.txt", "[0, 1, 2, 3, 4]\n" * boards)]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=ENVIRONMENT)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_comparison_that_proved_nothing_leaves_the_file(cli, write):
    table = write("table.txt", "old")
    assert cli("compare", "-n", 20, "--time-limit", 0.05, "-o", table).status == 3
    assert table.read_text() == "old"


def test_falling_back_to_the_slowest_solver_is_announced(cli):
    outcome = cli("solve", "-n", 600, "--limit", 2, "--time-limit", 0.1)
    assert (
        "warning: cp-sat cannot run this" in outcome.err and "backtracker may take" in outcome.err
    )
