"""Watching a program: is its board found, and are its steps those of its search?"""

from collections import Counter

import pytest

from queenslab import InputError, Status, load, replay
from queenslab.programs.program import Program
from queenslab.replay.tracing import watch
from queenslab.replay.tracing.story import story_of
from queenslab.replay.tracing.trace import Ending, read_trace
from queenslab.replay.tracing.tracer import Tracer
from tests.replay.tracing.samples import (
    MATRIX,
    NO_BOARD,
    OTHER_TREES,
    PLAIN,
    SAME_TREE,
    STACK,
    STALE,
    WRONG,
    changed,
)


@pytest.fixture
def story(tmp_path_factory):
    """Traces in this process, which is quicker than the runner's."""

    def tell(source, n=6, **settings):
        folder, names = tmp_path_factory.mktemp("trace"), {"__name__": "mine"}
        exec(compile(source, "mine.py", "exec"), names)
        with Tracer("mine.py", folder, side=n + 2, most=400_000):
            answer = names["solve"](n)
            answer = answer if isinstance(answer, int) else len(list(answer))
        trace = read_trace((folder / "0").read_bytes())
        return story_of(trace, load(n=n, **settings), Ending(is_whole=True, answer=answer))

    return tell


@pytest.fixture
def watched(write):
    def run(source, max_steps=5_000, time_limit=30):
        return watch(Program(write("mine.py", source)), load(n=6), max_steps, time_limit)

    return run


def moves(steps):
    """Without the pieces that are taken back at the very end, which not every program does."""
    pairs = [(step.kind, step.square) for step in steps]
    while pairs[-1][0] == "undo":
        pairs.pop()
    return pairs


def textbook_moves(n, queens=()):
    row = len(queens)
    if row == n:
        yield "solution", None
    for col in range(n if row < n else 0):
        yield "try", (row, col)
        if any(c == col or abs(c - col) == row - r for r, c in enumerate(queens)):
            yield "reject", (row, col)
        else:
            yield "place", (row, col)
            yield from textbook_moves(n, (*queens, col))
            yield "undo", (row, col)


def kinds(steps):
    return Counter(step.kind for step in steps)


def line_of(source, step):
    return source.splitlines()[step.line - 1].strip()


@pytest.mark.slow
@pytest.mark.parametrize("style", PLAIN)
def test_a_plain_backtracker_takes_the_textbooks_steps_in_any_style(story, style):
    steps = story(PLAIN[style]).steps
    assert moves(steps) == [("start", None), *textbook_moves(6)][:-1]
    assert 1 + kinds(steps)["place"] == 153
    assert all(bool(step.rule) == (step.kind == "reject") for step in steps)


@pytest.mark.slow
@pytest.mark.parametrize("style", SAME_TREE)
def test_other_orders_have_a_tree_of_the_same_size(story, style):
    steps = story(SAME_TREE[style]).steps
    assert (1 + kinds(steps)["place"], kinds(steps)["solution"]) == (153, 4)
    assert not any(step.rule for step in steps if step.kind != "reject")


@pytest.mark.slow
@pytest.mark.parametrize("style", ["a matrix, by column", "a list of rows, by column"])
def test_a_program_that_fills_columns_is_drawn_so(story, style):
    placed = [step.square for step in story(SAME_TREE[style]).steps if step.kind == "place"]
    assert placed[:3] == [(0, 0), (2, 1), (4, 2)]


@pytest.mark.slow
@pytest.mark.parametrize("style", OTHER_TREES)
def test_a_search_of_another_shape_finds_the_right_solutions_only(story, style):
    solutions = [s for s in story(OTHER_TREES[style], n=5).steps if s.kind == "solution"]
    assert [step.rule for step in solutions] == [None] * 10


@pytest.mark.slow
@pytest.mark.parametrize("n", [3, 4, 5])
@pytest.mark.parametrize("style", NO_BOARD)
def test_no_board_is_guessed(story, style, n):
    told = story(NO_BOARD[style], n)
    assert told.variable is None
    assert set(kinds(told.steps)) <= {"start", "call", "line", "return"}


def test_with_no_board_the_tree_is_the_recursion(story):
    steps = story(NO_BOARD["only sets"]).steps
    assert (kinds(steps)["call"], kinds(steps)["return"]) == (152, 152)
    assert [step.call for step in steps if step.call][:2] == ["go(r=0)", "go(r=1)"]


@pytest.mark.slow
@pytest.mark.parametrize("fault", WRONG)
def test_the_first_broken_rule_is_found(story, fault):
    source, rule, square = WRONG[fault]
    first = next(step for step in story(source).steps if step.kind == "place" and step.rule)
    assert (first.rule, first.square) == (rule, square)


@pytest.mark.slow
def test_a_wrong_programs_solutions_are_told_from_its_right_ones(story):
    solutions = [s for s in story(WRONG["one diagonal"][0]).steps if s.kind == "solution"]
    assert Counter(step.rule for step in solutions) == {None: 4, "falling diagonals": 79}


@pytest.mark.slow
def test_solutions_are_told_even_if_the_program_also_refuses_right_ones(story):
    source = changed(PLAIN["called, then tested"], "== row - r", "== row + r")
    names = {}
    exec(source, names)
    solutions = [step for step in story(source, n=5).steps if step.kind == "solution"]
    assert len(solutions) == names["solve"](5) and any(step.rule for step in solutions)


