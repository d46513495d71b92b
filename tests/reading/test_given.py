"""`given` with values, such as `WA=0`: how it is written, and what it does to a model."""

import json

import pytest

from queenslab import InputError, count, explain, load, solve
from queenslab.language.model import given_by_name
from queenslab.replay.recording import record
from queenslab.replay.scene import scene
from queenslab.running.finding import find_solver
from queenslab.running.job import Goal, Job

SHIRT = """
    from queenslab import Model

    def build():
        model = Model()
        colour = model.variable("colour", ["red", "sky blue", "1"])
        size = model.variable("size (EU)", [-2, 36, 38, 44])
        model.variable("striped", [False, True])
        model.require("stock", (colour != "red") | (size == 36))
        return model
"""


def values(model):
    return {solution.values for solution in solve(model, "forward-checking", limit=None).solutions}


@pytest.mark.parametrize(
    "given",
    ["WA=0,NT=1", " WA = 0 ; NT = 1 ", "WA=0\uff0cNT=1", ["WA=0", "NT=1"], {"WA": 0, "NT": "1"}],
)
def test_given_values_keep_just_the_solutions_that_have_them(given):
    model = load("map-colouring", given=given)
    assert given_by_name(model) == {"WA": 0, "NT": 1}
    assert values(model) == {each for each in values(load("map-colouring")) if each[:2] == (0, 1)}
    assert len(values(model)) == 3


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("sudoku", "x[0, 3]=2,x[1,1]=9", {"x[0, 3]": 2, "x[1, 1]": 9}),
        ("job-shop", "job 0[1]=3", {"job 0[1]": 3}),
        ("zebra", "colour[2]=red", {"colour[2]": "red"}),
        ("peaceable", "x[0,1]=2 , b4 c4", {"x[0, 1]": 2}),
        ("cube", "x[0,1,1]=1", {"x[0, 1, 1]": 1}),
    ],
)
def test_names_with_brackets_and_spaces(name, given, expected):
    assert given_by_name(load(name, given=given)) == expected


def test_values_that_are_names_or_negative_or_true(write):
    model = load(write("shirt.py", SHIRT), given="colour=sky blue,size (EU)=-2,striped=True")
    assert values(model) == {(1, -2, 1)}
    assert given_by_name(load(write("shirt.py", SHIRT), given={"colour": 1})) == {"colour": "1"}


def test_a_boards_variable_is_another_name_for_a_square():
    assert load("queens", given="q[0]=1,d7").board == load("queens", given="d7,b8").board
    board = load("peaceable", n=4, given={"x[0, 1]": 1, "x[3, 3]": 0}).board
    assert (board.given, board.blocked) == (((0, 1),), ((3, 3),))


def test_a_dictionary_of_squares_is_still_squares():
    assert load("queens", given={(0, 1): "Q", "d7": "Q"}).board.given == ((0, 1), (1, 3))


def test_published_figures_no_longer_apply():
    assert load("cube").published and not load("cube", given="x[0,0,0]=1").published


@pytest.mark.filterwarnings("ignore::queenslab.InputWarning")
@pytest.mark.parametrize(
    ("name", "given"),
    [("map-colouring", "WA=0,WA=1"), ("map-colouring", "WA=0,NT=0"), ("queens", "q[0]=1,q[0]=2")],
)
def test_contradictory_values_leave_no_solution(name, given):
    assert count(load(name, given=given), "forward-checking").count == 0


