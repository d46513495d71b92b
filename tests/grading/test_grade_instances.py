"""Several instances, each a test of its own, and marking by an objective."""

import csv
import json
from xml.etree import ElementTree

import pytest

from queenslab import InputError, InputWarning, grade
from tests.grading.students import (
    NEAREST_NEIGHBOUR,
    ONE_TASK_AT_A_TIME,
    TOUR,
    TOUR_BY_POSITION,
    returning,
)
from tests.grading.test_grade import UNREAD, edited

pytestmark = [pytest.mark.usefixtures("in_process"), pytest.mark.slow]

# The nearest neighbour's tour is the best of the first, with 4. On the second it is 11, against 10.
EASY = [[0, 1, 9, 1], [1, 0, 1, 9], [9, 1, 0, 1], [1, 9, 1, 0]]
TRAP = [[0, 1, 4, 8], [1, 0, 1, 4], [4, 1, 0, 1], [8, 4, 1, 0]]
BOTH = {"distances": [EASY, TRAP]}
CONSTANT = """
from queenslab import Model

def build(distances):
    model = Model()
    model.minimize(model.variable("length", [4]))
    return model
"""


@pytest.fixture
def class_of_three(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("easy.json", json.dumps({"distances": EASY}))
    write("trap.json", json.dumps({"distances": TRAP}))
    write("crash.py", returning("[0, 1, 2, 3] if distances[0][2] == 9 else 1 / 0", "distances"))
    write("exact.py", TOUR), write("greedy.py", NEAREST_NEIGHBOUR)
    files = ["crash.py", "exact.py", "greedy.py"]
    return ["grade", *files, "--against", "tsp", "--vary", "file=trap.json,easy.json", "--first"]


def test_each_instance_is_a_test_in_every_format(cli, class_of_three):
    outcomes = [UNREAD, "passed", "passed", "passed", "failed", "passed"]
    rows = list(csv.DictReader(cli(*class_of_three, "--format", "csv").out.splitlines()))
    assert [row["result"] for row in rows] == outcomes
    assert [rows[4][key] for key in ("instance", "objective", "best", "best is", "gap")] == [
        *("file=trap.json", "11", "10", "proved", "10%")
    ]
    scope = json.loads(cli(*class_of_three, "--format", "gradescope").out)
    assert scope["score"] == 4
    assert scope["tests"][4]["name"] == "greedy.py (file=trap.json): failed"
    suite = ElementTree.fromstring(cli(*class_of_three, "--format", "junit").out)
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["6", "1", "1"]
    assert len({case.get("name") for case in suite.iter("testcase")}) == 6
    text = cli(*class_of_three)
    assert text.status == 1
    assert "Passed: 4 of 6.\n  crash.py: 1 of 2\n  exact.py: 2 of 2\n" in text.out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--within", "10"], "percentage with its sign"),
        (["--within=-1%"], "percentage with its sign"),
        (["--best", "10"], "best has 1 value, for 2 instances"),
        (["--best", "10,4.5"], "--best takes"),
        (["--by", "objectve"], "did you mean 'objective'"),
        (["--file", "easy.json"], "one value and also swept"),
        (["--vary", "file=absent.json"], "absent.json"),
        (["--vary", "k=1-2000"], "the limit is 1,000"),
        (["-o", "easy.json"], "also an input"),
    ],
)
def test_bad_options_are_refused(cli, class_of_three, options, words):
    assert words in cli(*class_of_three, *options).refusal()


def test_a_gap_needs_an_objective_and_a_stated_best_one_size(write):
    file = write("student.py", TOUR)
    with pytest.raises(InputError, match="no objective"):
        grade(file, against="sudoku", within="5%")
    with pytest.raises(InputError, match="for one size"):
        grade(file, against="domination", n=[3, 4], best=2)


@pytest.mark.parametrize(("within", "passed"), [("10%", True), (0.1, True), ("9.99%", False)])
def test_the_gap_is_exact(write, within, passed):
    result = grade(write("a.py", NEAREST_NEIGHBOUR), against="tsp", distances=TRAP, within=within)
    assert (result.passed, result.gap) == (passed, 0.1)
    assert "Its objective is 11, and the proved best is 10: a gap of 10%." in str(result)


@pytest.mark.parametrize(("within", "passed"), [("40%", True), ("39%", False)])
def test_the_gap_below_a_maximum(write, within, passed):
    items = {"values": [6, 10], "weights": [1, 1], "capacity": 1}
    file = write("a.py", returning([1, 0], ""))
    assert grade(file, against="knapsack", within=within, **items).passed == passed


