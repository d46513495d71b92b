"""`explain` on arrays, named values and global constraints, against brute force."""

import json
import re
from contextlib import suppress
from itertools import product
from queue import Empty, SimpleQueue

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queenslab import Model, all_different, circuit, explain, load, regular
from queenslab.explaining import reasoning
from queenslab.explaining.deletion import shrinking
from queenslab.explaining.puzzle import Puzzle
from queenslab.explaining.subproblems import Subproblems
from queenslab.running import progress
from tests import formulas
from tests.conftest import examples
from tests.formulas import Increasing

PUZZLE = "..16....33.8...42..4...571...3.91..7...43....5..7..8......43958..4.5..71...1..3.."
CELLS = list(product(range(4), repeat=2))
UNITS = {
    "rows": lambda r, c: r,
    "columns": lambda r, c: c,
    "boxes": lambda r, c: (r // 2, c // 2),
}


def sudoku(clues, box=2):
    side, model = box * box, Model()
    rows = [[clues.get((r, c)) for c in range(side)] for r in range(side)]
    x = model.array("x", (side, side), range(1, side + 1), given=rows)
    corners = product(range(0, side, box), repeat=2)
    model.require("rows", map(all_different, x))
    model.require("columns", map(all_different, x.T))
    model.require("boxes", (all_different(x[r : r + box, c : c + box]) for r, c in corners))
    return model


def completions(clues, rules=tuple(UNITS), grid=None):
    """Every way to fill the 4x4 grid, by plain backtracking from the clues on."""
    grid = grid or {}
    if len(grid) == len(CELLS):
        yield grid
        return
    cell = next(cell for cell in [*clues, *CELLS] if cell not in grid)
    taken = {v for at, v in grid.items() if any(UNITS[r](*at) == UNITS[r](*cell) for r in rules)}
    for value in {clues[cell]} - taken if cell in clues else {1, 2, 3, 4} - taken:
        yield from completions(clues, rules, grid | {cell: value})


def is_solvable(clues, rules=tuple(UNITS)):
    return next(completions(clues, rules), None) is not None


def by_cell(values):
    return {tuple(map(int, re.findall(r"\d", name))): value for name, value in values.items()}


def without(items, key):
    return {other: value for other, value in items.items() if other != key}


@pytest.mark.slow
@settings(max_examples=examples(40))
@given(st.dictionaries(st.sampled_from(CELLS), st.integers(1, 4), max_size=6))
def test_small_sudokus_against_brute_force(clues):
    found, solutions = explain(sudoku(clues)), list(completions(clues))
    assert found.solvable == bool(solutions)
    if solutions:
        taken = {cell: {grid[cell] for grid in solutions} for cell in CELLS if cell not in clues}
        forced = {cell: min(values) for cell, values in taken.items() if len(values) == 1}
        assert by_cell(found.forced_values) == forced
        assert ("no other solution" in str(found)) == (len(solutions) == 1)
        return
    blamed, repairs = by_cell(found.clues), by_cell(found.repairs)
    assert blamed.items() <= clues.items() and not is_solvable(blamed, found.rules)
    assert all(is_solvable(without(blamed, cell), found.rules) for cell in blamed)
    assert all(is_solvable(blamed, set(found.rules) - {rule}) for rule in found.rules)
    assert repairs.keys() == {cell for cell in clues if is_solvable(without(clues, cell))}
    assert all(is_solvable(clues | {cell: value}) for cell, value in repairs.items())


@pytest.mark.slow
def test_a_wrong_clue_that_repeats_no_digit_is_found():
    clues = {divmod(at, 9): int(digit) for at, digit in enumerate(PUZZLE) if digit != "."}
    found = explain(sudoku(clues | {(0, 0): 2}, box=3))
    assert found.clues["x[0, 0]"] == 2 and found.repairs["x[0, 0]"] == 9
    assert "0 |[2]" in str(found)
    assert json.loads(found.render("json"))["repairs"] == found.repairs


def test_the_reasoning_speaks_of_cells_and_blocks():
    found = explain(sudoku({(0, 0): 1, (0, 1): 2, (1, 2): 3, (2, 3): 3}))
    assert found.solvable is False
    assert re.search(r"(x\[\d, \d\] has|[Tt]he \d of x\[[\d:]+, [\d:]+\]) ", found.reasoning[0])
    assert "which needs one of" not in str(found)


def test_values_go_by_their_names():
    def flag(clues):
        model = Model()
        stripes = model.array("stripes", 3, ["red", "white", "blue"], given=clues)
        pole = model.variable("pole", ["blue", "gold"])
        model.require("three colours", all_different(stripes))
        model.require("the pole matches", pole == stripes[2])
        return model

    found = explain(flag(["red", None, None]))
    assert found.forced_values == {"stripes[1]": "white", "stripes[2]": "blue", "pole": "blue"}
    assert "pole = blue and the cells marked below" in str(found)
    assert re.search(r"red +\[white\] +\[blue\]", str(found))
    found = explain(flag(["blue", None, None]))
    assert (found.clues, found.repairs.keys()) == ({"stripes[0]": "blue"}, {"stripes[0]"})
    assert found.reasoning and not re.search(r"= \d", " ".join(found.reasoning))


def test_a_rule_of_the_users_called_clues_is_a_rule():
    model = Model()
    x = model.array("x", 2, range(2), given=[0, None])
    model.require("clues", x[0] == 1)
    found = explain(model)
    assert (found.clues, found.rules) == ({"x[0]": 0}, ("clues",))


@pytest.mark.parametrize(
    ("rule", "clues", "blamed"),
    [
        (circuit, [1, 0, None, None], {"x[0]": 1, "x[1]": 0}),
        (Increasing, [0, 2, None, None], {"x[1]": 2}),
        (
            lambda x: regular(x, {(0, 0): 0, (0, 1): 1, (1, 1): 1}, 0, [1]),
            [0, 1, None, 0],
            {"x[3]": 0},
        ),
    ],
)
def test_a_global_constraint_takes_part_in_the_reasoning(rule, clues, blamed):
    model = Model()
    model.require("mine", rule(model.array("x", 4, range(4), given=clues)))
    found = explain(model)
    assert (found.clues, found.rules) == (blamed, ("mine",))
    assert "'mine'" in " ".join(found.reasoning)


@pytest.mark.slow
@settings(max_examples=examples(150))
@given(st.lists(formulas.formulas(1, with_kinds=True)[1], min_size=1, max_size=3))
@pytest.mark.filterwarnings("ignore::queenslab.InputWarning")
def test_no_deduction_from_a_global_constraint_loses_a_solution(conditions):
    domains = [range(-1, 2), range(3), [0, 2, 3]]
    try:
        model, _ = formulas.build(domains, conditions)
    except ZeroDivisionError:
        return
    puzzle = Puzzle(model, model.rules, [], lambda: None)
    position, solutions = reasoning.start(puzzle), formulas.brute_force(domains, conditions, None)
    position.propagate()
    for values in solutions:
        assert set(enumerate(values)).isdisjoint(position.out)
    assert not solutions or reasoning.refute(puzzle) is None


@given(st.lists(st.sets(st.integers(0, 11), min_size=1), min_size=1, max_size=4))
def test_shrinking_ends_at_a_minimal_set(conflicts):
    def suffices(items):
        return any(conflict <= set(items) for conflict in conflicts)

    def missed(kept, dropped):
        """A solution that keeps to as many of the dropped items as it can."""
        met = list(kept)
        for item in dropped:
            met += [] if suffices([*met, item]) else [item]
        return [] if suffices(kept) else [item for item in dropped if item not in met]

    for needed, undecided in shrinking(list(range(12)), missed):
        assert suffices(needed + undecided)
    assert not undecided and not any(suffices(set(needed) - {item}) for item in needed)


def test_progress_is_shown_without_a_terminal(monkeypatch, capsys):
    solve, lines = Subproblems.solve, SimpleQueue()

    def after_two_lines(subproblems, *arguments):
        """The second line is surely made while this question is open."""
        for _ in range(lines.qsize() + 2):
            with suppress(Empty):
                lines.get(timeout=2)
        return solve(subproblems, *arguments)

    monkeypatch.setattr(progress, "_LOG_EVERY", 0.01)
    monkeypatch.setattr(progress, "print", lambda *a, **k: lines.put(print(*a, **k)), raising=False)
    monkeypatch.setattr(Subproblems, "solve", after_two_lines)
    explain(load(n=4, block="b4,c4"), progress=True)
    assert re.search(
        r"queens n=4: 0:00:\d\d, no solution, 1 to blame, 50%", capsys.readouterr().err
    )
