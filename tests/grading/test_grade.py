"""Right and wrong solvers, as students write them."""

import csv
import io
import json
import sys
import textwrap

import pytest

from queenslab import InputError, grade
from queenslab.grading.slips import likely_slip

pytestmark = pytest.mark.usefixtures("in_process")


UNREAD = "could not be run or read"

SOLVER = """
def safe(cols, row, col):
    return all(c != col and r + c != row + col and r - c != row - col for r, c in enumerate(cols))

def solve(n):
    results, cols = [], []
    def place(row):
        if row == n:
            results.append(cols[:])
            return
        for col in range(n):
            if safe(cols, row, col):
                cols.append(col)
                place(row + 1)
                cols.pop()
    place(0)
    return results
"""

MATRIX = """
def solve(n):
    board = [[0] * n for _ in range(n)]
    results = []
    def safe(row, col):
        return not any(
            board[r][c] for r in range(row) for c in range(n) if abs(c - col) in (0, row - r)
        )
    def place(row):
        if row == n:
            results.append([line[:] for line in board])
            return
        for col in range(n):
            if safe(row, col):
                board[row][col] = 1
                place(row + 1)
                board[row][col] = 0
    place(0)
    return results
"""

LEETCODE = """
class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:
        return [
            ["." * c + "Q" + "." * (n - c - 1) for c in p]
            for p in itertools.permutations(range(n))
            if len({r + c for r, c in enumerate(p)}) == len({r - c for r, c in enumerate(p)}) == n
        ]
"""

MODEL = """
from queenslab import Model, all_different, solve

def build(n=8):
    model = Model()
    q = model.one_per_row(n)
    model.require("columns", all_different(q))
    model.require("up", all_different(q + range(n)))
    model.require("down", all_different(q - range(n)))
    return model
"""


