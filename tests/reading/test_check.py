import json
from pathlib import Path

import pytest

from queenslab import InputError, InputWarning, Solution, check, load, solve
from queenslab.catalog.plugins import MODELS
from queenslab.views.solutions import render

FIXTURES = Path(__file__).parents[1] / "fixtures"
GOOD, OTHER, BAD = [1, 3, 0, 2], [2, 0, 3, 1], [0, 2, 3, 1]
PUZZLE = "4 1\nAABB\nCCBB\nCCDD\nCCDD"
CASES = [(name, {}) for name in MODELS.names()] + [
    ("queens", {"n": 1}),
    ("queens", {"n": 6, "block": "a1,b2", "given": "b6"}),
    ("queens", {"n": 27}),
    ("toroidal+semi-queens", {"n": 5}),
    ("cube", {"n": 1}),
    ("pieces", {"n": 3, "rows": 6, "piece": "knight"}),
    ("pieces", {"n": 3, "rows": 1, "piece": "bishop"}),
    ("pieces", {"n": 28, "rows": 2, "piece": "rook", "k": 2}),
    ("pieces", {"n": 3, "k": 0}),
    ("peaceable", {"n": 2}),
    ("domination", {"n": 4, "independent": True}),
    ("regions", {"regions": "AABB|CCBB|CCDD|CCDD"}),
    ("map-colouring", {"colours": 4}),
]


@pytest.mark.filterwarnings("ignore:no regions were given")
@pytest.mark.parametrize(("name", "settings"), CASES, ids=str)
def test_what_solve_writes_is_read_back(tmp_path, name, settings):
    model, path = load(name, **settings), tmp_path / "out"
    result = solve(model, limit=1 if settings.get("n") == 27 else 3)
    is_flat = model.has_board and len(model.board.shape) == 2
    for format in ["text", "json"] + ["fen", "article"] * is_flat:
        path.write_text(result.render(format), encoding="utf-8")
        named = format in ("text", "json")
        read = check(None, path) if named else check(name, path, **settings)
        assert read.passed and len(read.boards) == result.count > 0, format
        assert read.model.name == model.name
        assert {board.objective for board in read.boards} == {result.objective}
    assert check(None, result).passed
    assert check(model, str(result.solutions[0]) + "\n").passed


@pytest.mark.parametrize("name", ["solution-v1.json", "solution-v1.txt"])
def test_stored_output_stays_readable(cli, name):
    assert cli("check", "--file", FIXTURES / name)[0::2] == (0, "")


def test_a_newer_version_is_refused(cli, write):
    text = (FIXTURES / "solution-v1.json").read_text().replace('"version": 1', '"version": 2')
    assert "version 2" in cli("check", "--file", write("new.json", text)).refusal()


def test_an_edited_solution_is_checked_and_the_other_copy_is_mentioned(cli, write):
    document = json.loads((FIXTURES / "solution-v1.json").read_text())
    document["solutions"][0].pop()
    status, out, err = cli("check", "--file", write("edited.json", json.dumps(document)))
    assert status == 1 and "number of queens" in out and "`values` differ" in err


