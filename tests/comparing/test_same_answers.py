"""That two models have the same answers is a claim, so it is tested against brute force."""

import csv
import io
import json
import random
from itertools import combinations, product

import pytest

from queenslab import Model, any_of, compare, load, predicate
from queenslab.solver_api import Solver, Status
from tests.conftest import examples

SOLVER = "forward-checking"
PAIRWISE = """
from itertools import combinations
from queenslab import Model

def build(n=8, slip=False):
    model = Model()
    q = model.one_per_row(n)
    for a, b in combinations(range(n), 2):
        model.require("apart", q[a] != q[b], q[a] - q[b] != a - b)
        if not slip:
            model.require("falling", q[a] - q[b] != b - a)
    return model
"""
PER_SQUARE = """
from queenslab import Model

def build(n=8):
    model = Model()
    x = model.per_square(n, pieces="*")
    model.require("lines", (sum(x[s] for s in line) <= 1 for line in model.board.lines()))
    model.require("rows", (sum(x[r, c] for c in range(n)) == 1 for r in range(n)))
    return model
"""


def allowing(model, variables, rows):
    rows = set(rows)
    model.require("listed", predicate(lambda *values: values in rows, *variables))
    return model


def report(*models, **options):
    return json.loads(compare(models, SOLVER, **options).render("json"))


def test_three_statements_of_queens(cli, write):
    models = ["queens", write("pairwise.py", PAIRWISE), write("per_square.py", PER_SQUARE)]
    status, out, _ = cli("compare", *models, "-n", 5, "--solver", SOLVER)
    assert status == 0
    assert [row.split()[0] for row in out.splitlines()[2:5]] == ["queens", "pairwise", "per_square"]
    assert out.endswith(
        "queens, pairwise and per_square have the same answers, by occupied squares: 10 each.\n"
    )


def test_a_difference_is_shown_and_is_no_failure(cli, write):
    command = ["compare", "queens", write("pairwise.py", PAIRWISE), "-n", 4, "--set", "slip=true"]
    command += ["--solver", f"{SOLVER},backtracker"]
    status, out, _ = cli(*command)
    assert status == 0
    assert "pairwise and queens have different answers, by occupied squares: 7 against 2" in out
    assert "queens n=4 lacks it, as rule 'rising diagonals' is broken" in out
    found = json.loads(cli(*command, "--format", "json").out)
    assert (found["agree"], found["same_answers"], found["faults"]) == (True, False, [])
    assert found["difference"]["has"] == {"model": "pairwise", "parameters": {"n": 4, "slip": True}}
    assert [run["parameters"] for run in found["runs"][::2]] == [{"n": 4}, {"n": 4, "slip": True}]


def random_named_model(chance, world):
    """A model of some of `world`'s variables, and its best solutions as dictionaries."""
    names = chance.sample(sorted(world[0]), chance.randint(1, 3))
    rows = {tuple(row[name] for name in names) for row in world}
    domains = [["red", "green", "blue"] if name == "c" else [0, 1, 2] for name in names]
    if chance.random() < 0.4:
        rows ^= {tuple(map(chance.choice, domains))}
    model = Model()
    model.variable(f"own {chance.random()}", chance.sample(["blue", "pink", "red"], 2))
    xs = [model.variable(n, chance.sample(d, 3)) for n, d in zip(names, domains, strict=True)]
    each = [sum(x == v for x, v in zip(xs, row, strict=True)) == len(xs) for row in sorted(rows)]
    model.require("listed", any_of(each) if each else xs[0] != xs[0])
    if names[0] != "c" and rows and chance.random() < 0.3:
        model.maximize(xs[0])
        rows = {row for row in rows if row[0] == max(rows)[0]}
    return model, names, [dict(zip(names, row, strict=True)) for row in rows]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::queenslab.InputWarning")
