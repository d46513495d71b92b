"""Put a line of squares, cells or numbers in a good file: the result changes, or it is refused."""

import random
from pathlib import Path

import pytest

from queenslab import InputError, check, load
from queenslab.language.grids import grids_of
from tests.conftest import examples

from .test_reader import BOARDS, REGIONS, SQUARES

pytestmark = pytest.mark.filterwarnings("ignore::queenslab.InputWarning")

FIXTURES = Path(__file__).parents[1] / "fixtures"
# None of these squares has a piece in any good file, so none says again what the file says.
SQUARES_AND_NUMBERS = ["c4", "a1 d2", "C4, D1", "3 3", "(3, 3)", "3,3", "3 2 2 3", "[3, 3, 2]"]
CELLS = ["Q . . Q", "Q..Q", "1 0 0 1", "1,0,0,1", "Q3/4/4/3Q"]
SENTENCES = [
    "{}",
    "{}",
    "Blocked {}",
    "Blocked: {}",
    "also {}",
    "Extra: {}",
    "{} too",
    "not {} here",
]
ON_A_BOARD = [*SQUARES_AND_NUMBERS, *CELLS, "row 3, column 3"]
OF_A_SUDOKU = ["1 2 3", "3 . . 2", "3..2", "3,0,0,2", "r1c2 = 3", "3 at row 1, column 2"]
OF_A_GRAPH = ["e 1 3", "1 3", "1 2 3", "n 1 3", "p edge 3 2"]

PUZZLES = [
    *((None, {}, text, ON_A_BOARD) for text in BOARDS),
    *((None, {"n": 4}, text, ON_A_BOARD) for text in SQUARES),
    *((None, {}, text, [*ON_A_BOARD, "AABBB", "A A B B B"]) for text in REGIONS),
    (None, {}, "letting n = 4\nletting blocks = [[1, 2],\n[3, 1]]", ON_A_BOARD),
    (None, {}, '{"n": 4,\n"blocks": [[1, 2]]}', ON_A_BOARD),
    (None, {}, "n = 4\nBlocked: b4", ON_A_BOARD),
    ("knapsack", {}, "values = [6, 5];\nweights = [4, 3];\ncapacity = 5;", SQUARES_AND_NUMBERS),
    ("sudoku", {}, "Grid 01\n1..4\n.4..\n21..\n..2.", OF_A_SUDOKU),
    ("sudoku", {}, "1..4.4..21....2.", OF_A_SUDOKU),
    ("sudoku", {}, ",1,2,3,4\n1,1,,,4\n2,,4,,\n3,2,1,,\n4,,,2,", OF_A_SUDOKU),
    ("sudoku", {}, "[[1, 0, 0, 4],\n[0, 4, 0, 0],\n[2, 1, 0, 0],\n[0, 0, 2, 0]]", OF_A_SUDOKU),
    ("graph-colouring", {}, "c a path\np edge 3 2\ne 1 2\ne 2 3", OF_A_GRAPH),
]
ANSWERS = [
    *(("queens", {"n": 4}, text, ON_A_BOARD) for text in BOARDS + SQUARES),
    ("queens", {}, "Solution 1:\n1 3 0 2\nSolution 2:\n2 0 3 1\nTotal: 2", ON_A_BOARD),
    (None, {}, (FIXTURES / "solution-v1.txt").read_text(), ON_A_BOARD),
    (None, {}, (FIXTURES / "sudoku-v1.txt").read_text(), OF_A_SUDOKU),
    (None, {}, (FIXTURES / "zebra-v1.txt").read_text(), ["red green blue", "pet = fox", "1 2 3"]),
    ("sudoku", {"n": 4}, "1234\n3412\n2143\n4321", OF_A_SUDOKU),
    ("tsp", {}, "Tour:\n1 2 3 4 5 0", ["1 2 3", "5 0 1 2 3 4", "3 to 2"]),
]


def as_a_puzzle(name, path, settings):
    model = load(name, file=path, **settings)
    clues = [dict(grid.clues) for grid in grids_of(model)]
    return str(model), model.has_board and model.board, clues, model.render()


def as_answers(name, path, settings):
    result = check(name, path, **settings)
    board = result.model.has_board and result.model.board
    return str(result.model), board, [(board._values, board._pieces) for board in result.boards]


@pytest.mark.parametrize(
    ("read", "name", "settings", "text", "strays"),
    [*((as_a_puzzle, *case) for case in PUZZLES), *((as_answers, *case) for case in ANSWERS)],
    ids=lambda value: "" if isinstance(value, list | dict) else None,
)
def test_no_line_is_dropped(tmp_path, read, name, settings, text, strays):
    path, lines, draw = tmp_path / "input", text.strip("\n").split("\n"), random.Random(text)
    path.write_text(text, encoding="utf-8")
    before = read(name, path, settings)
    for _ in range(examples(40)):
        at, line = draw.randint(0, len(lines)), draw.choice(SENTENCES).format(draw.choice(strays))
        changed = "\n".join([*lines[:at], line, *lines[at:]])
        path.write_text(changed, encoding="utf-8")
        try:
            after = read(name, path, settings)
        except InputError:
            continue
        assert after != before, changed


@pytest.mark.parametrize("line", ["<b4>", "without b4!", "\u7981\u6b62b4"])
def test_a_square_is_seen_whatever_touches_it(cli, write, line):
    puzzle = write("puzzle.txt", line + "\n...." * 4)
    assert "line 1" in cli("count", "--file", puzzle).refusal()


def test_a_list_with_words_below_a_drawing_is_not_its_coordinates(cli, write):
    boards = write("boards.txt", ".Q..\n...Q\nQ...\n..Q.\n\n0 1 2 3 is another\n")
    outcome = cli("check", "--file", boards)
    assert outcome.status == 1 and "board 2 (line 6) is not a solution" in outcome.out


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("n=4\n{}", None),
        ("Size: 4\n{}", None),
        ("Size: 9\n{}", "line 1: this is not the side"),
        ("Given 2 in B1\n{}", "line 1"),
        ("{}also 3 at row 1 column 2", "line 5: this is not a row"),
    ],
)
def test_words_beside_a_sudoku(cli, write, text, refusal):
    puzzle = write("sudoku.txt", text.format("1..4\n..1.\n.1..\n4..1\n"))
    outcome = cli("count", "sudoku", "--file", puzzle, "--solver", "gac")
    assert refusal in outcome.refusal() if refusal else outcome.out == "2\n"


@pytest.mark.parametrize("line", ["1  20.5  31.25", "20.5,31.25", "-1.5 2.5"])
def test_bare_decimals_are_not_passed_over(cli, write, line):
    puzzle = write("cities.txt", f"size: 4\n{line}\n")
    assert "line 2" in cli("count", "--file", puzzle).refusal()
