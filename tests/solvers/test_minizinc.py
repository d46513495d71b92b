"""The MiniZinc that we write means what the model means, and its process ends when ours does."""

import operator
import os
import random
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queenslab import Model, count, list_models, load, predicate, solve
from tests.conftest import COMMAND, ENVIRONMENT, examples, run_process
from tests.formulas import CIRCUIT, DISTINCT, IMPLIES, LEX_LESS, NOT, brute_force, build, evaluate
from tests.solvers.test_random_models import (
    CONDITIONS,
    DOMAINS,
    KINDS,
    NESTED,
    NESTED_NUMBERS,
    PLACES,
)
from tests.solvers_under_test import solution_set

pytestmark = [
    pytest.mark.skipif(
        not (shutil.which("minizinc") or os.environ.get("CI")), reason="needs the minizinc program"
    ),
    pytest.mark.filterwarnings("ignore::queenslab.InputWarning"),
    pytest.mark.slow,
]


def assert_right(domains, condition, objective=None):
    model, variables = build(domains, [condition])
    if objective:
        model.maximize(evaluate(objective, variables))
    assert solution_set(model, "minizinc") == brute_force(domains, [condition], objective)


@pytest.mark.slow
@pytest.mark.parametrize("kind", range(len(KINDS)))
@settings(max_examples=examples(7))
@given(data=st.data())
def test_each_global_constraint_and_its_negation(kind, data):
    domains, condition = data.draw(PLACES), data.draw(KINDS[kind])
    assert_right(domains, condition)
    assert_right(domains, (NOT, condition))


@pytest.mark.slow
@settings(max_examples=examples(50))
@given(DOMAINS, CONDITIONS | NESTED, st.none() | NESTED_NUMBERS)
def test_random_models(domains, condition, objective):
    assert_right(domains, condition, objective)


A, B, C = (("variable", index) for index in range(3))


def times(weight, variable):
    """`weight * (variable > 0)`"""
    return operator.mul, (operator.gt, variable, 0), weight


def or_else(condition):
    return operator.or_, condition, (operator.eq, C, 1)


TRAPS = {
    "!=": or_else((operator.ne, times(2, A), 1)),
    "!= a multiple": or_else((operator.ne, times(3, A), 3)),
    "negated ==": or_else((NOT, (operator.eq, times(2, A), 1))),
    "merged terms": or_else((operator.ne, (operator.add, times(1, A), times(1, A)), 1)),
    "all_different": or_else((DISTINCT, [times(2, A), 1])),
    "circuit": (NOT, (CIRCUIT, [times(2, A), 0])),
    "negated <": or_else((NOT, (operator.lt, times(-2, A), (operator.sub, times(3, B), 1)))),
}


@pytest.mark.parametrize("condition", TRAPS.values(), ids=TRAPS)
def test_the_traps_of_weighted_conditions(condition):
    assert_right([range(2)] * 3, condition)


def test_a_trap_gives_no_false_optimum():
    assert_right([range(2)] * 3, TRAPS["!="], (operator.neg, (operator.add, A, C)))


@pytest.mark.parametrize("seed", range(examples(80)))
def test_random_weighted_models(seed):
    pick = random.Random(seed).choice
    factor = pick([2, 3, -2])

    def term():
        variable, weight = pick([A, B]), factor * pick([1, 1, 2])
        return pick([times(weight, variable)] * 4 + [(operator.mul, variable, weight)])

    left, right = pick([term(), (operator.add, term(), term())]), pick([-1, 0, 1, 2, 3, term()])
    inner = pick(
        [
            (operator.ne, left, right),
            (NOT, (operator.eq, left, right)),
            (NOT, (operator.lt, left, right)),
            (DISTINCT, [left, right]),
            (LEX_LESS, [left, A], [right, B]),
        ]
    )
    nested = pick([or_else(inner), (IMPLIES, inner, (operator.eq, C, 1)), (operator.eq, inner, C)])
    assert_right([pick([range(2), range(-1, 3)]) for _ in "abc"], nested, pick([None, None, left]))


@pytest.mark.slow
@pytest.mark.parametrize("name", list_models())
def test_every_built_in_model(name):
    ours, theirs = solve(name, "cp-sat"), solve(name, "minizinc", time_limit=60)
    assert (theirs.status, theirs.count, theirs.objective) == (ours.status, 1, ours.objective)


def test_the_file_runs_as_it_is(cli, tmp_path):
    cli("show", "toroidal", "-o", tmp_path / "torus.mzn")
    outcome = run_process("minizinc", "--solver", "gecode", "-a", tmp_path / "torus.mzn")
    assert outcome.out.count("q = ") == 28


def test_any_name_is_safe():
    model = Model()
    names = ["var", "first_fail", "a b", "a-b", "a_b_", "1st", "é", "ü", "q", "variables", 'x";%']
    xs = [model.variable(name, ["*/", "%"]) for name in names]
    model.require("alike\nconstraint false;", (x == xs[0] for x in xs))
    model.name = "name\rconstraint false;"
    assert count(model, "minizinc").count == 2


def test_what_it_cannot_take_is_refused_by_name():
    model = Model()
    x = model.array("x", 8, range(10))
    model.require("wide", predicate(lambda *values: sum(values) == 3, *x))
    assert "as a table" in solve(model, "minizinc").reason
    model = Model()
    y = model.variable("y", range(10**5))
    model.require("large", y * y > 5)
    assert "2**29" in solve(model, "minizinc").reason


def test_without_the_program_it_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = solve("queens", "minizinc")
    assert result.status == "unsupported" and "apt-get install minizinc" in result.reason


def commands_using(folder):
    """The command line of each process that works in this folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink() == folder:
                found.append((process / "cmdline").read_text())
    return found


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc/self").is_dir(), reason="reads /proc")
@pytest.mark.parametrize(
    ("ending", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGKILL", -9), (None, 3)]
)
def test_gecode_ends_with_the_command(tmp_path, ending, status):
    command = [*COMMAND, "count", "toroidal", "-n", "28", "--solver", "minizinc", "--time-limit"]
    with subprocess.Popen(
        [*command, "40" if ending else "1"],
        env=ENVIRONMENT,
        cwd=tmp_path,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        if ending:
            assert soon(lambda: "fzn-gecode" in " ".join(commands_using(tmp_path)))
            process.send_signal(getattr(signal, ending))
    assert process.returncode == status
    assert soon(lambda: not commands_using(tmp_path))


def test_a_limit_stops_it_early():
    result = solve(load("queens", n=24), "minizinc", limit=3)
    assert (result.status, result.count) == ("limit", 3)
