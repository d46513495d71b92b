"""A program is marked on any model's task, by one contract."""

import json
import pickle
import random
import shutil
import sys
from itertools import permutations, product

import pytest

from queenslab import InputError, Model, grade, load
from queenslab.catalog.plugins import MODELS
from tests.conftest import examples, run_process
from tests.grading.students import (
    COLOURING,
    EVERY_SUDOKU,
    KNAPSACK,
    ONE_TASK_AT_A_TIME,
    SUDOKU,
    SUDOKU_HELPERS,
    SUDOKU_SCRIPT,
    TOUR,
    printing,
    returning,
)
from tests.grading.test_grade import UNREAD, edited

pytestmark = [pytest.mark.usefixtures("in_process"), pytest.mark.slow]

CLUES = "1000/0020/0300/0004"
SOLVED = [[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]]
ROWS = "\n".join(" ".join(map(str, row)) for row in SOLVED)
IN_PLACE = edited(SUDOKU, "return clues if fill(clues) else None", "return fill(clues)")
TIMETABLE = """
from queenslab import Model, all_different, maximum

def build(exams=3, clashes=((0, 1), (1, 2))):
    model = Model()
    slot = model.array("slot", exams, range(3))
    last = model.variable("last", range(3))
    model.require("no clash", (slot[a] != slot[b] for a, b in clashes))
    model.require("the last slot", last >= maximum(slot))
    model.minimize(last)
    return model
"""
BY_SLOTS = edited(TIMETABLE, "    return", "    model.task(answer=slot)\n    return")


@pytest.fixture
def marked(write):
    return lambda source, against, **options: grade(
        write("student.py", source), against=against, **options
    )


@pytest.mark.parametrize(
    ("source", "outcome", "words"),
    [
        (SUDOKU, "passed", ""),
        (IN_PLACE, "passed", ""),
        (edited(IN_PLACE, "return fill(clues)", "fill(clues)"), "passed", ""),
        (edited(SUDOKU, "solve(clues):", "solve(g, depth=0):\n    clues = g"), "passed", ""),
        (edited(SUDOKU, "def solve", "def solve_sudoku"), "passed", ""),
        (SUDOKU + "print(solve([[0]]))", "passed", ""),
        (SUDOKU_HELPERS, "passed", ""),
        (EVERY_SUDOKU, "passed", ""),
        (SUDOKU_SCRIPT, "passed", ""),
        (SUDOKU_SCRIPT + "def solve(r, c): pass", "passed", ""),
        ("import numpy\n" + returning(f"numpy.array({SOLVED})"), "passed", ""),
        (returning({"x": SOLVED}), "passed", ""),
        (returning(["1243", "3421", "4312", "2134"]), "passed", ""),
        (returning([["1243", "3421", "4312", "2134"]]), "passed", ""),
        (returning("'No solution'"), "failed", "It misses"),
        (returning(1), UNREAD, "not the answer itself"),
        (printing(f"Solution: {SOLVED}\nTime: 12 ms"), "passed", ""),
        (edited(SUDOKU_SCRIPT, "(*row)", "(*row[::-1])"), "failed", "rule 'clues'"),
        (printing(f"Solution:\n{ROWS}\nTook 0.25 s"), "passed", ""),
        (printing(str(SOLVED)), "passed", ""),
        (f"def solve(clues):\n    print({ROWS!r})", "passed", ""),
        (returning([[1, 2, 3, 4], [4, 1, 2, 3], [2, 3, 4, 1], [3, 4, 1, 4]]), "failed", "'rows'"),
        (returning([row[::-1] for row in SOLVED]), "failed", "rule 'clues' is broken"),
        (returning("clues", "clues"), "failed", "x[0, 1] cannot be 0"),
        (returning(None), "failed", "It misses this solution"),
        (returning([SOLVED, SOLVED]), "failed", "more than once"),
        (returning(2), "failed", "It counted 2"),
        (edited(EVERY_SUDOKU, "[row[:] for row in clues]", "clues"), "failed", "cannot be 0"),
        (printing("no solution"), "failed", "It misses"),
        (returning(SOLVED[:3]), UNREAD, "has 3 items, and needs 4"),
        (returning([*SOLVED[:3], [2, 1, 3, None]]), UNREAD, "[3][3] is None"),
        (returning([*SOLVED[:3], [2, 1, 3, 4.5]]), UNREAD, "not a whole number"),
        (returning("object()"), UNREAD, "is made of lists"),
        (returning(True), UNREAD, "it returned True, and no answer"),
        (returning("1 / 0"), UNREAD, "ZeroDivisionError"),
        (returning(None, "grid, row, col"), UNREAD, "needs row and col, and is given clues"),
        ("def show(grid):\n    print(grid)", UNREAD, "printed"),
        ("def is_full(grid):\n    return False", UNREAD, "no solve(), and is_full()"),
        ("def solve(:", UNREAD, "SyntaxError"),
        ("x = 1", UNREAD, "it defines no solve(clues)"),
        (printing(""), UNREAD, "it printed nothing"),
        (printing("Done"), UNREAD, "there is no answer in that"),
        (printing(ROWS[:-2]), UNREAD, "it printed"),
        (printing(ROWS.replace("4", "0") + "\n\n" + ROWS), UNREAD, "print only the answer"),
    ],
)
def test_a_class_of_sudoku_programs(marked, source, outcome, words):
    result = marked(source, "sudoku", clues=CLUES)
    assert (result.outcome, words in str(result)) == (outcome, True), result


