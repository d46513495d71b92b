"""Boards as programs return and print them. `check` must read the same ones."""

from itertools import permutations

import pytest

from queenslab import check, load
from queenslab.programs.remarks import count_in, says_none
from queenslab.reading.output import boards_in_output, boards_in_values, is_single, sides_in_output

pytestmark = pytest.mark.filterwarnings("ignore::queenslab.InputWarning")


def solutions(n):
    return [
        list(p)
        for p in permutations(range(n))
        if len({r + c for r, c in enumerate(p)}) == n == len({r - c for r, c in enumerate(p)})
    ]


def cells(p, queen="Q", empty="."):
    return [[queen if c == col else empty for c in range(len(p))] for col in p]


def drawn(p, queen="Q", empty=".", between=" "):
    return "\n".join(between.join(row) for row in cells(p, queen, empty))


def framed(p):
    rule = "+---" * len(p) + "+"
    return "".join(f"{rule}\n| {' | '.join(row)} |\n" for row in cells(p, empty=" ")) + rule


def numbered(p, first, header):
    rows = [f"{at} {row}" for at, row in enumerate(drawn(p).split("\n"), first)]
    return "\n".join(["  " + " ".join(header[: len(p)]), *rows])


VALUES = {
    "columns": list,
    "from one": lambda p: [col + 1 for col in p],
    "pairs": lambda p: [[row, col] for row, col in enumerate(p)],
    "pairs from one": lambda p: [[row + 1, col + 1] for row, col in enumerate(p)],
    "dictionary": lambda p: {str(row): col for row, col in enumerate(p)},
    "objects": lambda p: [{"row": row, "col": col} for row, col in enumerate(p)],
    "matrix": lambda p: cells(p, 1, 0),
    "floats": lambda p: cells(p, 1.0, 0.0),
    "truths": lambda p: cells(p, True, False),
    "letters": cells,
    "spaces": lambda p: cells(p, "Q", " "),
    "rows": lambda p: ["".join(row) for row in cells(p)],
    "rows of bits": lambda p: ["".join(row) for row in cells(p, "1", "0")],
    "crosses": lambda p: ["".join(row) for row in cells(p, "X", "O")],
    "names": lambda p: [f"{'abcdefgh'[col]}{len(p) - row}" for row, col in enumerate(p)],
}
TEXTS = {
    **{name: lambda p, form=form: str(form(p)) for name, form in VALUES.items()},
    "drawing": drawn,
    "tight": lambda p: drawn(p, between=""),
    "dashes": lambda p: drawn(p, "Q", "-", ""),
    "x among dashes": lambda p: drawn(p, "x", "-"),
    "hashes": lambda p: drawn(p, "#", "o"),
    "chess": lambda p: drawn(p, "♛", "□"),
    "bits": lambda p: drawn(p, "1", "0"),
    "tight bits": lambda p: drawn(p, "1", "0", ""),
    "Q among zeros": lambda p: drawn(p, "Q", "0", "\t"),
    "boxes": lambda p: drawn(p, "[Q]", "[ ]", ""),
    "frame": framed,
    "indices": lambda p: numbered(p, 0, "01234567"),
    "indices from one": lambda p: numbered(p, 1, "12345678"),
    "a list a row": lambda p: "\n".join(map(str, cells(p, 1, 0))),
    "a list of letters a row": lambda p: "\n".join(map(str, cells(p))),
    "numpy": lambda p: "[" + "\n ".join(f"[{' '.join(r)}]" for r in cells(p, "1.", "0.")) + "]",
    "numpy numbers": lambda p: "[" + ", ".join(f"np.int64({col})" for col in p) + "]",
    "java": lambda p: "[" + ", ".join(drawn(p, between="").split()) + "]",
    "plain": lambda p: " ".join(map(str, p)) + " ",
    "digits": lambda p: "".join(str(col + 1) for col in p),
    "tuples": lambda p: " ".join(map(str, enumerate(p))),
    "a pair a line": lambda p: "\n".join(f"Queen at ({r}, {c})" for r, c in enumerate(p)),
    "sentences": lambda p: "\n".join(f"Row {r + 1}, column {c + 1}" for r, c in enumerate(p)),
    "twice": lambda p: f"{p}\n{drawn(p)}",
    "twice in numbers": lambda p: f"{p}\n{drawn(p, '1', '0')}",
}
SURROUNDINGS = {
    "nothing": lambda boards: "\n".join(boards),
    "a prompt": lambda boards: "Enter the size (4-12): " + "\n\n".join(boards),
    "rules": lambda boards: "".join(f"{board}\n----\n" for board in boards),
    "captions": lambda boards: (
        "Solving...\n"
        + "".join(f"Solution {at}:\n{board}\n\n" for at, board in enumerate(boards, 1))
        + f"Total solutions: {len(boards)}\nTime: 0.0012 s (1,234,567 nodes)\nDone\n"
    ),
    "banners": lambda boards: (
        "".join(f"=== Board #{at} ===\n{board}\n" for at, board in enumerate(boards, 1))
        + f"{len(boards)}\n0.001\n"
    ),
}