def test_a_valid_answer_past_the_domains_is_marked_by_its_gap(write):
    slow = write("a.py", edited(ONE_TASK_AT_A_TIME, "+= duration", "+= 5 * duration"))
    assert grade(slow, against="job-shop", within="1100%").objective == 56
    assert grade(slow, against="job-shop", within="1100%").passed
    each_its_own = write("b.py", returning("range(n)", "n"))
    path = {"against": "graph-colouring", "edges": [[k, k + 1] for k in range(5)]}
    assert grade(each_its_own, within="200%", **path).passed
    assert not grade(each_its_own, within="199%", **path).passed


def test_a_best_that_cannot_be_proved_is_stated(write):
    file = write("a.py", returning("range(n)", "n"))
    hard = {"against": "graph-colouring", "n": 90, "degree": 45, "time_limit": 0.5}
    with pytest.raises(InputError, match="state it with --best"):
        grade(file, within="10%", **hard)
    result = grade(file, within="100%", best=45, **hard)
    assert result.passed and "the stated best is 45: a gap of 100%" in str(result)
    assert "which it beats" in str(grade(file, best=91, **hard))


def test_some_bests_are_stated_and_the_others_proved(write):
    book = grade(write("a.py", NEAREST_NEIGHBOUR), against="tsp", vary=BOTH, best=[None, 11])
    assert book.passed and [each.best_is for each in book.grades] == ["proved", "stated"]


@pytest.mark.parametrize(
    ("source", "outcomes", "words"),
    [
        (TOUR_BY_POSITION, ["passed", "passed"], "the same optimum as tsp"),
        (CONSTANT, ["passed", "failed"], "Its objective is 4, and the proved best is 10"),
        (edited(TOUR_BY_POSITION, "(city))", "(city[1:]))"), ["passed", "failed"], "too weak"),
        (edited(TOUR_BY_POSITION, "minimize", "maximize"), ["failed"] * 2, "objective is another"),
        (edited(TOUR_BY_POSITION, "(city))", "(city), sum(city) < 2)"), ["failed"] * 2, "no sol"),
        (edited(TOUR_BY_POSITION, "model.minimize", "str"), [UNREAD] * 2, "it has no objective"),
        (edited(CONSTANT, "(distances)", "(d=None)"), [UNREAD] * 2, "is given as distances"),
        (TOUR, ["passed", "passed"], ""),
    ],
)
def test_a_model_from_another_viewpoint(write, source, outcomes, words):
    book = grade(write("a.py", source), against="tsp", vary=BOTH, by="objective")
    assert [each.outcome for each in book.grades] == outcomes
    assert words in str(book.grades[1])


def test_a_model_that_beats_a_stated_best_gets_no_verdict(write):
    book = grade(
        write("a.py", TOUR_BY_POSITION), against="tsp", vary=BOTH, by="objective", best=[4, 11]
    )
    assert [each.outcome for each in book.grades] == ["passed", UNREAD]


def test_one_instance_cannot_catch_a_constant(write):
    with pytest.warns(InputWarning, match="one instance cannot catch a hard-coded answer"):
        assert grade(write("a.py", CONSTANT), against="tsp", distances=EASY, by="objective")


@pytest.mark.filterwarnings("ignore:one instance")
def test_a_model_gets_the_inputs_that_a_file_holds(write):
    source = """
        from queenslab import Model

        def build(n=1, edges=()):
            model = Model()
            x = model.array("x", n, range(n))
            model.require("differ", [x[a] != x[b] for a, b in edges])
            model.minimize(x.max() + 1)
            return model
    """
    graph = write("triangle.col", "p edge 4 3\ne 1 2\ne 2 3\ne 1 3\n")
    result = grade(write("a.py", source), against="graph-colouring", file=graph, by="objective")
    assert (result.passed, result.objective) == (True, 3)


def test_sizes_and_given_squares_may_vary(write):
    file = write("a.py", returning("[[1, 3, 0, 2], [2, 0, 3, 1]] if n == 4 else []", "n"))
    assert [each.passed for each in grade(file, vary={"n": [3, 4, 5]}).grades] == [
        True,
        True,
        False,
    ]
    assert [each.passed for each in grade(file, n=4, vary={"block": ["a4", "b4"]}).grades] == [
        *(True, False)
    ]


def test_a_models_own_parameter_keeps_its_name(write, cli):
    source = """
        from queenslab import Model

        def build(within=1, best=1):
            model = Model()
            model.variable("x", [within + best])
            return model
    """
    against, file = write("teacher.py", source), write("a.py", returning({"x": 7}, ""))
    assert grade(file, against=against, within=3, best=4).passed
    assert cli("grade", file, "--against", against, "--set", "within=6").status == 0