def edited(source, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def returning(expression, source=SOLVER):
    return edited(source, "return results", f"return {expression}")


def drawn(signs):
    return returning(f"[[''.join({signs!r}[c] for c in r) for r in b] for b in results]", MATRIX)


RIGHT = {
    "lists": SOLVER,
    "set of tuples": returning("set(map(tuple, results))"),
    "generator": edited(SOLVER, "return results", "yield from results"),
    "dicts": returning("[dict(enumerate(b)) for b in results]"),
    "squares": returning("[set(enumerate(b)) for b in results]"),
    "digits": returning("[''.join(map(str, b)) for b in results]"),
    "array": "import numpy\n" + returning("numpy.array(results)"),
    "float matrices": "import numpy\n" + returning("[numpy.eye(n)[b] for b in results]"),
    "matrices": MATRIX,
    "booleans": returning("[[[c == 1 for c in row] for row in b] for b in results]", MATRIX),
    "drawings": returning(
        r"['\n'.join(' '.join('.♛'[c] for c in row) for row in b) for b in results]", MATRIX
    ),
    "X among dots": drawn(".X"),
    "o among dashes": drawn("-o"),
    "X among noughts": drawn("OX"),
    "Q among crosses": drawn("xQ"),
    "count": returning("len(results)"),
    "None for none": returning("results or None"),
    "leetcode": LEETCODE,
    "leetcode with a helper": "def solve(board, row): pass\n" + LEETCODE,
    "model": MODEL,
}


@pytest.mark.parametrize("form", RIGHT)
def test_every_accepted_form_passes(write, form):
    result = grade(write("student.py", RIGHT[form]), n=range(1, 7))
    assert result.passed, str(result)
    assert (result.n, result.sizes) == (6, (1, 2, 3, 4, 5, 6))


NO_FALLING = edited(SOLVER, " and r - c != row - col", "")
GLOBAL = "results = []\n" + edited(SOLVER, "results, cols = [], []", "cols = []")

# The source; then n, wrong, missing and duplicates; then words of the cause.
FLAWED = {
    "live list": (edited(SOLVER, "cols[:]", "cols"), (1, 1, 1, 0), "all one list"),
    "shallow copy": (
        edited(MATRIX, "[line[:] for line in board]", "board[:]"),
        (1, 1, 1, 0),
        "only the outer list",
    ),
    "multiplied rows": (
        edited(
            SOLVER,
            "results.append(cols[:])",
            "results.append(b := [[0] * n] * n)\n            for r in range(n): b[r][cols[r]] = 1",
        ),
        (4, 1, 2, 1),
        "[[0] * n] * n",
    ),
    "from one": (edited(SOLVER, "range(n)", "range(1, n + 1)"), (1, 1, 1, 0), "counts from 1"),
    "one diagonal": (NO_FALLING, (2, 1, 0, 0), "for 'falling diagonals' is forgotten"),
    "no column": (edited(SOLVER, "c != col and ", ""), (2, 2, 0, 0), "for 'columns' is forgotten"),
    "row above only": (
        edited(SOLVER, "enumerate(cols))", "list(enumerate(cols))[-1:])"),
        (3, 2, 0, 0),
        "row above only",
    ),
    "first in a list": (returning("results[:1]"), (4, 0, 1, 0), "first solution"),
    "first, bare": (returning("results[0] if results else None"), (4, 0, 1, 0), "first solution"),
    "first matrix": (returning("results and results[0]", MATRIX), (4, 0, 1, 0), "first solution"),
    "prints": (
        edited(SOLVER, "results.append(cols[:])", "print(cols)", "return results", ""),
        (1, 0, 1, 0),
        "prints its boards",
    ),
    "no return": (edited(SOLVER, "return results", ""), (1, 0, 1, 0), "`return` is missing"),
    "global results": (GLOBAL, (2, 1, 0, 0), "keeps state"),
    "global and a demo": (GLOBAL + "print(solve(4))", (1, 2, 0, 0), "keeps state"),
    "global counter": (returning("len(results)", GLOBAL), (2, 1, 0, 0), "keeps state"),
    "short loop": (edited(SOLVER, "range(n)", "range(n - 1)"), (1, 0, 1, 0), "every column"),
    "half the first row": (
        edited(SOLVER, "range(n)", "range(n if row else (n + 1) // 2)"),
        (4, 0, 1, 0),
        "never uses d5 and e5",
    ),
    "mirrored twice": (returning("results + [b[::-1] for b in results]"), (1, 0, 0, 1), "twice"),
    "count, one diagonal": (
        returning("len(results)", NO_FALLING),
        (2, 1, 0, 0),
        "without the check for 'rising diagonals' or 'falling diagonals'",
    ),
    "classes": ("def solve(n): return [1, 0, 0, 1, 2, 1][n - 1]", (4, 0, 1, 0), "rotations"),
    "yes or no": (returning("bool(results)"), (1, 0, 1, 0), "only whether"),
    "objects": (returning("[object() for b in results]"), (1, 1, 1, 0), "not in a known form"),
    "model, one diagonal": (
        edited(MODEL, "q - range(n)", "q"),
        (2, 1, 0, 0),
        "for 'falling diagonals' is forgotten",
    ),
}


@pytest.mark.parametrize("flaw", FLAWED)
def test_a_flaw_is_reported_at_the_smallest_size_with_its_cause(write, flaw):
    source, figures, cause = FLAWED[flaw]
    result = grade(write("student.py", source), n=range(1, 7))
    assert not result.passed
    assert (result.n, result.wrong, result.missing, result.duplicates) == figures
    assert cause in result.cause


SETS = """
def solve(n):
    cols, up, down = set(), set(), set()
    def count(r):
        total = int(r == n)
        for c in range(n):
            if r < n and c not in cols and r + c not in up and r - c not in down:
                cols.add(c); up.add(r + c); down.add(r - c)
                total += count(r + 1)
                cols.remove(c); up.remove(r + c); down.discard(r - c)
        return total
    return count(0)
"""
GENERATOR = """
def solve(n, q=()):
    if len(q) == n:
        yield q
    for c in range(n):
        if all(abs(c - x) not in (0, len(q) - r) for r, x in enumerate(q)):
            yield from solve(n, (*q, c))
"""
NO_POP = edited(SOLVER, "cols.pop()", "")
NO_CORNERS = "[b for b in results if not {b[0], b[-1]} & {0, n - 1}]"

# Mistakes whose answers resemble those of another; then words of the cause's first sentence.
LOOKALIKES = {
    "long loop": (edited(SOLVER, "range(n)", "range(n + 1)"), "run too far"),
    "eight columns": (edited(SOLVER, "range(n)", "range(8)"), "fixed at 8"),
    "n ignored": (edited(SOLVER, "    results, cols", "    n = 6\n    results, cols"), "be fixed"),
    "no pop": (NO_POP, "taken back out of `cols`"),
    "no pop, or None": (returning("results or None", NO_POP), "taken back out of `cols`"),
    "square not cleared": (edited(MATRIX, "board[row][col] = 0", ""), "out of `board`"),
    "one set not cleared": (edited(SETS, "; down.discard(r - c)", ""), "out of `down`"),
    "abs in a set": (edited(LEETCODE, "{r - c", "{abs(r - c)"), "abs() on line 6"),
    "abs added": (edited(SETS, "r - c", "abs(r - c)"), "abs() on line 7"),
    "one row": (edited(MATRIX, "[[0] * n for _ in range(n)]", "[[0] * n] * n"), "all one list"),
    "no yield from": (edited(GENERATOR, "yield from ", ""), "`yield from` may be missing"),
    "never started": (edited(SOLVER, "place(0)", ""), "never start"),
    "from column 1": (edited(SOLVER, "range(n)", "range(1, n)"), "range(1, n) on line 10"),
    "half": (FLAWED["half the first row"][0], "mirror images"),
    "no corners": (returning(NO_CORNERS), "too strict"),
    "no corners, counted": (returning(f"len({NO_CORNERS})"), "too strict"),
}


@pytest.mark.parametrize("flaw", LOOKALIKES)
def test_the_table_tells_similar_flaws_apart(write, flaw):
    source, cause = LOOKALIKES[flaw]
    assert cause in grade(write("student.py", source)).render("csv")


@pytest.mark.parametrize("source", [SOLVER, MATRIX, LEETCODE, MODEL, SETS, GENERATOR])
def test_right_code_shows_no_slip(write, source):
    assert likely_slip(write("student.py", source)) is None


@pytest.mark.parametrize("pair", ["len(results), results", "results, 0.5"])
@pytest.mark.parametrize("n", [None, 6])
def test_a_number_beside_the_boards_is_not_read_as_a_board(write, pair, n):
    result = grade(write("student.py", returning(pair)), n=n)
    assert (result.problem, result.example) == ("it returned a number and a list together", "")
    assert "only a list of boards" in result.cause


def test_what_is_no_board_at_all_is_no_wrong_answer(write):
    result = grade(write("student.py", returning("{'boards': results}")), n=4)
    assert result.outcome == UNREAD and "which is not a board" in result.problem


def test_a_result_is_true_only_if_it_passed(write):
    right, wrong = write("right.py", SOLVER), write("wrong.py", NO_FALLING)
    assert grade(right, n=4) and grade([right], n=4)
    assert not grade(wrong, n=4) and not grade([right, wrong], n=4)


def test_a_folder_is_refused_with_what_to_write(cli, tmp_path):
    assert f"write {tmp_path / '*'}" in cli("grade", tmp_path).refusal()
    assert grade([tmp_path], n=4).grades[0].problem.endswith("*")  # not *.py: some may be in C


def test_the_default_sizes_are_one_to_eight(cli, write):
    status, out, err = cli("grade", write("right.py", SOLVER))
    assert (status, err) == (0, "")
    assert out.endswith("right.py passed: it agrees with queens at n=1-8.\n")


@pytest.mark.slow
def test_a_forgotten_diagonal_shows_the_two_queens(cli, write):
    path = write("student.py", NO_FALLING)
    status, out, _ = cli("grade", path)
    assert status == 1
    assert "a2 and b1:\n2 [Q] .\n1  . [Q]\n" in out
    report = json.loads(cli("grade", path, "-n", 8, "--format", "json").out)
    figures = [report[key] for key in ("passed", "n", "wrong", "missing", "duplicates")]
    assert figures == [False, 8, 2113 - 92, 0, 0]


@pytest.mark.slow
def test_ninety_two_copies_of_a_live_list_fail(write):
    result = grade(write("student.py", FLAWED["live list"][0]), n=8)
    assert (result.wrong, result.missing, result.repeated, result.duplicates) == (1, 92, 91, 91)
    assert "all one list" in result.cause


BUILT_IN = "[b for b in results if b[2] == 0]"  # a4 on the 6x6 board
TAKEN = "[b for b in results if all(b[r] == c for r, c in given)]"


def taking_given(expression):
    return edited(returning(expression), "def solve(n)", "def solve(n, given=())")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (returning(BUILT_IN), None),
        (taking_given(TAKEN), None),
        (MODEL, None),
        (returning(f"[[b.index(c) for c in range(n)] for b in {BUILT_IN}]"), "swaps rows"),
        (taking_given(TAKEN.replace("b[r] == c", "b[c] == r")), "swaps rows"),
        (returning("[b for b in results if b[3] == 0]"), "upside down"),
        (SOLVER, "ignores the given squares"),
    ],
)
def test_given_squares_tell_rows_from_columns(write, source, cause):
    result = grade(write("student.py", source), n=6, given="a4")
    assert result.passed == (cause is None)
    assert (cause or "") in result.cause


