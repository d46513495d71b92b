"""Outside `compare` too, a wrong solver, twin or stale file gives no quiet wrong answer."""

import json
import os
import subprocess
import sys
from itertools import product

import pytest

from queenslab import Model, check, compare, count, explain, load, solve
from queenslab.checking.symmetry import images
from queenslab.documents import to_json
from queenslab.language.board import pieces_of, values_of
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


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="closed pipes differ")
@pytest.mark.parametrize("boards", [1, 2000])
def test_a_closed_pipe_does_not_hide_a_failure(write, boards):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "check", "--file", write("boards.txt", "[0, 1, 2, 3, 4]\n" * boards)]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=ENVIRONMENT)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.slow
@pytest.mark.usefixtures("no_pauses")
def test_a_comparison_that_proved_nothing_leaves_the_file(cli, write):
    table = write("table.txt", "old")
    assert cli("compare", "-n", 20, "--time-limit", 0.05, "-o", table).status == 3
    assert table.read_text() == "old"


@pytest.mark.slow
@pytest.mark.usefixtures("no_pauses")
def test_falling_back_to_the_slowest_solver_is_announced(cli):
    outcome = cli("solve", "-n", 600, "--limit", 2, "--time-limit", 0.1)
    assert (
        "warning: cp-sat cannot run this" in outcome.err and "backtracker may take" in outcome.err
    )


@pytest.mark.parametrize("solver", [[], ["--solver", "bitboard"], ["--solver", "min-conflicts"]])
def test_a_clash_of_givens_is_credited_to_no_solver(cli, solver):
    report = json.loads(cli("solve", "--given", "a1,h8", *solver, "--format", "json").out)
    assert (report["solver"], report["status"], report["count"]) == ("queenslab", "complete", 0)
    assert "a1 and h8" in report["reason"]


@pytest.mark.parametrize("shape", [(3, 3), (2, 3), (3, 2), (1, 1)])
@pytest.mark.parametrize("kind", ["one_per_row", "per_square"])
def test_images_are_the_board_turned_and_mirrored(kind, shape):
    model = Model()
    getattr(model, kind)(*shape)
    model.variable("extra", [7])
    board, (rows, cols) = model.board, shape
    moves = [lambda r, c: (rows - 1 - r, c), lambda r, c: (r, cols - 1 - c)]
    moves += [lambda r, c: (c, r)] * (rows == cols)
    for values in product(*(variable.domain for variable in model.variables)):
        orbit = {frozenset(pieces_of(board, values))}
        for move in moves * 3:
            orbit |= {frozenset(move(*square) for square in squares) for squares in orbit}
        expected = {values_of(board, dict.fromkeys(squares, "Q")) for squares in orbit} - {None}
        assert set(images(model, values)) == {(*image, 7) for image in expected}


ODD_PARAMETERS = """
from queenslab import load

def build(n=4, cap=float("inf"), costs={(0, 1): float("nan")}, more=[[-float("inf")], {3}]):
    model = load(n=n)
    model.require("under the cap", model.columns[0] < min(cap, 4))
    return model
"""


def strict_json(text):
    return json.loads(text, parse_constant=lambda word: pytest.fail(f"{word} is not JSON"))


@pytest.mark.parametrize("command", ["solve", "count", "compare", "explain"])
def test_any_parameter_gives_valid_json(cli, write, command):
    outcome = cli(command, write("mine.py", ODD_PARAMETERS), "--format", "json")
    assert outcome.status == 0 and strict_json(outcome.out)["version"] == 1


@pytest.mark.parametrize("setting", [[], ["--set", "cap=1e999"], ["--set", "more=[[1e999]]"]])
def test_check_reads_such_parameters_back(cli, write, tmp_path, setting):
    model, answer = write("mine.py", ODD_PARAMETERS), tmp_path / "answer.json"
    assert cli("solve", model, *setting, "-o", answer).status == 0
    assert strict_json(answer.read_text())["parameters"]["costs"] == {"(0, 1)": "NaN"}
    checked = cli("check", model, "--file", answer, "--format", "json")
    assert checked.status == 0 and strict_json(checked.out)


def test_json_of_what_json_cannot_hold():
    numpy = pytest.importorskip("numpy")
    loop = []
    loop.append(loop)
    odd = [numpy.array([1.0, numpy.inf]), {numpy.int64(3): numpy.int8(4), frozenset(): None}, loop]
    assert strict_json(to_json(odd)) == [[1, "Infinity"], {"3": 4, "frozenset()": None}, ["..."]]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise ImportError('DLL load failed')", "cannot be imported (ImportError: DLL load"),
        ("import a_dependency", "cannot be imported (ModuleNotFoundError: No module named 'a_dep"),
        ("raise OSError('wrong ELF class')", "cannot be imported (OSError: wrong ELF class"),
    ],
)
def test_an_engine_that_fails_to_import_gives_its_cause(
    cli, write, tmp_path, monkeypatch, source, cause
):
    write("constraint.py", source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "constraint", raising=False)
    assert cause in cli("count", "--solver", "python-constraint").refusal()


def test_a_count_that_repeats_a_solution_is_an_error():
    class Stutterer(Solver):
        def search(self):
            for values in [(1, 3, 0, 2), (2, 0, 3, 1), (1, 3, 0, 2)]:
                self.job.found(values)
            return Status.COMPLETE

    result = count(load("queens", n=4), Stutterer)
    assert result.status is Status.ERROR and "more than once" in result.reason