def test_by_shared_names_against_brute_force():
    seen = []
    for seed in range(examples(150)):
        chance = random.Random(seed)
        every = product(range(3), range(3), ["red", "green", "blue"])
        world = [dict(zip("abc", row, strict=True)) for row in chance.sample(list(every), 3)]
        made = [random_named_model(chance, world) for _ in range(chance.choice([2, 2, 3]))]
        verdicts = set()
        for (_, names, ours), (_, others, theirs) in combinations(made, 2):
            shared = sorted({*names} & {*others})
            a, b = ({tuple(s[name] for name in shared) for s in own} for own in (ours, theirs))
            verdicts.add(a == b if shared else None)
        expected = False if False in verdicts else None if None in verdicts else True
        for number, (model, _, _) in enumerate(made):
            model.name = str(number)
        found = report(*(model for model, _, _ in made))
        assert found["same_answers"] is expected, seed
        if difference := found["difference"]:
            has, lacks = (made[int(difference[side]["model"])][2] for side in ("has", "lacks"))
            assert any(difference["answer"].items() <= s.items() for s in has), seed
            assert not any(difference["answer"].items() <= s.items() for s in lacks), seed
        seen.append(expected)
    assert min(map(seen.count, (True, False, None))) >= len(seen) / 15


def with_boards(boards, rows, cols, per_square):
    model = Model()
    if per_square:
        x = model.per_square(rows, cols, pieces="R")
        model.variable("spare", [0, 1])  # two solutions, one answer
        return allowing(model, x.values(), [tuple(int(s in b) for s in x) for b in boards])
    q = model.one_per_row(rows, cols)
    return allowing(model, q, [tuple(col for _, col in sorted(board)) for board in boards])


def orbit(board, rows, cols):
    found = set()
    for _ in range(4):
        board, rows, cols = {(c, rows - 1 - r) for r, c in board}, cols, rows
        found |= {(rows, frozenset(board)), (rows, frozenset((r, cols - 1 - c) for r, c in board))}
    return frozenset(image for height, image in found if height == rows)


@pytest.mark.slow
@pytest.mark.parametrize("unique", [False, True])
def test_by_occupied_squares_against_brute_force(unique):
    seen = []
    for seed in range(examples(80)):
        chance = random.Random(seed)
        rows, cols = chance.choice([(2, 2), (2, 3), (3, 2), (3, 3)])
        every = [frozenset(enumerate(columns)) for columns in product(range(cols), repeat=rows)]
        ours = set(chance.sample(every, 2))
        turned = {chance.choice([b for b in every if b in orbit(a, rows, cols)]) for a in ours}
        theirs = chance.choice([ours, turned, turned, set(chance.sample(every, 2))])
        models = [with_boards(own, rows, cols, chance.random() < 0.5) for own in (ours, theirs)]
        a, b = ({orbit(x, rows, cols) if unique else x for x in own} for own in (ours, theirs))
        assert compare(models, SOLVER, unique=unique).same_answers is (a == b), seed
        seen.append(a == b)
    assert min(map(seen.count, (True, False))) >= len(seen) / 15


def test_kinds_of_piece_count_where_both_models_have_them():
    def board(pieces, values):
        model = Model()
        return allowing(model, model.per_square(1, 2, pieces=pieces).values(), [values])

    assert compare([board("Qq", (1, 2)), board("qQ", (2, 1))], SOLVER).same_answers is True
    assert compare([board("Qq", (1, 2)), board("qQ", (1, 2))], SOLVER).same_answers is False
    assert compare([board("Qq", (1, 2)), board("QqK", (1, 3))], SOLVER).same_answers is False
    assert compare([board("Qq", (1, 2)), board("R", (1, 1))], SOLVER).same_answers is True


def test_a_board_and_an_array_share_names():
    model = Model()
    allowing(model, model.array("q", 4, range(4)), [(1, 3, 0, 2), (2, 0, 3, 1)])
    assert compare([load(n=4), model], SOLVER).same_answers is True


def test_two_models_that_match_a_third_may_differ():
    def model(**domains):
        made = Model()
        for name, domain in domains.items():
            made.variable(name, domain)
        return made

    comparison = compare([model(a=[1]), model(a=[1], b=[1]), model(a=[1], b=[2])], SOLVER)
    assert comparison.same_answers is False
    assert "model (2) and model (3) have different answers, by a and b" in comparison.render()