@pytest.mark.slow
def test_squares_imply_the_models_own_size(cli, write):
    source = returning("[b for b in results if all(b[r] != c for r, c in block)]")
    path = write("student.py", edited(source, "def solve(n)", "def solve(n, block)"))
    assert "4  . [.] Q" in cli("grade", write("all.py", SOLVER), "--given", "b4").out
    assert cli("grade", path, "--block", "a8,b3").out.endswith("at n=8.\n")


@pytest.mark.slow
def test_against_another_model(cli, write):
    path = write("student.py", NO_FALLING)
    assert cli("grade", path, "--against", "semi-queens", "-n", "1-6").status == 0
    assert "wrapped" in cli("grade", write("q.py", SOLVER), "--against", "toroidal", "-n", 4).out


def test_a_parameter_reaches_the_model_and_the_solver(cli, write):
    source = "from math import comb, perm\ndef solve(n, k=0): return comb(n, k) * perm(n, k)"
    options = ["--against", "pieces", "--set", "piece=rook", "--set", "k=2", "-n", "2-4"]
    assert cli("grade", write("rooks.py", source), *options).status == 0


def test_only_the_best_boards_pass_an_objective(write):
    result = grade(write("student.py", SOLVER), against="weighted", n=5)
    assert "not the best" in result.cause


