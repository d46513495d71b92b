"""Each way of printing boards, among each kind of chatter, reads back as those very boards."""

import json
import pprint
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from queenslab import load
from queenslab.programs.calls import Attempt
from queenslab.programs.output import Answer, read_answers, sides_of
from queenslab.reading.output import boards_in_output, sides_in_values
from queenslab.reading.printed import scan
from queenslab.reading.repeats import SAMPLE_LINES

SIZES = range(1, 8)


@cache
def solutions(n):
    pairs = [(a, b) for a in range(n) for b in range(a)]
    return [q for q in permutations(range(n)) if all(abs(q[a] - q[b]) != a - b for a, b in pairs)]


def cells(q, piece="Q", empty="."):
    return [[piece if c == col else empty for c in range(len(q))] for col in q]


def drawing(piece="Q", empty=".", between=" ", line="{}", end="\n"):
    return lambda q: end.join(
        line.format(between.join(row), n=r + 1, rank=len(q) - r)
        for r, row in enumerate(cells(q, piece, empty))
    )


def framed(rule, style):
    return lambda q: "\n".join(
        [rule * len(q), *(f"{s}\n{rule * len(q)}" for s in style(q).split("\n"))]
    )


def from_one(q):
    return [col + 1 for col in q]


STYLES = {
    "spaced": drawing(),
    "packed": drawing(between=""),
    "trailing spaces": drawing(line="{} "),
    "double spaced": drawing(end="\n\n"),
    "0 and 1": drawing("1", "0"),
    "0 and 1, packed": drawing("1", "0", ""),
    "0 and 1, wide": drawing("1", "0", "   ", "   {}"),
    "Q and 0": drawing("Q", "0"),
    "1 and dots": drawing("1", "."),
    "Q and x": drawing("Q", "x", ""),
    "Q and stars": drawing("Q", "*", "\t"),
    "Q and hashes": drawing("Q", "#", ""),
    "X and dashes": drawing("X", "-"),
    "X and O": drawing("X", "O"),
    "packed dashes": drawing("Q", "-", ""),
    "stars and underscores": drawing("*", "_"),
    "blocks": drawing("■", "□", ""),
    "emoji": drawing("👑", "⬜\ufe0f", ""),
    "colour": drawing("\x1b[1;31mQ\x1b[0m"),
    "commas": drawing("1", "0", ","),
    "bars": drawing("Q", " ", " | ", "| {} |"),
    "narrow bars": drawing("Q", "_", "|", "|{}|"),
    "inner bars": drawing("Q", ".", " | "),
    "outer bars": drawing(line="| {} |"),
    "frame": framed("+---", drawing("Q", " ", " | ", "| {} |")),
    "box frame": framed("┼───", drawing("♛", " ", " │ ", "│ {} │")),
    "boxes": drawing("[Q]", "[ ]", ""),
    "ranks": lambda q: drawing(line="{rank} {}")(q) + "\n  " + " ".join("abcdefg"[: len(q)]),
    "ranks and bars": drawing("Q", " ", "|", "{rank} |{}|"),
    "labelled rows": drawing("1", "0", line="Row {n}: {}"),
    "numbered matrix": drawing("1", "0", line="{n} | {}"),
    "rows as lists": lambda q: "\n".join(map(str, cells(q, 1, 0))),
    "rows as lists of signs": lambda q: "\n".join(map(str, cells(q))),
    "booleans": lambda q: "\n".join(map(str, cells(q, True, False))),
    "matrix on a line": lambda q: str(cells(q, 1, 0)),
    "pprint": lambda q: pprint.pformat(cells(q), width=50),
    "json": lambda q: json.dumps(cells(q, 1, 0), indent=2),
    "numpy": lambda q: repr(np.array(cells(q, 1.0, 0.0))),
    "strings": lambda q: str(["".join(row) for row in cells(q)]),
    "java strings": lambda q: "[" + ", ".join("".join(row) for row in cells(q)) + "]",
    "list": lambda q: str(list(q)),
    "tuple": str,
    "list from 1": lambda q: str(from_one(q)),
    "numpy integers": lambda q: str(list(np.array(q))),
    "numbers": lambda q: " ".join(map(str, q)),
    "numbers from 1": lambda q: " ".join(map(str, from_one(q))),
    "digits": lambda q: "".join(map(str, from_one(q))),
    "dictionary": lambda q: str(dict(enumerate(q))),
    "pairs": lambda q: str(list(enumerate(q))),
    "pairs from 1": lambda q: " ".join(f"({r},{c})" for r, c in enumerate(from_one(q), 1)),
    "a pair a line": lambda q: "\n".join(f"Queen {r + 1} at ({r}, {c})" for r, c in enumerate(q)),
    "bare pairs": lambda q: "\n".join(f"{r} {c}" for r, c in enumerate(q)),
    "words": lambda q: "\n".join(f"row {r + 1}, column {c + 1}" for r, c in enumerate(q)),
    "chess": lambda q: " ".join(f"{'abcdefg'[c]}{len(q) - r}" for r, c in enumerate(q)),
    "list and drawing": lambda q: f"{list(q)}\n{drawing()(q)}",
}
# Before the boards, around each, after them, and in their place.
CHATTER = {
    "none": ("", "{board}\n", "", ""),
    "blank lines": ("Enter N: ", "{board}\n\n", "", "No solution exists\n"),
    "rules": ("How many queens? ", "{board}\n---\n", "Time: 0.0012 s\n", "None\n"),
    "headings": (
        "=== {n}-Queens ===\nSolving for n = {n}...\n",
        "Solution {k}:\n{board}\n",
        "Total solutions: {total}\nElapsed: 3 ms\n",
        "",
    ),
    "inline": (
        "Enter the size (1-20):",
        "Solution #{k}: {board}\n",
        "Found {total} solutions.\n",
        "",
    ),
    "stars": ("*" * 30 + "\n", "*** Board {k} ***\n{board}\n", "{total}\n", ""),
    "chinese": ("请输入皇后个数\uff1a", "第{k}个情况:\n{board}\n", "共{total}种\n", ""),
}