def test_a_file_cannot_name_code_to_run(cli, write, tmp_path):
    code = write("mine.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    path = write("out.txt", f"{code} n=4, solution 1\ncolumns from 0: 1 3 0 2")
    assert "not a built-in model" in cli("check", "--file", path).refusal()
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_users_model_with_extra_variables(cli, write, tmp_path, format):
    model = write(
        "my model.py",
        """
        from queenslab import load

        def build(n=5, gap=0, corners=frozenset()):
            model = load("queens", n=n)
            first = model.variable("first column", range(-9, 9))
            model.require("named", first == model.columns[0] - gap - len(corners))
            return model
        """,
    )
    path = tmp_path / "out"
    cli("solve", model, "-n", 4, "--set", "gap=3", "--all", "--format", format, "-o", path)
    assert cli("check", model, "--file", path).status == 0
    status, out, _ = cli("check", model, "--file", path, "--set", "gap=1")
    assert status == 1 and "rule 'named' is broken: b4 and first column = -2" in out
    with pytest.raises(InputError, match="first column = VALUE"):
        check(model, GOOD)


@pytest.mark.parametrize("format", ["text", "json", "fen"])
def test_no_solution_leaves_nothing_to_check(cli, write, format):
    path = write("out", cli("solve", "-n", 3, "--format", format).out)
    assert "no board" in cli("check", "--file", path).refusal()


@pytest.mark.slow
@pytest.mark.parametrize("format", ["text", "json"])
def test_a_board_too_large_to_draw(tmp_path, format):
    n = 30_000  # evens then odds is a solution when n is a multiple of 6
    model, path = load(n=n), tmp_path / "out"
    columns = [*range(1, n, 2), *range(0, n, 2)]
    for expected in (True, False):
        path.write_text(render(model, [columns], format, {"model": "queens"}))
        result = check(None, path)
        assert result.passed is expected and len(str(result)) < 10_000
        columns = [0] * n


def test_a_non_solution_is_drawn_and_each_rule_named(cli, write):
    assert cli("check", "--file", write("board.txt", "0 2 3 1"))[:2] == (
        1,
        "queens n=4: not a solution\n"
        "4  Q  .  .  .\n"
        "3  .  . [Q] .\n"
        "2  .  .  . [Q]\n"
        "1  .  Q  .  .\n"
        "   a  b  c  d\n"
        "rule 'falling diagonals' is broken: c3 and d2\n",
    )


def test_empty_and_crowded_rows_do_not_hide_the_attacks():
    [board] = check("queens", ["Q..Q", "....", "Q...", "Q..Q"]).boards
    found = {(fault.rule, fault.detail) for fault in board.violations}
    assert found == {
        ("one piece per row", "nothing in row 3"),
        ("one piece per row", "a4 and d4"),
        ("one piece per row", "a1 and d1"),
        *(("columns", pair) for pair in ("a4 and a2", "a4 and a1", "a2 and a1", "d4 and d1")),
        ("rising diagonals", "d4 and a1"),
        ("falling diagonals", "a4 and d1"),
    }


def test_many_boards(cli, write):
    path = write("boards.txt", "\n".join(map(str, [GOOD, BAD, OTHER, GOOD, OTHER])))
    status, out, _ = cli("check", "--file", path)
    assert status == 1
    assert "board 2 (line 2) is not a solution" in out and "board 4 (line 4) repeats board 1" in out
    assert out.endswith("of 5 boards, 1 invalid and 2 repeated\n")
    report = json.loads(cli("check", "--file", path, "--format", "json").out)
    assert report == json.loads((FIXTURES / "check-v1.json").read_text())
    assert not check("queens", [GOOD, GOOD])


@pytest.mark.parametrize(
    "text",
    [
        "Solution 1:\n.Q..\n...Q\nQ...\n..Q.\nSolution 2:\n..Q.\nQ...\n...Q\n.Q..\nFound 2 in all",
        '[[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]',
        "2 4 1 3\n3 1 4 2",
        "b4 d3 a2 c1\nc4 a3 d2 b1",
        "q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========",
    ],
)
def test_forms_that_hold_many_boards(text):
    result = check("queens", text + "\n", n=4)
    assert result.passed and len(result.boards) == 2


def test_boards_in_memory():
    rows = [".Q..", "...Q", "Q...", "..Q."]
    matrix = [[sign == "Q" for sign in row] for row in rows]
    model = load(n=4)
    for board in (GOOD, tuple(GOOD), rows, matrix, Solution(model, GOOD), [GOOD, OTHER]):
        assert check("queens", board) and check(model, board) and check(None, board)
        assert not check("toroidal", board)
    assert not check("queens", [0, 0, 0, 1, 1, 1, 2, 2, 2])
    for wrong in ([], [1, 2, 3, 4], [0, 1, 2], 7, None):
        with pytest.raises(InputError):
            check(model, wrong)


def test_given_and_blocked_squares_are_rules_too():
    assert check("queens", GOOD, given="b4", block="a4")
    assert check("queens", GOOD, block="b4").boards[0].violations[0].squares == ((0, 1),)
    assert not check("queens", GOOD, given="a4")


def test_a_board_is_checked_against_its_puzzle(cli, write):
    puzzle = write("puzzle.txt", PUZZLE)
    assert cli("check", "--puzzle", puzzle, "--file", write("a.txt", "b4 d3 a2 c1")).status == 0
    status, out, _ = cli("check", "--puzzle", puzzle, "--file", write("b.txt", "2 0 3 1"))
    assert status == 1 and "rule 'regions' is broken" in out
    assert "--puzzle" in cli("check", "--file", puzzle).refusal()
    assert check(None, PUZZLE + "\n\n.Q..\n...Q\nQ...\n..Q.")
    blocked = write("blocked.param", "letting n = 4\nletting blocks = [[1, 2]]")
    assert not check(None, GOOD, puzzle=blocked) and check(None, OTHER, puzzle=blocked, base=0)


def test_an_objective_is_given_but_not_proved():
    result = check("domination", ["Q..", ".Q.", "..."])
    assert result.passed and result.boards[0].objective == 2
    assert "objective 2 (whether that is best was not checked)" in str(result)


def test_weights_that_the_text_leaves_out_are_missed():
    text = solve(load("weighted", weights=[[100] * 4] * 4), "backtracker").render()
    with pytest.warns(InputWarning, match="stated objective"):
        check(None, text)


def test_bad_usage(cli, write, tmp_path):
    board = write("board.txt", "1 3 0 2")
    assert "--file" in cli("check").refusal()
    assert "4x4" in cli("check", "--file", board, "-n", 5).refusal()
    assert "also an input" in cli("check", "--file", board, "-o", board).refusal()
    assert cli("check", "toroidal", "--file", board, "-o", tmp_path / "out.json")[:2] == (1, "")
    assert json.loads((tmp_path / "out.json").read_text())["passed"] is False