@pytest.mark.skipif(sys.platform == "win32", reason="a file's name cannot have | or < there")
def test_several_files_give_one_table(cli, write, tmp_path):
    files = [write("a.py", "def solve(n:"), tmp_path / "gone.py", write("c|<b>.py", SOLVER)]
    status, out, _ = cli("grade", *files, "-n", 4, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert (status, [row["result"] for row in rows]) == (1, [UNREAD, UNREAD, "passed"])
    assert "SyntaxError" in rows[0]["likely cause"] and "cannot read" in rows[1]["likely cause"]

    book = grade(files[2:] * 2, n=4)
    assert book.passed and str(book).splitlines()[4:] == ["Passed: 2 of 2."]
    assert [entry["n"] for entry in json.loads(book.render("json"))["files"]] == [4, 4]
    assert "c|&lt;b&gt;.py" in book.render("html")
    assert r"c\|&lt;b&gt;.py" in book.render("github")
    assert r"c\textbar{}" in book.grades[0].render("latex")
    assert book.render("latex").count(r"\linewidth") == 4
    with pytest.raises(InputError, match="unknown format"):
        book.render("pdf")


def test_a_file_saved_on_windows(tmp_path):
    path = tmp_path / "my solver (2).py"
    path.write_bytes(textwrap.dedent(SOLVER).replace("\n", "\r\n").encode("utf-16"))
    assert grade(path, n=4).passed


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["-n", 14], "more solutions than the limit"),
        (["-n", 10**6], "limit is 20"),
        (["--against", "quens"], "did you mean"),
        (["--set", "k=1"], "unknown queens parameter"),
        (["--set", "against=cube"], "--against"),
        (["--given", "z9"], "off the 8x8 board"),
        (["--time-limit", 0], "above 0"),
    ],
)
def test_bad_options_are_refused(cli, write, options, words):
    assert words in cli("grade", write("student.py", SOLVER), *options).refusal()


def test_a_missing_file_or_writing_over_one_is_refused(cli, write, tmp_path):
    assert "cannot read" in cli("grade", tmp_path / "gone.py").refusal()
    path = write("student.py", SOLVER)
    assert "also an input" in cli("grade", path, "-o", path).refusal()