@pytest.mark.parametrize("source", [SUDOKU, IN_PLACE, SUDOKU_SCRIPT, EVERY_SUDOKU])
@pytest.mark.parametrize("clues", ["1200/0030/0004/0300", SOLVED])
def test_a_puzzle_may_have_no_solution_or_nothing_left_to_do(marked, source, clues):
    assert marked(source, "sudoku", clues=clues).passed


def test_none_means_no_solution_though_the_input_was_changed(marked):
    source = "def solve(clues):\n    clues[0][3] = 4"
    assert marked(source, "sudoku", clues="1230/3000/0400/0000").passed
    assert marked(source, "sudoku", clues=CLUES).missing == 1


def test_a_count_of_several_and_a_printed_list_are_read(marked):
    assert marked(returning(18), "map-colouring").counts_only
    ring = [[0, 1, 9, 1], [1, 0, 1, 9], [9, 1, 0, 1], [1, 9, 1, 0]]
    assert marked(printing("[[0, 1, 2, 3], [0, 3, 2, 1]]"), "tsp", distances=ring).passed


def test_a_given_colour_is_its_own_label(marked):
    triangle = {"edges": [[0, 1], [1, 2], [0, 2]], "given": "colour[0]=1", "first": True}
    assert marked(returning([1, 0, 2], ""), "graph-colouring", **triangle).passed
    assert not marked(returning([0, 1, 2], ""), "graph-colouring", **triangle).passed


def test_a_script_is_told_what_varies_beside_its_file(marked, write):
    echo = "import sys\nraise ValueError(repr(sys.stdin.read()))"
    items, grid = write("items.txt", "2 5\n4 3\n6 4\n"), write("grid.txt", "0000\n" * 4)
    (each,) = marked(echo, "knapsack", file=items, vary={"capacity": [7]}).grades
    assert r"'4 6\n3 4\n7\n'" in each.problem
    fixed = marked(printing("0 1"), "knapsack", file=items, capacity=7)
    assert "must have capacity built in" in fixed.cause
    assert marked(SUDOKU_SCRIPT, "sudoku", file=grid, given="x[0, 0]=4", first=True).passed


def test_several_solutions_are_all_wanted_unless_first(marked):
    assert marked(EVERY_SUDOKU, "sudoku", n=4).passed
    one = marked(SUDOKU, "sudoku", n=4)
    assert (one.outcome, one.missing, one.option) == ("failed", 287, "--first")
    assert marked(SUDOKU, "sudoku", n=4, first=True).passed
    assert not marked(returning([[1] * 4] * 4), "sudoku", n=4).option