@pytest.mark.parametrize(
    ("name", "keywords", "message"),
    [
        ("map-colouring", {"given": "Q=1"}, "no variable 'Q'; it has WA, NT, SA, QLD, NSW, VIC"),
        ("sudoku", {"given": "x[9,0]=1"}, r"it has x\[0, 0\] to x\[8, 8\]$"),
        ("map-colouring", {"given": "WA=3"}, "WA cannot be '3'; its values are 0 to 2$"),
        ("map-colouring", {"given": {"WA": 0.5}}, "WA cannot be 0.5"),
        ("zebra", {"given": "pet[0]=0"}, "its values are dog, snails, fox, horse and zebra$"),
        ("map-colouring", {"given": "WA=0 NT=1"}, "NAME=VALUE, with commas between"),
        ("map-colouring", {"given": "WA="}, "write NAME=VALUE"),
        ("map-colouring", {"given": "WA"}, "has no board, so give a value .* as in WA=0$"),
        ("map-colouring", {"block": "b4"}, "has no board: --block keeps squares empty"),
        ("queens", {"block": "q[0]=1"}, "block takes only squares"),
    ],
)
def test_refusals(name, keywords, message):
    with pytest.raises(InputError, match=message):
        load(name, **keywords)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("WA=0,NT=0", "rule 'neighbours differ' is broken: WA = 0 and NT = 0"),
        ("WA=0,WA=1", "rule 'clues' is broken: WA = 0 and WA = 1"),
    ],
)
def test_solve_names_the_values_that_clash(cli, given, reason):
    status, out, err = cli("solve", "map-colouring", "--given", given)
    assert (status, out, err) == (0, f"map-colouring colours=3: no solution, as {reason}\n", "")


@pytest.mark.parametrize("format", ["text", "json"])
def test_check_reads_back_what_solve_wrote(cli, tmp_path, format):
    file, ours = tmp_path / "answer", ["zebra", "--given", "colour[2]=red"]
    cli("solve", *ours, "--solver", "gac", "--format", format, "-o", file)
    assert cli("check", "--file", file).status == cli("check", *ours, "--file", file).status == 0
    status, out, _ = cli("check", "zebra", "--given", "colour[2]=blue", "--file", file)
    assert status == 1 and "rule 'clues' is broken" in out


def test_a_sweep_of_given_values(cli):
    sweep = ["--vary", 'given=WA=0,"WA=0,NT=1"', "--solver", "gac", "--format", "json"]
    report = json.loads(cli("compare", "map-colouring", *sweep).out)
    assert [run["count"] for run in report["runs"]] == [6, 3]


@pytest.mark.slow
def test_explain_blames_given_values_and_does_not_call_them_forced():
    assert explain(load("map-colouring", given="TAS=0,WA=0,QLD=1")).clues == {"WA": 0, "QLD": 1}
    forced = explain(load("map-colouring", given="WA=0,NT=1")).forced_values
    assert forced == {"SA": 2, "QLD": 0, "NSW": 1, "VIC": 0}
    twice = explain(load("sudoku", given="x[0, 0]=1"))
    assert "To blame: x[0, 0] = 8 and x[0, 0] = 1 (given)." in str(twice) and not twice.repairs


@pytest.mark.slow
def test_explain_draws_a_given_piece_of_the_second_kind():
    assert "4 [Q] q  .  ." in str(explain(load("peaceable", n=4, given="a4,x[0,1]=2")))
    assert (0, 1) not in explain(load("peaceable", n=4, given="x[0,1]=2")).forced


def test_a_replay_takes_no_steps_to_write_in_a_given_value():
    model = load("map-colouring", given="WA=0")
    recording = record(model, *find_solver("forward-checking"), 3, Job(Goal.ALL))
    steps = [recording.events[at][:3] for at in recording.steps]
    assert steps[1:] == [("prune", 1, 0), ("prune", 2, 0)]
    assert scene(model)["title"] == "map-colouring colours=3 · given WA = 0"


@pytest.mark.slow
def test_a_students_model_gets_the_values_and_needs_their_variables(cli, write):
    board = """
        from queenslab import Model

        def build(n=4):
            model = Model()
            q = model.one_per_row(n)
            model.require("rising", [q[row] < q[row + 1] for row in range(n - 1)])
            {}
            return model
    """
    right = write("right.py", board.format("model.variable('spare', range(2))"))
    same = write("same.py", right.read_text())
    lacking = write("lacking.py", board.format(""))
    options = ["--against", right, "--given", "spare=1"]
    assert cli("grade", same, *options).status == 0
    out = cli("grade", lacking, *options).out
    assert "could not be run or read" in out and "no variable 'spare'" in out