def best_of_two():
    model = Model()
    model.minimize(model.variable("x", range(2)))
    model.variable("y", range(2))
    return model


class GivesUp(Solver):
    def search(self):
        self.job.found((1, 3, 0, 2))
        return Status.TIMEOUT


class Counts(Solver):
    counts_only = True

    def search(self):
        self.job.counted(2)
        return Status.COMPLETE


class Forgets(GivesUp):
    def search(self):
        super().search()
        return Status.COMPLETE


@pytest.mark.parametrize(
    ("solvers", "options", "why"),
    [
        (SOLVER, {"first": True}, "only a first solution"),
        (GivesUp, {}, "no solver finished"),
        (Counts, {}, "counted, and not listed"),
        ([SOLVER, Forgets], {}, "something is wrong"),
        (Forgets, {}, "something is wrong"),  # the published count gives it away
    ],
)
def test_no_claim_without_every_solution(solvers, options, why):
    comparison = compare([load(n=4), load(n=4)], solvers, **options)
    assert comparison.same_answers is None
    assert why in comparison.render()


def test_one_complete_run_on_each_side_is_enough():
    assert compare([load(n=4), load(n=4)], [GivesUp, Counts, SOLVER]).same_answers is True
    assert compare([load(n=3), load("toroidal", n=3)], SOLVER, first=True).same_answers is True


def test_one_best_solution_is_not_all_of_them():
    assert compare([best_of_two(), best_of_two()], SOLVER, first=True).same_answers is None
    assert compare([best_of_two(), best_of_two()], SOLVER).same_answers is True


def test_models_with_nothing_in_common():
    assert "differ in size" in compare([load(n=4), load("toroidal", n=5)], SOLVER).render()
    assert report(load(n=4), "map-colouring")["same_answers"] is None
    assert report(load(n=4))["same_answers"] is None
    assert report(load(n=4), load(n=5))["same_answers"] is None


def test_models_are_compared_at_each_size(cli):
    command = ["compare", "queens", "toroidal", "--solver", SOLVER, "--format", "json", "-n"]
    assert json.loads(cli(*command, "3,5").out)["same_answers"] is True
    found = json.loads(cli(*command, "3-5").out)
    assert found["same_answers"] is False
    assert found["difference"]["answer"] == [[0, 1], [1, 3], [2, 0], [3, 2]]


def test_two_files_with_one_name(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in "ab":
        (tmp_path / folder).mkdir()
        write(f"{folder}/m.py", PAIRWISE)
    command = ["compare", "a/m.py", "b/m.py", "-n", 4, "--solver", SOLVER]
    rows = csv.DictReader(io.StringIO(cli(*command, "--format", "csv").out))
    assert [row["model"] for row in rows] == ["a/m.py", "b/m.py"]
    assert "also an input" in cli(*command, "-o", "b/m.py").refusal()


def test_an_interrupted_comparison_claims_no_sameness(cli, write):
    stops = PAIRWISE.replace(
        "    return", "    model.require('x', predicate(stop, *q))\n    return"
    )
    stops += "from queenslab import predicate\ndef stop(*q): raise KeyboardInterrupt\n"
    models = ["queens", write("pairwise.py", PAIRWISE), write("stops.py", stops)]
    status, out, _ = cli("compare", *models, "-n", 4, "--solver", SOLVER, "--format", "json")
    assert (status, len(json.loads(out)["runs"]), json.loads(out)["same_answers"]) == (130, 2, None)


@pytest.mark.parametrize(
    ("model", "vary"),
    [
        ("pieces", {"n": 3, "k": [None, 1]}),
        ("tsp", {"distances": [[[0, 1], [1, 0]], [[0, 1, 2], [1, 0, 3], [2, 3, 0]]]}),
    ],
)
def test_other_data_is_another_problem(model, vary):
    race = compare(model, SOLVER, vary=vary)
    assert len(race.runs) == 2 and race.same_answers is None