@pytest.mark.parametrize(
    ("against", "source", "outcome", "words"),
    [
        ("graph-colouring", COLOURING, "passed", "objective is 4"),
        ("graph-colouring", returning([30, 0, 7, 0, 7, -2, -2]), "passed", ""),
        ("graph-colouring", returning(dict(enumerate("abcbcdd"))), "passed", ""),
        ("graph-colouring", printing("red tan blue tan blue green green"), "passed", ""),
        ("graph-colouring", returning([*range(7)]), "failed", "7 is not the best"),
        ("graph-colouring", returning([0, 1, 2, 1, 2, 1, 3]), "failed", "'neighbours differ'"),
        ("graph-colouring", returning([0, 1, 2, 1, 2, 3, None]), UNREAD, "None"),
        ("graph-colouring", returning([0, 1, 2, 1, 2, 1.0, 0]), "failed", "'neighbours differ'"),
        ("tsp", printing("0 2 1 5 3 4 (no better solution)"), UNREAD, "may or may not"),
        ("tsp", TOUR, "passed", "objective is 76"),
        ("tsp", printing("Tour: 0 -> 1 -> 2 -> 5 -> 3 -> 4\nLength: 81"), "failed", "81"),
        ("tsp", printing("0 2 1 5 3 4"), "passed", ""),
        ("tsp", printing("next = 2 5 1 4 0 3"), "passed", ""),
        ("tsp", printing("2 5 1 4 0 3"), UNREAD, "it must print its name"),
        ("tsp", "def solve(d):\n    d[0][:] = 0, 2, 1, 5, 3, 4", "failed", "It gives no solution"),
        ("knapsack", printing("Taken: 1 0 0 0 1 1 1 0\nValue: 42"), "failed", "42 is not the best"),
        ("graph-colouring", returning({"colour": [0, 1, 2, 1, 2, 3, 3]}), "passed", ""),
        ("graph-colouring", printing("colour = 0 1 2 1 2 3 3"), "passed", ""),
        ("graph-colouring", printing("I have not had any time yet"), UNREAD, "no answer in that"),
        ("map-colouring", printing("0 1 2 0 1 0 0"), UNREAD, "as in `WA = VALUE`"),
        ("tsp", returning([0, 1, 2, 3, 4, 4]), "failed", "city 4 is visited more than once"),
        ("tsp", returning([1, 2, 3, 4, 5, 6]), "failed", "there is no city 6"),
        ("tsp", returning([0, 2, 1, 5, 3, 4, 0]), UNREAD, "has 7 items, and needs 6"),
        ("tsp", returning(([0, 2, 1, 5, 3, 4], 76)), UNREAD, "student.py:solve.0"),
        ("tsp", returning([[0, 2, 1, 5, 3, 4], [0] * 6]), "failed", "more than once"),
        ("tsp", returning(76), UNREAD, "must be a list of 6"),
        ("tsp", returning((76, [0, 2, 1, 5, 3, 4])), UNREAD, "student.py:solve.1"),
        ("tsp", printing("76 0\n0 2 1 5 3 4"), UNREAD, "8 values, and an answer has 6"),
        ("knapsack", KNAPSACK, "passed", ""),
        ("knapsack", returning([1] * 8, ""), "failed", "rule 'capacity' is broken"),
        ("knapsack", returning([0] * 8, "**inputs"), "failed", "0 is not the best"),
        ("knapsack", returning([0] * 7 + [2], ""), "failed", "take[7] cannot be 2"),
        ("job-shop", returning([[0, 2, 3], [0, 2, 3], [0, 2]]), "passed", ""),
        ("job-shop", printing("Job 0: 0 2 3\nJob 1: 0 2 3\nJob 2: 0 2"), "passed", ""),
        ("job-shop", returning([[0, 2, 3], [0, 2, 3], [0, 1]]), "failed", "rule 'machine 0'"),
        ("job-shop", returning([[-1, 2, 3], [0, 2, 3], [0, 2]]), "failed", "cannot be -1"),
        ("job-shop", ONE_TASK_AT_A_TIME, "failed", "12 is not the best"),
        (
            "send-more-money",
            returning(dict(zip("SENDMORY", "95671082", strict=True))),
            "passed",
            "",
        ),
        ("send-more-money", printing("S = 9\nE = 5"), UNREAD, "D = VALUE"),
        ("send-more-money", returning([9, 5, 6, 7, 1, 0, 8, 2]), "passed", ""),
        ("send-more-money", printing("S=9\nE=5\nN=6\nD=7\nM=1\nO=0\nR=8\nY=2"), "passed", ""),
        ("send-more-money", returning([9, 5, 6, 7, 1, 0, 8, 3]), "failed", "rule 'units'"),
        ("map-colouring", returning([0, 1, 2, 0, 1, 0, 0]), UNREAD, "a dictionary of values"),
        ("nonogram", returning(["#.#.#", "#####", ".###.", ".###.", "#####"], ""), "passed", ""),
    ],
)
def test_one_answer_to_each_model(marked, against, source, outcome, words):
    result = marked(source, against, first=True)
    assert (result.outcome, words in str(result)) == (outcome, True), result