def test_a_list_that_is_never_popped_is_followed_until_it_outgrows_the_board(story):
    told = story(changed(STACK, "                queens.pop()\n", ""))
    assert told.why_short == "queens grows longer than the board"
    assert not kinds(told.steps)["undo"]


def test_each_step_has_the_line_that_takes_it(story):
    lines = {(step.kind, line_of(STACK, step)) for step in story(STACK).steps}
    assert lines == {
        ("start", "def search():"),
        ("try", "if fits(queens, row, col):"),
        ("reject", "return False"),
        ("place", "queens.append(col)"),
        ("solution", "found.append(queens.copy())"),
        ("undo", "queens.pop()"),
    }


@pytest.mark.slow
def test_the_models_own_rules_are_the_ones_that_count(story):
    steps = story(STACK, block="a6").steps
    assert (steps[2].kind, steps[2].rule) == ("place", "blocked squares")


@pytest.mark.slow
class TestInItsOwnProcess:
    @pytest.mark.slow
    def test_a_script_is_watched_like_a_function(self, watched):
        script = MATRIX + "for board in solve(int(input('n? '))): print(*board, '', sep='\\n')\n"
        seen = watched(script.replace("solve", "run"))
        assert (seen.variable, seen.result.nodes, seen.answer) == ("grid", 153, 4)

    def test_a_program_that_stops_at_its_first_solution_ends_there(self, watched):
        source = changed(STALE, "        return 1", "        return queens")
        source = changed(
            source,
            "total += place(queens, row + 1, n)",
            "total = place(queens, row + 1, n)\n            if total: break",
        )
        assert watched(source).steps[-1].kind == "solution"

    def test_a_crash_is_the_last_step(self, watched):
        source = changed(STACK, "queens.pop()", "queen.pop()")
        seen = watched(source)
        assert seen.result.status is Status.ERROR and "NameError" in seen.result.reason
        assert (seen.steps[-1].kind, line_of(source, seen.steps[-1])) == ("stop", "queen.pop()")
        assert seen.steps[-2].kind == "reject"

    @pytest.mark.slow
    def test_a_process_that_dies_leaves_its_steps(self, watched):
        slow = "import os, time\n" + changed(STACK, "queens.pop()", "time.sleep(1), os._exit(3)")
        seen = watched(slow)
        assert (seen.result.status, seen.result.nodes) == (Status.ERROR, 6)

    @pytest.mark.slow
    def test_an_endless_loop_is_cut_where_it_goes_round(self, watched):
        source = changed(
            STACK, "        if row == n:", "        while row == 3: pass\n        if row == n:"
        )
        seen = watched(source)
        assert "round and round" in seen.result.reason
        assert line_of(source, seen.steps[-1]) == "while row == 3: pass"

    @pytest.mark.slow
    def test_endless_recursion_shows_its_calls(self, watched):
        seen = watched(changed(STALE, "row + 1, n)", "row, n)"), max_steps=20_000)
        assert seen.variable is None and "RecursionError" in seen.result.reason

    @pytest.mark.slow
    def test_a_short_recording_still_has_its_board(self, watched):
        seen = watched(STALE, max_steps=3)
        assert [step.kind for step in seen.steps] == ["start", "try", "place"]
        assert seen.result.status is Status.LIMIT

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("source", "remark"),
        [
            (WRONG["one diagonal"][0], "at line 20: a6 and b5 break “falling diagonals”."),
            (changed(STACK, "found.append(queens.copy())", "pass"), "does not report it."),
            (
                changed(STACK, "== col:", "== col or col == 2:"),
                "c5 at line 4, which no rule forbids.",
            ),
            (NO_BOARD["only sets"], "No board was found in mine.py"),
        ],
        ids=range(4),
    )
    def test_what_is_odd_is_remarked_on(self, write, source, remark):
        (said,) = replay(load(n=6), write("mine.py", source)).remarks
        assert remark in said

    def test_the_command_writes_a_page_for_a_program_that_fails(self, cli, write, tmp_path):
        path = write("mine.py", changed(STACK, "queens.pop()", "queen.pop()"))
        outcome = cli("replay", "-n", 4, "--solver", path, "-o", tmp_path / "page.html")
        assert outcome.status == 0 and "NameError" in outcome.err
        assert "queen.pop()" in (tmp_path / "page.html").read_text(encoding="utf-8")

    @pytest.mark.slow
    def test_a_fixed_size_is_taken_unless_another_is_given(self, cli, write):
        path = write(
            "five.py", STACK.replace("solve(n)", "run(n, _)") + "print(*run(5, 0), sep='\\n')\n"
        )
        outcome = cli("replay", "--solver", path, "-o", "-")
        assert outcome.status == 0 and '"queens n=5"' in outcome.out
        assert "watch it with -n 5" in cli("replay", "-n", 6, "--solver", path, "-o", "-").refusal()

    @pytest.mark.parametrize(
        ("name", "source", "model", "cause"),
        [
            (
                "a.py",
                "class Puzzle:\n def __init__(s, n): pass\n def solve(s): pass",
                "queens",
                "a.py:Puzzle.solve",
            ),
            ("b.py", "import nothing_of_the_kind\ndef solve(n): pass", "queens", "ModuleNotFound"),
            ("c.c", "int main() {}", "queens", "not in Python"),
            ("d.py", STACK, "send-more-money", "one piece in each row"),
        ],
        ids=range(4),
    )
    def test_what_cannot_be_watched_is_refused(self, write, name, source, model, cause):
        with pytest.raises(InputError, match=cause):
            replay(model, write(name, source))
