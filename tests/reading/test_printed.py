"""Each way of printing boards, among each kind of chatter, reads back as those very boards."""

import pytest

from queenslab import load
from queenslab.programs.calls import Attempt
from queenslab.programs.output import Answer, read_answers, sides_of
from queenslab.reading.output import sides_in_values

from .styles import CHATTER, STYLES, cells, printed, solutions

SIZES = range(1, 8)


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
