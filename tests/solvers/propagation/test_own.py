"""A user's own `propagate`: its searches, its mistakes, and what the examiner finds."""

import copy
import json
from itertools import product
from random import Random

import pytest

from queenslab import InputError, Model, all_different, compare, count, load, search, solve, table
from queenslab.programs.program import Program, is_program
from queenslab.running.finding import find_solver
from tests.conftest import examples
from tests.solvers.propagation import students
from tests.solvers.propagation.students import source_of

pytestmark = pytest.mark.filterwarnings("ignore:.*can never hold")

FORWARD = [students.forward, students.forward_from_clues, students.forward_by_constraints]
CONSISTENT = [students.ac3, students.ac3_recursive, students.gac]
UNSOUND = [students.all_for_any, students.gives_up, students.too_eager]


def random_model(seed, objective=False):
    """The model, and all that satisfy its constraints, found in plain Python."""
    random, model = Random(seed), Model()
    domains = [sorted(random.sample(range(5), random.choice([1, 3, 4, 4]))) for _ in range(5)]
    xs = [model.variable(name, domain) for name, domain in zip("abcde", domains, strict=True)]
    rows = [row for row in product(range(5), repeat=3) if random.random() < 0.6]
    forms = [
        *[lambda a, b, c: a != b, lambda a, b, c: a <= b + 1, lambda a, b, c: abs(a - b) != 2] * 2,
        lambda a, b, c: a != 2,
        lambda a, b, c: a + b + c <= 7,
        lambda a, b, c: a * b != c,
    ]
    pairs = [(form, form) for form in forms]
    pairs.append((lambda *abc: all_different(abc), lambda *abc: len(set(abc)) == 3))
    pairs.append((lambda *abc: table(abc, rows), lambda *abc: abc in rows))
    solutions = set(product(*domains))
    for k in range(random.randint(2, 6)):
        (stated, holds), scope = random.choice(pairs), random.sample(range(5), 3)
        model.require(f"rule {k}", stated(*(xs[i] for i in scope)))
        solutions = {values for values in solutions if holds(*(values[i] for i in scope))}
    if objective:
        model.maximize(xs[0] + xs[2] - xs[4])
    return model, solutions


def found(model, solver):
    return {solution.values for solution in solve(model, solver, None).solutions}


def examined(model, propagate, like=None):
    solver, examiner = search(propagate).examining(like and find_solver(like)[1], 60)
    return found(model, solver), examiner


@pytest.mark.slow
@pytest.mark.parametrize(
    ("propagate", "nodes"), [(students.forward, 1725), (students.ac3, 769), (students.gac, 769)]
)
def test_eight_queens(propagate, nodes):
    result = count("queens", search(propagate))
    assert (result.count, result.nodes) == (92, nodes)
    assert result.rests_on == f"the pruning in {propagate.__name__}"


@pytest.mark.slow
@pytest.mark.parametrize("objective", [False, True])
def test_a_right_one_finds_all_and_is_never_marked_wrong(objective):
    tolerated = set()
    for seed in range(examples(60)):
        model, solutions = random_model(seed, objective)
        best = max((v[0] + v[2] - v[4] for v in solutions), default=0)
        expected = {v for v in solutions if not objective or v[0] + v[2] - v[4] == best}
        assert found(model, search(students.nothing)) == expected, seed
        for propagate in FORWARD + CONSISTENT:
            like = "forward-checking" if propagate in FORWARD else "arc-consistency"
            answers, examiner = examined(model, propagate, like)
            assert (answers, examiner.loss, examiner.difference) == (expected, None, None), seed
            tolerated |= examiner.tolerated
    assert {"wide", "more"} <= tolerated


@pytest.mark.slow
@pytest.mark.parametrize("propagate", UNSOUND)
def test_a_loss_is_shown_just_when_there_is_one(propagate):
    outcomes = set()
    for seed in range(examples(200)):
        model, solutions = random_model(seed)
        answers, examiner = examined(model, propagate)
        assert answers <= solutions and bool(examiner.loss) == (answers != solutions), seed
        outcomes.add(bool(examiner.loss))
        if examiner.loss:
            node, removed, solution = examiner.loss
            assert tuple(solution) in solutions - answers
            chosen = [*node.assignments, *([removed[:2]] if removed else [])]
            assert all(solution[x] == value for x, value in chosen)
    assert outcomes == {False, True}


