"""A replay may say that it could not tell. It may never say what is false."""

import io
import re
from contextlib import redirect_stdout, suppress

import pytest

from tests.programs.in_process import in_process  # noqa: F401
from tests.replay.tracing import known, more_known
from tests.replay.tracing.running import Seen

pytestmark = pytest.mark.usefixtures("in_process")

RIGHT, WRONG = known.RIGHT | more_known.RIGHT, known.WRONG | more_known.WRONG
MARK = re.compile(r"( *)(.*)#: ([^#]*)(#!)?")


def placings(program):
    """Each (line, square, queens on the board), from a copy that reports them itself."""
    placed, lines = [], []

    def note(line, said):
        if said:
            row, col, *queens = said
            placed.append((line, (row, col), queens[0] if queens else row + 1))

    for number, line in enumerate(program.source.split("\n"), 1):
        if match := MARK.fullmatch(line):
            if match[2].startswith("for "):  # it assigns as it goes round
                lines += [line, f"{match[1]}    note({number}, ({match[3]}))"]
                continue
            lines.append(f"{match[1]}note({number}, ({match[3]}))")
        lines.append(line)
    names = {"note": note, "__name__": "mine"}
    exec("\n".join(lines), names)
    with redirect_stdout(io.StringIO()), suppress(Exception):
        list(names["solve"](program.n))
    return placed


def is_safe(board, square):
    row, col = square
    return all(r != row and c != col and abs(r - row) != abs(c - col) for r, c in board)


def false_statements(program, seen, is_right):
    truth, board = iter(placings(program)), []
    for step in seen.steps:
        if step.kind == "place":
            board.append(step.square)
            if (step.line, step.square, len(board)) not in truth:  # which skips those only tested
                yield f"{step} on {board}"
                break
        elif step.kind == "undo" and board.pop() != step.square:
            yield f"{step} takes back another piece"
        elif step.kind == "reject" and bool(step.rule) == is_safe(board, step.square):
            yield f"{step} misjudges {board}"
        elif step.kind == "solution":
            is_sound = all(is_safe(board[:k], square) for k, square in enumerate(board))
            if (is_right and step.rule) or not (step.rule or is_sound):
                yield f"{step} misjudges {board}"

    shown = sum(step.kind == "solution" for step in seen.steps)
    if seen.confirmed_by and not seen.result.reason and shown != (seen.answer or 0):
        yield f"it shows {shown} solutions"
    marked = [k for k, line in enumerate(program.source.split("\n"), 1) if line.endswith("#!")]
    slip = program.slip and program.slip.replace("LINE", str(marked[0] if marked else 0))
    for remark in seen.remarks:
        is_neutral = remark.startswith("No board was found") or "mine.py fails" in remark
        if not (is_neutral or (slip and slip in remark)):
            yield remark


@pytest.mark.slow
@pytest.mark.parametrize("style", [*RIGHT, *WRONG])
def test_nothing_false_is_said(style):
    program = RIGHT.get(style) or WRONG[style]
    seen = Seen(program.source, program.n)
    assert list(false_statements(program, seen, is_right=style in RIGHT)) == []
    assert bool(seen.reading) == program.is_drawn
    assert seen.remarks or not program.slip


@pytest.mark.parametrize(
    ("style", "board"),
    [
        ("zeros that are never erased", "at[col] = row"),
        ("indices, on a small board", "choices[row] = col"),
    ],
)
def test_a_false_reading_is_counted(style, board):
    program = RIGHT[style]
    assert list(false_statements(program, Seen(program.source, program.n, board), is_right=True))