def printed(boards, n, style, chatter):
    before, each, after, none = CHATTER[chatter]
    body = "".join(each.format(board=STYLES[style](q), k=k) for k, q in enumerate(boards, 1))
    return before.format(n=n) + (body or none) + after.format(total=len(boards))


def read(texts):
    blanks = [Answer(load(n=n), Attempt(printed=text)) for n, text in texts.items()]
    return read_answers(blanks)


def columns(answer):
    assert (answer.problem, answer.count, answer.total in (None, len(answer.items))) == (
        "",
        None,
        True,
    )
    return [
        tuple(col for _, col in sorted(board.pieces)) if board.pieces is not None else None
        for board in answer.boards
    ]


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_boards_are_read_back(style):
    for chatter in CHATTER:
        answers = read({n: printed(solutions(n), n, style, chatter) for n in SIZES})
        assert [columns(answer) for answer in answers] == list(map(solutions, SIZES)), chatter


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_a_wrong_or_repeated_board_is_not_lost(style):
    boards = [*solutions(5), (0, 0, 1, 1, 0), (0, 1, 2, 3, 4), solutions(5)[0]]
    for chatter in CHATTER:
        assert columns(read({5: printed(boards, 5, style, chatter)})[0]) == boards, chatter


def given_for(text):
    return [tuple(board) for board in boards_in_output(text, load(n=7))]


@pytest.mark.slow
@pytest.mark.parametrize("style", ["spaced", "0 and 1, packed", "X and dashes", "rows as lists"])
@pytest.mark.parametrize(
    "late",
    [
        "",
        ". . . . . . .\n",
        "- - - - - - -\n",
        "0000000\n",
        "01000\n" * 5,
        "Q Q . . . . .\n" * 7,
        "[1, 3, 0, 2]\n",
    ],
)
def test_the_short_cut_changes_nothing(monkeypatch, style, late):
    text = printed(solutions(7) * 3, 7, style, "headings").replace(
        "Solution 99", f"{late}Solution 99"
    )
    with monkeypatch.context() as patch:
        patch.setattr("queenslab.reading.output.drawings_in", lambda *_: [])
        in_full = given_for(text)
    assert given_for(text) == in_full and len(in_full) >= 120


