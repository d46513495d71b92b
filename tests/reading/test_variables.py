"""Arrays and named values, as `solve` writes them and `check` reads them back."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from queenslab import InputError, InputWarning, Model, Solution, all_different, check, load, solve
from queenslab.views.solutions import as_text

FIXTURES = Path(__file__).parents[1] / "fixtures"
SMALL = "1..4/.4../2.../..2."
FILLED = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
ODD_NAMES = [
    "light blue",
    "a=b",
    "-",
    "*",
    "7",
    '"',
    "<b>",
    "a|b",
    "é",
    "[x]",
    "a",
    "timeout:",
    "#",
]


def last_values(model):
    """With no rules, anything is a solution. These values differ from cell to cell."""
    return Solution(model, [v.domain[-1 - v.index % len(v.domain)] for v in model.variables])


def mixed(board):
    model = Model()
    if board:
        model.one_per_row(3)
    model.variable("first one", range(-3, 0))
    model.array("list", 3, range(-11, -8))
    model.array("one", 1, range(2))
    model.array("none", (2, 0), range(2))
    model.array("words", (len(ODD_NAMES), 1), ODD_NAMES)
    model.variable("word", ODD_NAMES)
    model.array("in a row", len(ODD_NAMES), ODD_NAMES)
    model.array("letters", (2, 2), ["b", "a"])
    model.array("deep", (2, 1, 2, 3), range(8, 13))
    return model


@pytest.mark.parametrize("board", [False, True])
def test_any_mixture_is_read_back(write, board):
    model = mixed(board)
    solution = last_values(model)
    result = solve(model, "backtracker", limit=2)
    result.solutions[1] = solution
    named = json.loads(result.render("json"))["values"][1]
    assert named["deep"] == solution["deep"] and named["word"] == solution["word"]
    answers = [
        str(solution),
        solution,
        write("a", result.render()),
        write("b", result.render("json")),
    ]
    for answer in answers if board else [*answers, named, [named], json.dumps(named) + "\n"]:
        assert check(model, answer).boards[-1]._values == solution.values
    drawn = ElementTree.fromstring(result.render("svg"))
    assert {"<b>", "light blue", "deep[1, 0]"} <= {element.text for element in drawn.iter()}
    assert solution._repr_svg_().startswith("<svg")


def test_boxes_and_clues_come_from_the_rules():
    model = Model()
    x = model.array("mine", (4, 4), range(1, 5), given=[[1, None, None, 4]] + [[None] * 4] * 3)
    solution = Solution(model, [cell for row in FILLED for cell in row])
    assert str(solution).split("\n")[:3] == ["mine =", "  1* 2  3  4*", "  3  4  1  2"]
    model.require("any", (all_different(x[r : r + 2, c : c + 2]) for r in (0, 2) for c in (0, 2)))
    assert str(solution).split("\n")[1:4] == [
        "  1* 2  | 3  4*",
        "  3  4  | 1  2",
        "  ------+------",
    ]
    coloured = as_text(model, solution.values, colour=True)
    assert "*" not in coloured and "\x1b[1;34m4" in coloured and check(model, coloured)


@pytest.mark.parametrize("name", ["sudoku-v1.txt", "sudoku-v1.json", "zebra-v1.txt"])
def test_stored_grids_stay_readable(cli, name):
    assert cli("check", "--file", FIXTURES / name)[0::2] == (0, "")


def typed(between, after="\n"):
    return after.join(between.join(map(str, row)) for row in FILLED) + "\n"


@pytest.mark.parametrize(
    "answer",
    [
        *(typed(between) for between in ("", " ", ",", "\t")),
        typed("", ""),
        "My answer\n12 | 34\n34 | 12\n---+---\n21 | 43\n43 | 21\n",
        json.dumps(FILLED) + "\n",
        "\n".join(map(str, FILLED)),
        f"x = {FILLED}\n",
        FILLED,
        [FILLED],
        {"x": FILLED},
        ["1234", "3412", "2143", "4321"],
        [cell for row in FILLED for cell in row],
    ],
)
def test_a_grid_as_it_is_typed(write, answer):
    puzzle = write("puzzle", SMALL.replace("/", "\n"))
    for result in (
        check("sudoku", answer, puzzle=puzzle),
        check(load("sudoku", clues=SMALL), answer),
        check("sudoku", answer, n=4),
    ):
        assert result.passed and len(result.boards) == 1
    assert not check("sudoku", answer, clues="4.../..../..../....")


def test_a_typed_grid_gives_its_size():
    assert str(check("sudoku", typed(" "))) == "sudoku n=4: a solution"
    assert str(check("queen-colouring", FILLED)).startswith("queen-colouring n=4: not a solution")


def test_the_cells_at_fault_are_marked_and_named():
    wrong = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 2]]
    report = str(check("sudoku", wrong, n=4)).split("\n")
    assert report[3] == "   3   4  |  1  [2]" and report[6] == "   4   3  | [2] [2]"
    assert "rule 'columns' is broken: x[1, 3] = 2 and x[3, 3] = 2" in report
    assert "[0]" in str(check("sudoku", [[0, 2, 3, 4], *FILLED[1:]], n=4))


def test_several_grids():
    assert not check("sudoku", f"{typed(' ')}\n{typed(' ')}", n=4).boards[0].repeats
    assert check("sudoku", [FILLED, FILLED], n=4).boards[1].repeats == 1
    assert len(check("tsp", "next = 1 2 3 4 5 0\nnext = 5 0 1 2 3 4\n").boards) == 2


def test_an_answer_to_another_puzzle_is_told_to_name_it():
    other = [[(3 * r + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)]
    with pytest.warns(InputWarning, match="--puzzle"):
        assert not check("sudoku", other)
    assert check("sudoku", other, n=9)
    with pytest.raises(InputError, match=r"take has 2 cells here, and 8 .*--puzzle"):
        check("knapsack", [0, 1])


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("sudoku", "1234\n3412\n214\n4321\n", "line 3: this row has 3 cells"),
        ("sudoku", "1234\n3412\n2143\n", "x has 3 rows here, and 4"),
        ("sudoku", "1234\n3412\n21.3\n4321\n", r"x\[2, 2\] is '.', not a whole number"),
        ("sudoku", "NaN,2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1", r"x\[0, 0\] is 'NaN'"),
        ("sudoku", {"y": FILLED}, "unknown sudoku variable 'y'"),
        ("sudoku", {"x": FILLED, "x[0, 0]": 2}, r"x\[0, 0\] is given twice"),
        ("zebra", "red green\n", "give its values by name"),
        ("zebra", "colour = red green ivory yellow blue\n", "also needs a line `owner = "),
        ("nonogram", ["#####"] * 4 + ["##o##"], r"x\[4, 2\]: unknown value 'o'"),
    ],
)
def test_an_answer_that_does_not_fit(name, answer, message):
    with pytest.raises(InputError, match=message):
        check(name, answer, **({"n": 4} if name == "sudoku" else {}))


def test_a_row_of_names_that_looks_like_a_divider_is_read_back():
    model = Model()
    x = model.array("x", (2, 3), ["_", "#"])
    model.require("all blank", x == "_")
    assert check(model, solve(model, "first-fail").render("text"))
