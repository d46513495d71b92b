"""`compare` and `grade` must both say what brute force says of two random models' answers."""

import json
import random
import sys
from collections import Counter
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import pytest

from queenslab import InputError, Model, compare, predicate
from queenslab.checking.answers import own_projection, repeats
from queenslab.grading.marking import mark_solutions
from queenslab.grading.student_model import StudentModel, Wanted
from queenslab.grading.summing import example
from queenslab.grading.task import Task
from queenslab.programs.runner import Terms, call_for
from tests.conftest import examples

pytestmark = pytest.mark.filterwarnings("ignore::queenslab.InputWarning")

SOLVER = "forward-checking"
COLOURS = ["red", "green", "blue"]
BUILT = []  # for the student's file to pick up


class Made(NamedTuple):
    model: Model
    answers: set  # each a frozenset of (square, letter) or of (name, value)


def allowing(model, variables, rows, chance):
    """Only these rows of numbers, beside a free variable and perhaps a worse row."""
    extra = model.variable(f"own {chance.random()}", [0, 1])
    allowed = {(*row, k) for row in rows for k in chance.choice([[0], [0, 1]])}
    if rows and chance.random() < 0.3:
        allowed = {(*row, 1) for row in rows} | {(*(x.domain[0] for x in variables), 0)}
        model.maximize(extra)
    model.require("listed", predicate(lambda *values: values in allowed, *variables, extra))
    return model


def allowing_only(model, variables, rows, chance):
    model.require("listed", predicate(lambda *row: row in rows, *variables))
    return model


def with_board(shape, boards, letters, chance, allow=allowing):
    """A model of these boards: one per row if it can be, or with its letters in any order."""
    model, (*layers, rows, cols) = Model(), shape
    fits_rows = all(sorted(square[0] for square, _ in board) == [*range(rows)] for board in boards)
    if fits_rows and not layers and len(letters) == 1 and chance.random() < 0.7:
        variables = model.one_per_row(rows, cols, piece=letters)
        values = [tuple(col for (_, col), _ in sorted(board)) for board in boards]
    else:
        pieces = "".join(chance.sample(letters, len(letters)))
        x = model.per_square(rows, cols, layers=layers[0] if layers else None, pieces=pieces)
        variables = list(x.values())
        values = [tuple(pieces.find(dict(board).get(s, "-")) + 1 for s in x) for board in boards]
    return Made(allow(model, variables, values, chance), set(boards))


def two_with_boards(chance):
    shape = chance.choice([(2, 2), (1, 3), (2, 2), (3, 1), (2, 1, 2)])
    letters, squares = chance.choice(["Q", "Q", "QK", "Qq"]), list(product(*map(range, shape)))

    def board(letters):
        if len(shape) == 2 and chance.random() < 0.5:
            taken = [(row, chance.randrange(shape[1])) for row in range(shape[0])]
        else:
            taken = chance.sample(squares, chance.randint(0, len(squares)))
        return frozenset((square, chance.choice(letters)) for square in taken)

    ours = {board(letters) for _ in range(chance.randint(0, 3))}
    more = letters + chance.choice(["", "", "R"])
    recoloured = {
        frozenset((square, chance.choice(more)) for square, _ in pieces)
        for pieces in sorted(map(sorted, ours))
    }
    theirs = chance.choice([ours, recoloured, ours ^ {board(more)}])
    allow = allowing if len(shape) == 2 else allowing_only  # beside a cube, variables count
    return with_board(shape, ours, letters, chance, allow), with_board(shape, theirs, more, chance)


def with_names(rows, chance, allow):
    model, numbers = Model(), {}
    for name in chance.sample("abc", 3):
        model.variable(name, chance.sample(COLOURS, 3) if name == "c" else range(-1, 2))
        x = model.variables[-1]
        numbers[name] = {(x.names or {}).get(k, k): k for k in x.domain}
    variables = list(model.variables)
    values = {tuple(numbers[x.name][dict(row)[x.name]] for x in variables) for row in rows}
    return Made(allow(model, variables, values, chance), rows)


def two_with_names(chance):
    every = product(range(-1, 2), range(-1, 2), COLOURS)
    rows = [frozenset(zip("abc", row, strict=True)) for row in every]
    ours = set(chance.sample(rows, chance.randint(0, 3)))
    theirs = chance.choice([ours, ours ^ {chance.choice(rows)}])
    return with_names(ours, chance, allowing_only), with_names(theirs, chance, allowing)


