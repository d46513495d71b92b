"""`--board`: the user says how the program keeps its board."""

import pytest

from queenslab import InputError, load, replay
from queenslab.replay.tracing.readings import parse_reading
from tests.programs.in_process import in_process  # noqa: F401
from tests.replay.tracing.known import FIRST_BY_COLUMN, FROM_ONE, INDICES, RIGHT
from tests.replay.tracing.running import Seen
from tests.replay.tracing.samples import MATRIX, PLAIN, SQUARES, STALE, WRONG, changed

pytestmark = pytest.mark.usefixtures("in_process")


def placed(seen):
    return [step.square for step in seen.steps if step.kind == "place"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("queens[row] = col", None),
        (" q [ col ]=row", "q[col] = row"),
        ("self.at[row] = col + 1", None),
        ("x[row] = col, from 1", "x[row] = col from 1"),
        ("x[row+1] = col+1", "x[row] = col from 1"),
        ("grid[col][row]", None),
        ("grid[row, col] from 1", "grid[row][col] from 1"),
        ('grid[row][col] = "Q"', "grid[row][col] = 'Q'"),
        ("grid[row][col] = 1", None),
        ('state["all"].queens[row] = col', "state['all'].queens[row] = col"),
        ("(col,row) in placed", "(col, row) in placed"),
    ],
)
def test_a_reading_is_printed_as_it_can_be_written(written, meant):
    reading = parse_reading(written)
    assert str(reading) == (meant or written)
    assert parse_reading(str(reading)) == reading


@pytest.mark.parametrize(
    "text",
    [
        "",
        "queens",
        "q[row] = row",
        "q[i] = j",
        "q[row]",
        "q[row] = col from 2",
        "q[row] = col; 1",
        "f()[row] = col",
        "q[row] = col\0",
        "(" * 190,
        "q[row][col] = x",
        "q[row][col] = '\\\\'x",
        3,
        b"q",
    ],
    ids=repr,
)
def test_a_bad_reading_is_refused_with_the_forms_that_are_taken(text):
    with pytest.raises(InputError, match=r'does not say how to read a board; write it as "queens'):
        replay("queens", "mine.py", board=text)


@pytest.mark.parametrize(
    ("source", "board", "first_two"),
    [
        (STALE, "queens[row] = col", [(0, 0), (1, 2)]),
        (STALE, "queens[col] = row", [(0, 0), (2, 1)]),
        (SQUARES, "(col, row) in squares", [(0, 0), (2, 1)]),
        (PLAIN["a dictionary of squares"], "squares[row, col]", [(0, 0), (1, 2)]),
        (PLAIN["self, with methods that place"], "self.grid.cells[col][row]", [(0, 0), (2, 1)]),
        (
            PLAIN["a copy with attacked squares crossed out"],
            "grid[row][col] = 'Q'",
            [(0, 0), (1, 2)],
        ),
        (
            RIGHT["the row with fewest squares first"].source,
            'state["at"][row] = col',
            [(0, 0), (1, 2)],
        ),
        (FROM_ONE.source, "x[row] = col from 1", [(0, 0), (1, 2)]),
    ],
    ids=range(8),
)
def test_the_board_is_read_as_the_user_says(source, board, first_two):
    seen = Seen(source, 4, board)
    assert (placed(seen)[:2], seen.result.count, seen.remarks) == (first_two, 2, [])
    assert seen.confirmed_by


@pytest.mark.parametrize(
    ("known", "board"), [(INDICES, "choices[row] = col"), (FIRST_BY_COLUMN, "held[row] = col")]
)
def test_a_reading_that_the_answer_is_against_accuses_nobody(known, board):
    seen = Seen(known.source, 6, board)
    assert seen.remarks == [f"The answer of mine.py does not confirm “{board}”."]
    assert placed(seen) and not any(step.rule for step in seen.steps if step.kind != "reject")


def test_with_no_answer_the_users_word_will_do():
    source = changed(WRONG["one diagonal"][0], "return found", "pass")
    assert Seen(source, 4).remarks == []
    assert "first breaks a rule at line 20" in Seen(source, 4, "queens[row] = col").remarks[0]


@pytest.mark.parametrize("board", ["found[row] = col", "grid[row] = col", "grid[row][col] from 1"])
def test_a_variable_that_is_no_such_board_is_not_drawn(board):
    seen = Seen(MATRIX, 4, board)
    assert seen.reading is None and "has no board that backtracks" in seen.remarks[0]


def test_the_command_refuses_a_variable_that_never_appears(cli, write):
    path = write("mine.py", STALE)
    outcome = cli("replay", "-n", 4, "--solver", path, "--board", "queen[row] = col", "-o", "-")
    assert "unknown board variable 'queen'; did you mean 'queens'?" in outcome.refusal()


def test_it_needs_a_program():
    with pytest.raises(InputError, match="--board is for a program"):
        replay(load(n=4), board="queens[row] = col")