def test_going_further_from_the_clues_is_let_pass_only_at_the_root():
    model = load("map-colouring", given="WA=0,NT=1")
    _, examiner = examined(model, students.forward_from_clues, "forward-checking")
    assert (examiner.difference, examiner.tolerated) == (None, {"clues"})
    _, examiner = examined(model, students.ac3, "forward-checking")
    assert examiner.difference[0].number == 1


@pytest.mark.slow
def test_a_recursive_one_has_room_on_a_sudoku():
    result = count("sudoku", search(students.ac3_recursive))
    assert (result.count, result.nodes) == (1, count("sudoku", "arc-consistency").nodes)


def test_the_root_is_called_for_and_then_each_clue():
    calls = []

    def propagate(state, x):
        calls.append((x, state.unassigned, list(state.domains)))

    model = Model()
    a, b = model.variable("a", ["red", "blue"]), model.variable("b", ["red", "blue"])
    model.require("rules", b == "blue", a != b)
    solve(model, search(propagate))
    assert calls[:2] == [(None, [0, 1], [{0, 1}, {1}]), (1, [0], [{0, 1}, {1}])]
    assert calls[2] == (0, [1], [{0}, {1}])


def test_what_does_no_harm():
    def propagate(state, x):
        copy.deepcopy(state.domains)[0] = set()
        state.unassigned.clear()
        state.remove(0, 99)
        try:
            students.forward(state, x)
        except BaseException:
            return [min(domain) for domain in state.domains]  # one of them is empty

    model = load(n=6)
    assert count(model, search(propagate)).nodes == count(model, "forward-checking").nodes


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("state.domains[1] = {0}", ":2: propagate raised TypeError: state.domains cannot be"),
        ("state.domains[1] -= {0}", ":2: propagate raised TypeError: state.domains cannot be"),
        ("state.domains[1].discard(0)", "'discard'; only state.remove(y, value) changes a domain"),
        ("state.domains = []", ":1: propagate replaced state.domains"),
        ("return True, []", ":1: propagate returned a value of type tuple; it must return nothing"),
        ("return state.domains.copy()", "returned a value of type list"),
        ("yield", "returned a value of type generator"),
        ("state.remove(-1, 0)", ":2: propagate raised ValueError: a variable is an index from 0"),
        ("state.remove(0, 'red')", "a value is one whole number, as in state.domains, not 'red'"),
        ("state.allows(x, 0, 1, 0)", "a variable is an index from 0 to 3, not None"),
        ("state.neighbours(x)", "a variable is an index from 0 to 3, not None"),
        ("state.allows(0, state.domains[0], 1, 0)", "a value is one whole number"),
        ("state.domains[x]", "not NoneType (at the root, where x is None)"),
        ("state.allows(0, 9, 1, 0)", "in allows(x, a, y, b): variable 0 has no 9"),
        ("state.constraints(0)[0].allows([1])", "needs a value for each of (0, 1), not [1]"),
        ("propagate(state, x)", ":2: propagate raised RecursionError"),
        ("exit()", ":2: propagate raised SystemExit"),
    ],
)
def test_misuse_is_an_error_with_its_line(write, line, message):
    file = write("mine.py", f"def propagate(state, x):\n    {line}\n")
    result = count(load(n=4), f"{file}+mrv")
    assert result.status == "error" and message in result.reason


@pytest.mark.slow
def test_an_endless_one_is_named(write):
    file = write("mine.py", "def propagate(state, x):\n    while True: pass\n")
    assert f"inside propagate ({file}:1)" in count("queens", file, time_limit=0.1).reason


@pytest.mark.slow
def test_every_command_says_what_its_result_rests_on(cli, write, tmp_path):
    solver = ("--solver", f"{write('mine.py', source_of(students.too_eager))}+mrv+degree")
    for command in ("count -n 5", "solve -n 3", "solve knapsack", "prune", "replay -n 4"):
        assert "rests on the pruning in mine.py" in cli(*command.split(), *solver).err, command
    assert "no solution, if the pruning in mine.py is right" in cli("solve", "-n", 3, *solver).out
    report = json.loads(cli("count", "-n", 5, *solver, "--format", "json").out)
    assert report["rests_on"] == "the pruning in mine.py"
    caveat = "the result of mine.py+mrv+degree rests on its own pruning"
    assert caveat in compare(load(n=5), solver[1]).verdict
    assert caveat in compare("queens", solver[1], over={"n": [4, 5]}).verdict


