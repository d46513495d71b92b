"""A program for any model is a solver in `solve`, `count` and `compare`."""

import pytest

from queenslab import Status, compare, count, load, solve
from tests.grading.students import (
    EVERY_SUDOKU,
    NEAREST_NEIGHBOUR,
    SUDOKU,
    SUDOKU_SCRIPT,
    TOUR,
    printing,
    returning,
)
from tests.grading.test_grade import edited
from tests.grading.test_grade_tasks import BY_SLOTS, CLUES
from tests.programs.in_process import in_process  # noqa: F401

pytestmark = [pytest.mark.usefixtures("in_process"), pytest.mark.slow]


@pytest.mark.parametrize(
    "source", [SUDOKU, SUDOKU_SCRIPT, EVERY_SUDOKU, edited(SUDOKU, "def solve", "def sudoku")]
)
def test_yours_against_cp_sat_on_a_sudoku(cli, write, source):
    options = ["sudoku", "--set", f"clues={CLUES}", "--solver", write("mine.py", source)]
    race = cli("compare", *options, "--solver", "cp-sat")
    assert (race.status, race.err) == (0, "")
    assert "found the same 1 solution, each one checked" in race.out
    assert cli("count", *options).out == "1\n"


def test_one_answer_of_many_is_no_count(write):
    empty = load("sudoku", n=4)
    assert count(empty, write("all.py", EVERY_SUDOKU)).count == 288
    assert count(empty, write("one.py", SUDOKU)).status is Status.UNSUPPORTED
    chatty = write("chatty.py", printing("no solution with 2 colours\n0 1 2"))
    triangle = load("graph-colouring", edges=[[0, 1], [1, 2], [0, 2]], colours=3)
    assert count(triangle, chatty).status is Status.UNSUPPORTED
    with pytest.warns(UserWarning, match="one answer only"):
        assert compare(empty, [write("one.py", SUDOKU), "cp-sat"]).agree is False


@pytest.mark.parametrize(
    ("model", "source", "words"),
    [
        ("sudoku", edited(SUDOKU, " and v not in box", ""), "rule 'boxes' is broken"),
        ("sudoku", returning([1, 2]), "could not be run or read: it returned [1, 2]"),
        ("tsp", returning([0] * 6), "city 0 is visited more than once"),
        ("tsp", returning((9, [*range(6)])), "try --solver"),
        ("graph-colouring", returning([*range(7)], ""), "obeys the rules, with objective 7"),
    ],
)
def test_a_wrong_answer_is_an_error_with_its_cause(write, model, source, words):
    result = solve(model, write("mine.py", source))
    assert result.status is Status.ERROR and words in result.reason


def test_a_program_proves_no_optimum(cli, write):
    greedy, exact = write("greedy.py", NEAREST_NEIGHBOUR), write("exact.py", TOUR)
    result = solve("tsp", greedy)
    assert (result.objective, result.optimum_proved) == (result.solutions[0].objective, False)
    assert "is not proved best" in cli("solve", "tsp", "--solver", exact).err
    listed = write("listed.py", returning([[*range(6)]]))
    assert "not proved best" in cli("count", "tsp", "--solver", listed).err
    assert "not proved best" in cli("compare", "tsp", "--first", "--solver", exact).out
    assert compare("tsp", [exact, "cp-sat"], first=True).agree
    race = cli("compare", "tsp", "--first", "--solver", greedy, "--solver", "cp-sat")
    assert race.status == 1 and "cp-sat reached 76" in race.out


@pytest.mark.filterwarnings("ignore:.*is told the size")
def test_a_board_with_an_objective(write):
    file = write("mine.py", returning([[[1, 0, 0], [0, 0, 0], [0, 0, 1]]]))
    assert solve(load("domination", n=3), file).objective == 2
    both = write("both.py", returning([[1, 3, 0, 2], [2, 0, 3, 1]]))
    assert (
        "differ in their objective"
        in count(load("weighted", weights=[[0, 1, 0, 0]] + [[0] * 4] * 3), both).reason
    )


def test_variables_that_an_answer_leaves_out_are_found(write):
    model = load(write("timetable.py", BY_SLOTS))
    right = write("right.py", returning([[0, 1, 0], [1, 0, 1]], ""))
    assert compare(model, [right, "cp-sat"]).agree
    assert "rule 'no clash'" in solve(model, write("a.py", returning([0, 0, 1], ""))).reason
    assert "cannot be 5" in solve(model, write("b.py", returning([0, 5, 1], ""))).reason