def test_the_short_cut_reads_only_a_sample(monkeypatch):
    lengths = []
    monkeypatch.setattr(
        "queenslab.reading.output.scan",
        lambda lines, hints: lengths.append(len(lines)) or scan(lines, hints),
    )
    assert len(given_for(printed(solutions(7) * 3, 7, "spaced", "headings"))) == 120
    assert max(lengths) <= SAMPLE_LINES


@pytest.mark.parametrize("form", [list, lambda q: list(map(list, enumerate(q))), cells])
def test_the_size_of_returned_boards_is_told(form):
    assert sides_in_values(form(solutions(5)[0])) == {5}
    assert sides_in_values([form(q) for q in solutions(4) + solutions(6)]) == {4, 6}


# Without its size, a string of digits cannot be told from a number.
APART = [style for style in STYLES if style != "digits"]


@pytest.mark.slow
@pytest.mark.parametrize("style", APART)
def test_a_board_of_another_size_is_not_lost(style):
    boards = [*solutions(6), solutions(5)[0]]
    for chatter in sorted(
        CHATTER.keys() - {"none", "inline"}
    ):  # in these, nothing parts the boards
        (answer,) = read({6: printed(boards, 6, style, chatter)})
        assert answer.problem or any(
            board.problem or len(board.pieces) != 6 for board in answer.boards
        ), chatter


@pytest.mark.slow
@pytest.mark.parametrize("style", APART)
def test_the_size_of_the_boards_is_told(style):
    for chatter in CHATTER:
        for boards in (solutions(4), solutions(6), solutions(7)[:1]):
            n = len(boards[0])
            assert sides_of(Attempt(printed=printed(boards, n, style, chatter))) == {n}, (
                chatter,
                n,
            )


@pytest.mark.parametrize(
    "sentence",
    [
        "{total}",
        "Enter n: {total}",
        "n = {n}: {total} solutions",
        "{n} {total}",
        "No. of solutions = {total}",
        "No more solutions.\nTotal: {total}",
        "Number of solutions for {n} queens: {total}\nTime: 12 ms",
        "There are {total} ways to place {n} queens on a board of {n}x{n}.",
        "Size (1-15): Total: {total}\n2057 nodes in 0.5 seconds",
        "Solutions for a board of size {n}: {total}",
        "{n}皇后问题共有{total}种解",
    ],
)
def test_a_count_is_told_from_other_numbers(sentence):
    totals = {n: len(solutions(n)) for n in SIZES} | {10: 724, 12: 14200}
    answers = read({n: sentence.format(n=n, total=total) + "\n" for n, total in totals.items()})
    assert [answer.count for answer in answers] == list(totals.values())


@pytest.mark.parametrize("text", ["", "Hello", "17 apples and 3 pears", "R . . .\n" * 3, "\0" * 9])
def test_other_text_is_not_taken_for_an_answer(text):
    (answer,) = read({5: text})
    assert answer.problem and not answer.items and answer.count is None


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "Time: 0.0000 s",
        "...",
        "2. Exit",
        "Nodes visited: 1,024",
        "Step 1 of 3",
        "-*-*-*-*-*-",
        "N = 8",
    ],
)
@pytest.mark.parametrize("style", ["spaced", "0 and 1, packed", "numbers from 1", "pairs"])
def test_a_stray_line_is_no_board_and_no_count(line, style):
    texts = {n: printed(solutions(n), n, style, "none") for n in range(1, 7)}
    for around in (f"{line}\n{{}}", f"{{}}{line}\n"):
        answers = read({n: around.format(text) for n, text in texts.items()})
        assert [columns(answer) for answer in answers] == list(map(solutions, texts))