def test_labels_mean_the_same_in_all_of_a_programs_answers(marked):
    path = {"edges": [[0, 1], [1, 2]], "colours": 3}
    every = [c for c in product("abc", repeat=3) if c[0] != c[1] != c[2]]
    assert marked(returning(every, "colours"), "graph-colouring", **path).passed
    assert marked(returning(every[1:], ""), "graph-colouring", **path).missing == 1
    too_many = marked(returning([0, 1, 2], ""), "graph-colouring", **path | {"colours": 2})
    assert "3 different values, and only 2 are allowed" in too_many.cause


def test_verdicts_on_random_tours_agree_with_brute_force(marked):
    draw = random.Random(1)
    for _ in range(examples(40)):
        n = draw.randint(1, 5)
        d = [[draw.randint(0, 9) * (a != b) for b in range(n)] for a in range(n)]
        lengths = {t: sum(d[t[k - 1]][t[k]] for k in range(n)) for t in permutations(range(n))}
        tour, percent = draw.choice([*lengths]), draw.choice([0, 25, 100])
        result = marked(returning(tour), "tsp", distances=d, within=f"{percent}%")
        best = min(lengths.values())
        assert (result.objective, result.best) == (lengths[tour], best)
        assert result.passed == (100 * lengths[tour] <= (100 + percent) * best)


def test_given_values_reach_the_program(marked):
    assert marked(SUDOKU, "sudoku", n=4, given="x[0, 0]=4", first=True).passed
    answer = "dict(WA=w, NT=w - 1, SA=w - 2, QLD=w, NSW=w - 1, VIC=w, TAS=0)"
    told = f"def solve(given):\n    w = given['WA']\n    return {answer}"
    assert marked(told, "map-colouring", given="WA=2", first=True).passed
    deaf = marked(edited(told, "given['WA']", "2", "given", ""), "map-colouring", given="WA=0")
    assert deaf.cause.startswith("It ignores the given values")


def test_a_model_needs_only_the_variables_of_the_answer(marked, write):
    against = write("timetable.py", BY_SLOTS)
    assert marked(TIMETABLE.replace('"last"', '"end"'), against).passed
    with pytest.raises(InputError, match="two different values"):
        marked(TIMETABLE, against, given="last=0,last=1")


def test_a_lecturers_model_is_a_task_as_it_stands(marked, write):
    against = write("timetable.py", TIMETABLE)
    source = returning("{'slot': [k % 2 for k in range(exams)], 'last': 1}", "exams, clashes")
    assert marked(source, against, first=True).passed
    wrong = marked(source, against, first=True, clashes=[[0, 1], [0, 2]])
    assert "rule 'no clash' is broken" in str(wrong)


@pytest.mark.parametrize(
    ("slots", "words"),
    [([0, 1, 0], "passed"), ([0, 2, 0], "2 is not the best"), ([0, 0, 1], "rule 'no clash'")],
)
def test_an_answer_may_leave_variables_out(marked, write, slots, words):
    against = write("timetable.py", BY_SLOTS)
    assert words in str(marked(returning(slots, ""), against, first=True))
    assert words in str(marked(printing(str(slots)), against, first=True))


def test_a_board_with_layers(marked):
    assert marked(returning([[[1, 0], [0, 0]], [[0, 0], [0, 0]]]), "cube", n=2, first=True).passed
    assert marked(returning([[[1, 0], [0, 0]], [[0, 0], [0, 1]]]), "cube", n=2, first=True).wrong


def test_a_board_program_gets_inputs_by_name(marked):
    weights = [[1, 9, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]]
    source = returning("[[1, 3, 0, 2]] if weights[0][1] == 9 else []", "weights")
    assert marked(source, "weighted", n=4, weights=weights).passed