def columns(boards):
    assert [board.problem for board in boards if board.problem] == []
    return [[col for _, col in sorted(board.pieces)] for board in boards]


@pytest.mark.slow
@pytest.mark.parametrize("form", VALUES)
@pytest.mark.parametrize("n", [4, 5, 6])
def test_returned_boards(form, n):
    model, right = load(n=n), solutions(n)
    values = list(map(VALUES[form], right))
    assert columns(boards_in_values(values, model, None)) == right
    if n > 1:
        assert isinstance(values[0], dict) or is_single(values[0], model)
        assert not is_single(values, model)
        result = check("queens", values, n=n, base=int("one" in form))
        assert result.passed and len(result.boards) == len(right)


@pytest.mark.slow
@pytest.mark.parametrize("form", TEXTS)
def test_printed_boards(form):
    for n in (4, 5, 6):
        model, right = load(n=n), solutions(n)
        for how, surround in SURROUNDINGS.items():
            text = surround(list(map(TEXTS[form], right))) + "\n"
            assert columns(boards_in_output(text, model)) == right, text
            if n > 1:
                assert sides_in_output(text) == {n}, text
                result = check("queens", text)
                assert result.passed and len(result.boards) == len(right), (how, text)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("92", 92),
        ("Side? 92\n", 92),
        ("Enter n: Found 92 solutions in 0.3 s", 92),
        ("8 queens has 14,200 distinct solutions.", 14200),
        ("Number of solutions for n=8 is 92\nTime: 3", 92),
        ("Total solutions for 8 queens: 92", 92),
        ("n = 8\n92", 92),
        ("Enter n: No solution exists", 0),
        ("Solution does not exist", 0),
        ("[]", 0),
        ("Solutions for n = 8", None),
        ("Total time: 3", None),
        ("", None),
    ],
)
def test_a_total(text, count):
    assert boards_in_output(text, load(n=8)) == []
    assert (0 if says_none(text) else count_in(text, 8)) == count


def test_a_bad_board_does_not_hide_the_others():
    model = load(n=4)
    value = [[1, 3, 0, 2], [0, 1, 3], [0, 5, 1, 2], {"7": 1, "107": 3, "207": 0, "307": 2}, None]
    found = [board.problem for board in boards_in_values(value, model, 0)]
    off = "goes off the 4x4 board"
    assert found == ["", "has length 3, not 4", off, off, "is not a board"]
    printed = boards_in_output("Solution 1: 1 3 0 2\nSolution 2: 0 5 1 2\n", model)
    assert [board.problem for board in printed] == ["", off]


def test_a_repeated_board_is_kept():
    assert len(boards_in_output("1 3 0 2\n1 3 0 2", load(n=4))) == 2
    twice = TEXTS["twice"]([1, 3, 0, 2])
    assert len(boards_in_output(f"{twice}\n{twice}", load(n=4))) == 2
