"""`prune`, against the textbook's table and against pruning by brute force."""

import json
import random
from itertools import combinations, product

import pytest

from queenslab import Model, predicate
from queenslab.catalog.models import with_squares
from queenslab.explaining.pruning import prune
from queenslab.running.finding import find_solver
from queenslab.running.job import Goal, Job
from tests.conftest import ROOT, examples

AUSTRALIA = """
    from queenslab import Model

    def build():
        model = Model()
        c = {s: model.variable(s, ["R", "G", "B"]) for s in "WA NT Q NSW V SA T".split()}
        borders = "WA-NT NT-Q Q-NSW NSW-V SA-WA SA-NT SA-Q SA-NSW SA-V".split()
        model.require("borders", (c[a] != c[b] for a, b in (x.split("-") for x in borders)))
        return model
"""
STUDENTS = """
    def propagate(state, x):
        if x is not None:
            (a,) = state.domains[x]
            for y in state.neighbours(x):
                for b in [b for b in state.domains[y] if not state.allows(x, a, y, b)]:
                    state.remove(y, b)
"""


@pytest.fixture(params=["forward-checking", "a copy", "a student's"])
def forward_checking(request, write):
    if request.param == "a student's":
        return write("mine.py", STUDENTS)
    if request.param == "a copy":
        return write("copy_of_ours.py", (ROOT / "solvers" / "forward_checking.py").read_text())
    return request.param


@pytest.mark.parametrize(
    ("given", "row"),
    [
        ("", "RGB RGB RGB RGB RGB RGB RGB"),
        ("WA=R", "R GB RGB RGB RGB GB RGB"),
        ("WA=R,Q=G", "R B G RB RGB B RGB"),
        ("WA=R,Q=G,V=B", "R B G R B - RGB"),  # NSW is pruned since its border comes first
    ],
)
def test_forward_checking_australia_as_in_the_textbook(cli, write, forward_checking, given, row):
    options = ["--given", given, "--solver", forward_checking, "--format", "json"]
    status, out, _ = cli("prune", write("australia.py", AUSTRALIA), *options)
    report = json.loads(out)
    assert " ".join("".join(values) or "-" for values in report["domains"].values()) == row
    assert (status, report["failed"]) == (0, "-" in row)


def random_problem(seed):
    """A model, its domains with the given values set, the pairs allowed, and the given ones."""
    rng, model = random.Random(seed), Model()
    domains = [rng.sample(range(6), rng.randint(2, 5)) for _ in range(rng.randint(3, 6))]
    variables = [model.variable(f"v{x}", domain) for x, domain in enumerate(domains)]
    allowed = {}
    for x, y in combinations(range(len(domains)), 2):
        if rng.random() < 0.5:
            pairs = {pair for pair in product(range(6), repeat=2) if rng.random() < 0.6}
            allowed[x, y], allowed[y, x] = pairs, {(b, a) for a, b in pairs}
            test = predicate(lambda a, b, pairs=pairs: (a, b) in pairs, variables[x], variables[y])
            model.require(f"rule {x} {y}", test)
    given = {x: rng.choice(domains[x]) for x in rng.sample(range(len(domains)), rng.randint(0, 2))}
    with_squares(model, {f"v{x}": value for x, value in given.items()}, ())
    domains = [{given[x]} if x in given else set(domain) for x, domain in enumerate(domains)]
    return model, domains, allowed, given


def revised(domains, allowed, sources):
    """Keep each value that has a support in each of the sources."""
    return [
        {
            b
            for b in domain
            if all(
                any((a, b) in allowed[x, y] for a in domains[x])
                for x in sources
                if (x, y) in allowed
            )
        }
        for y, domain in enumerate(domains)
    ]


def assert_prunes_by_brute_force(solver, to_the_end):
    outcomes = set()
    for seed in range(examples(400)):
        model, domains, allowed, given = random_problem(seed)
        expected = revised(domains, allowed, given)
        while to_the_end and expected != (more := revised(expected, allowed, range(len(domains)))):
            expected = more
        pruning = prune(model, *find_solver(solver), Job(Goal.FIRST))
        assert [set(values) for values in pruning.before] == domains, seed
        assert pruning.failed == (not all(expected)), seed
        assert pruning.failed or [set(values) for values in pruning.after] == expected, seed
        outcomes.add((pruning.failed, expected == domains))
    assert len(outcomes) == 3  # a dead end, some pruning, and none


@pytest.mark.slow
def test_forward_checking_prunes_the_neighbours_of_given_values_only(forward_checking):
    assert_prunes_by_brute_force(forward_checking, to_the_end=False)


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["arc-consistency", "gac+mrv+lcv"])
def test_arc_consistency_reaches_the_fixed_point(solver):
    assert_prunes_by_brute_force(solver, to_the_end=True)


def test_an_empty_domain_is_named(cli):
    status, out, _ = cli("prune", "map-colouring", "--given", "WA=0,QLD=1,VIC=2")
    assert status == 0 and out.endswith("stops there, as nothing is left for SA.\n")
    report = json.loads(cli("prune", "map-colouring", "--given=WA=0,WA=1", "--format=json").out)
    assert report["failed"] and report["domains"]["WA"] == []


def test_a_rule_may_fail_with_no_domain_empty(cli, write):
    pigeons = """
        from queenslab import Model, all_different

        def build():
            model = Model()
            model.require("one each", all_different(model.array("hole", 3, range(2))))
            return model
    """
    _, out, err = cli("prune", write("pigeons.py", pigeons), "--solver", "gac", "--format", "csv")
    assert out.splitlines()[1] == 'hole[0],"{0, 1}","{0, 1}",'
    assert err.endswith("stops there, as rule 'one each' cannot hold.\n")


def test_a_sudoku_is_drawn_with_pencil_marks(cli):
    out = cli("prune", "sudoku", "--set", "clues=1.../..3./.4../...2").out
    before, after = ([line.split() for line in part.splitlines()] for part in out.split("After"))
    assert ["0", "|", "1", ".", ".", "."] in before and ["0", "|", "1", "23", "24", "4"] in after


def test_a_wide_domain_is_written_in_runs(cli):
    out = cli("prune", "job-shop", "--solver", "gac", "--given", "job 0[1]=3").out
    assert "job 1[0] {0..12} {0, 1, 4..9} 5" in " ".join(out.split())


def test_squares_are_clues_too(cli):
    report = json.loads(cli("prune", "-n4", "--given=a4", "--block=c3", "--format=json").out)
    assert list(report["before"].values())[:2] == [[0], [0, 1, 3]]
    assert list(report["domains"].values()) == [[0], [3], [1, 3], [1, 2]]


def test_refusals(cli):
    message = cli("prune", "--solver", "backtracker").refusal()
    assert "reports no pruning; choose from arc-consistency, " in message
    assert "a limit of 1,000,000 values" in cli("prune", "-n", 5000).refusal()