@pytest.fixture
def marked(write, monkeypatch):
    """As `grade` marks a model, but in this process."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    file = write("student.py", f"from {__name__} import BUILT\ndef build(): return BUILT.pop()")

    def mark(student, teacher, first=False):
        task = Task(teacher, {"given": (), "block": ()}, first, 60, own_projection(teacher))
        call = call_for(teacher, Terms(first=first))
        BUILT.append(student)
        attempt = StudentModel({call.n: Wanted.by(task, "")}, 60).load(str(file))(call).run()
        return mark_solutions(task, replace(attempt, value=json.loads(json.dumps(attempt.value))))

    return mark


@pytest.mark.slow
@pytest.mark.parametrize("pair", [two_with_boards, two_with_names])
def test_against_brute_force(marked, pair):
    seen = Counter()
    for seed in range(examples(100)):
        right, other = pair(random.Random(seed))
        wrong, missing = other.answers - right.answers, right.answers - other.answers
        is_same = not (wrong or missing)
        seen[is_same] += 1

        comparison = compare([right.model, other.model], SOLVER)
        assert comparison.same_answers is is_same, seed
        assert ("lacks it" in comparison.render()) is not is_same, seed
        found = marked(other.model, right.model)
        assert (found.wrong_count, found.missing_count) == (len(wrong), len(missing)), seed
        assert found.passed is is_same and bool(example(found)) is not is_same, seed

        assert marked(other.model, other.model).passed, seed
        assert marked(other.model, other.model, first=True).passed, seed
        if is_same or not other.answers & right.answers:  # else it depends on which comes first
            assert marked(other.model, right.model, first=True).passed is is_same, seed
    assert min(seen[True], seen[False]) >= seen.total() / 5


def one_row(pieces, *values):
    model = Model()
    x = model.per_square(1, len(values), pieces=pieces)
    model.require("fixed", (x[0, col] == value for col, value in enumerate(values)))
    return model


@pytest.mark.slow
def test_letters_that_cannot_be_matched(marked):
    assert marked(one_row("*", 1, 0), one_row("Q", 1, 0)).passed
    assert not marked(one_row("*", 0, 1), one_row("Q", 1, 0)).passed
    for student, teacher in [("R", "Qq"), ("Rr", "Q"), ("QK", "Qq")]:
        with pytest.raises(InputError, match="matched by letter"):
            marked(one_row(student, 1, 1), one_row(teacher, 1, 1))


def cube(k, pieces="Q"):
    model = Model()
    x = model.per_square(1, 1, layers=2, pieces=pieces)
    model.require("fixed", x[0, 0, 0] == 1, x[1, 0, 0] == 0)
    if k is not None:
        model.variable("k", [k])
    return model


@pytest.mark.slow
def test_the_variables_beside_a_cube_count(marked):
    assert marked(cube(1), cube(1)).passed and marked(cube(1), cube(None)).passed
    assert "k cannot be 0" in example(marked(cube(0), cube(1)))
    with pytest.raises(InputError, match="the model has none called 'k'"):
        marked(cube(None), cube(1))
    assert not marked(cube(None, "KQ"), cube(None, "QK")).passed
    with pytest.raises(InputError, match="the order of the pieces"):
        marked(cube(1, "KQ"), cube(1, "QK"))


@pytest.mark.slow
@pytest.mark.parametrize(("value", "is_same"), [(1, True), (0, False)])
def test_a_variable_beside_an_array_in_place_of_a_board_is_compared_but_not_marked(
    marked, value, is_same
):
    teacher, student = one_row("Q", 1), Model()
    teacher.variable("k", [1])
    student.array("x", (1, 1), [1])
    student.variable("k", [value])
    assert marked(student, teacher).passed and marked(student, teacher, first=True).passed
    assert compare([teacher, student], SOLVER).same_answers is is_same


def test_a_name_is_no_number(marked):
    named, numbered = Model(), Model()
    named.variable("a", ["red"])
    numbered.variable("a", [0])
    with pytest.raises(InputError, match="the values of a must be names, not numbers"):
        marked(numbered, named)
    with pytest.raises(InputError, match="the values of a must be numbers, not names"):
        marked(named, numbered)
    assert compare([named, numbered], SOLVER).same_answers is False


def test_repeats():
    assert repeats(iter("abaca")) == [None, None, 0, None, 0]