def test_a_script_reads_the_file_or_else_the_inputs(marked, write):
    echo = "import sys\nraise ValueError(repr(sys.stdin.read()))"
    items = write("items.txt", "2 5\n4 3\n6 4\n")
    assert r"'2 5\n4 3\n6 4\n'" in marked(echo, "knapsack", file=items).problem
    inputs = {"values": [4, 6], "weights": [3, 4], "capacity": 5}
    assert r"'4 6\n3 4\n5\n'" in marked(echo, "knapsack", **inputs).problem
    two = write("two.txt", f"{'0' * 16}\n{CLUES.replace('/', '')}\n")
    assert marked(SUDOKU_SCRIPT, "sudoku", file=two, pick=2).passed


@pytest.mark.parametrize("value", ["Fraction(1, 2)", "{(0, 1): 3}"])
def test_an_input_with_no_text_is_for_functions_only(marked, write, cli, value):
    source = edited(BY_SLOTS, "exams=3", f"exams=3, extra={value}")
    against = write("timetable.py", f"from fractions import Fraction\n{source}")
    assert marked(returning([0, 1, 0], "extra"), against, first=True).passed
    assert "extra cannot be written as text" in marked(printing("0 1 0"), against).problem
    start = cli("grade", "--starter", "--against", against)
    assert start.status == 0 and "script" not in start.out


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_script_in_c(write):
    source = """
        #include <stdio.h>
        int main(int argc, char **argv) {
            int n, capacity, value, weight;
            scanf("%d %d", &n, &capacity);
            while (argc == 1 && scanf("%d %d", &value, &weight) == 2) {
                printf("%d ", weight <= capacity);
                if (weight <= capacity) capacity -= weight;
            }
        }
    """
    files = [write("a.txt", "2 5\n6 4\n4 3\n"), write("b.txt", "2 5\n4 3\n6 4\n")]
    book = grade(write("greedy.c", source), against="knapsack", first=True, vary={"file": files})
    assert [each.outcome for each in book.grades] == ["passed", "failed"]


@pytest.mark.parametrize("against", MODELS.names())
def test_the_starter_runs_and_gives_no_answer(cli, tmp_path, against):
    file, size = tmp_path / "start.py", ["-n", 4] if against in ("peaceable", "domination") else []
    assert cli("grade", "--starter", "--against", against, "-o", file).status == 0
    exec(compile(file.read_text(encoding="utf-8"), file, "exec"), {"__name__": "__main__"})
    result = cli("grade", file, "--against", against, "--first", *size, "--format", "json")
    assert json.loads(result.out)["missing"] == 1


def test_the_starter_keeps_the_lecturers_words_as_comments(cli, write, tmp_path):
    words = 'model.task(None, slot, "a\\nraise SystemExit(3)\\rraise SystemExit(4)")'
    against = write("timetable.py", edited(TIMETABLE, "    return", f"    {words}\n    return"))
    cli("grade", "--starter", "--against", against, "-o", file := tmp_path / "start.py")
    assert "def solve(exams, clashes):" in file.read_text(encoding="utf-8")
    assert run_process(sys.executable, file).status == 0
    assert "--starter" in cli("grade").refusal()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (lambda x: {"answer": [x], "unbounded": True}, "holds every variable"),
        (lambda x: {"inputs": [1]}, "dictionary by name"),
        (lambda x: {"inputs": {"two words": 1}}, "dictionary by name"),
        (lambda x: {"answer": [x + 1]}, "lists of the model's variables"),
        (lambda x: {"answer": [x, x]}, "only once"),
        (lambda x: {"answer": [Model().variable("y", [0])]}, "model"),
        (lambda x: {"answer": [x], "read": 3}, "is a function"),
    ],
)
def test_a_task_that_cannot_be_right_is_refused(arguments, words):
    model = Model()
    model.variable("other", [0])
    with pytest.raises(InputError, match=words):
        model.task(**arguments(model.variable("x", range(3))))


def test_a_model_with_a_task_can_be_pickled():
    model = load("tsp")
    model.task(answer=model.variables, read=lambda tour: tour[::-1])
    assert pickle.loads(pickle.dumps(model))._contract.read([1, 2]) == [2, 1]