def test_a_file_has_heuristics_too_and_may_lend_only_those(write):
    order = "\ndef order(state, x):\n    return sorted(state.domains[x], reverse=True)\n"
    file = write("mine.py", source_of(students.nothing) + order)
    alone = solve(load(n=4), file)
    with pytest.warns(match="the propagate in .*mine.py is not used here"):
        lent = solve(load(n=4), f"arc-consistency+{file}")
    assert alone.solutions[0].values == lent.solutions[0].values == (2, 0, 3, 1)
    assert alone.nodes > lent.nodes and not lent.rests_on
    with pytest.raises(InputError, match="has a propagate, and no heuristic"):
        count("queens", f"gac+{write('bare.py', source_of(students.forward))}")


@pytest.mark.slow
def test_an_optimum_that_rests_on_it_is_not_proved(cli, write):
    file = write("top.py", "def propagate(state, x):\n    if x is None: state.remove(0, 1)")
    result = solve("knapsack", file)
    assert (result.objective, result.optimum_proved) == (43, False)
    assert "not proved best" in result.render("svg")
    assert "43 is not proved best" in cli("solve", "knapsack", "--solver", file).err
    assert "43, not proved best" in compare("knapsack", file).verdict


@pytest.mark.slow
def test_a_crash_affects_only_its_own_row(cli, write, tmp_path):
    solvers = f"{write('bad.py', 'def propagate(state, x): state.domains[x]')},gac"
    runs = compare(load(n=4), solvers.split(",")).runs
    assert [(run.status, run.count) for run in runs] == [("error", 0), ("complete", 2)]
    cli("replay", "-n", 4, "--solver", solvers, "-o", page := tmp_path / "page.html")
    assert "propagate raised TypeError" in page.read_text(encoding="utf-8")


@pytest.mark.slow
def test_numpys_false_is_false():
    import numpy as np

    assert count(load(n=4), search(lambda state, x: np.all([True]))).count == 2
    assert count(load(n=4), search(lambda state, x: np.all([False]))).nodes == 1


@pytest.mark.parametrize("command", ["count", "solve", "prune"])
def test_what_it_prints_does_not_spoil_json(cli, write, command):
    file = write("mine.py", "def propagate(state, x): print('here')")
    done = cli(command, "-n", 4, "--solver", file, "--format", "json")
    assert json.loads(done.out)["solver"] == "mine.py" and "here" in done.err


OWN = "def propagate(csp, x): helper(csp)\ndef helper(csp, queue=None): csp.domains\n"


@pytest.mark.parametrize(
    ("source", "alone", "with_suffix"),
    [
        (OWN, True, True),
        (f"'My homework.'\nimport logging\nlog = logging.getLogger()\n{OWN}", True, True),
        ("def ac3(s, x): pass\npropagate = ac3", True, True),
        ("from beside import two as propagate", True, True),
        ("def propagate(csp, newVar=None): csp.domains", True, True),
        (OWN + "def choose(state): pass", True, True),
        (OWN + "def test_it(): propagate(None, 0)", False, True),
        (OWN + "def choose(state): propagate(state, 0)", False, True),
        (OWN + "def queens(n): pass", False, True),
        (OWN + "from beside import one as solve", False, True),
        (OWN + "for x in range(8): print(x)", False, True),
        (OWN + "total = propagate([], 0)", False, True),
        ("def propagate(n, q): place(n, q)\ndef place(n, q=()): propagate(n, q)", False, True),
        ("def propagate(n): pass", False, False),
        ("def propagate(n, q=()): propagate(n, q)", False, False),
        ("from beside import one as propagate", False, False),
    ],
)
def test_what_is_taken_for_a_propagation(write, source, alone, with_suffix):
    write("beside.py", "def one(n): pass\ndef two(state, x): pass")
    file = write("mine.py", source)
    assert Program.named(file).is_propagation() == alone
    assert is_program(f"{file}:propagate") != with_suffix
    assert Program.named(f"{file}+mrv").is_propagation()


def test_where_the_user_says_so_the_file_may_hold_anything(cli, write):
    rest = "\ndef solve(n): propagate(n, 0)\nif __name__ == '__main__': solve(int(input()))"
    file, model = write("mine.py", source_of(students.forward) + rest), load(n=4)
    for solver in (f"{file}:propagate", f"{file}+mrv", f"{file}:propagate+mrv", search(file)):
        assert count(model, solver).nodes == 17
    assert "mine.py prunes 6 values" in cli("prune", "-n", 4, "--given", "a4", "--solver", file).out


def test_a_helper_called_order_is_no_heuristic(write):
    file = write("mine.py", "def order(arcs): pass\ndef propagate(state, x): order([])")
    assert count(load(n=4), file).count == 2
