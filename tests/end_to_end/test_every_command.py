"""Every command, with every built-in model and solver: the right answer, or a clear refusal."""

import json

import pytest

from queenslab import list_models, load
from tests.conftest import ROOT
from tests.solvers_under_test import ALL, solution_set

pytestmark = pytest.mark.slow


SMALL = {  # settings at which even the slowest solver takes a moment
    **{name: {"n": 5} for name in ("queens", "toroidal", "semi-queens", "costas", "weighted")},
    **{name: {"n": 4} for name in ("superqueens", "no-three-in-line", "pieces", "domination")},
    "peaceable": {"n": 3},
    "pawns": {"n": 4, "k": 0},
    "graph-colouring": {"edges": [[1, 2], [2, 3], [1, 3], [3, 4]]},
    "cube": {"n": 2},
    "regions": {"regions": "AABB|CCBB|CCDD|CCDD"},
}


@pytest.fixture(scope="module", params=list_models())
def problem(request):
    """A model's arguments on the command line, the model, and its solutions."""
    settings = SMALL.get(request.param, {})
    model = load(request.param, **settings)
    arguments = [request.param, *(f"--set={key}={value}" for key, value in settings.items())]
    return arguments, model, solution_set(model, "cp-sat")


@pytest.mark.parametrize("solver", ALL)
def test_solve_count_and_replay(cli, problem, solver, tmp_path):
    arguments, _, expected = problem
    arguments = [*arguments, "--solver", solver]

    counted = cli("count", *arguments)
    if solver in ("bitboard", "min-conflicts") and counted.status:
        assert f"{solver} cannot run" in counted.refusal()
    else:
        assert counted[:2] == (0, f"{len(expected)}\n")

    answer = tmp_path / "answer.json"
    solved = cli(
        "solve", *arguments, "--time-limit", 1 if solver == "min-conflicts" else 60, "-o", answer
    )
    if solver in ("bitboard", "min-conflicts") and solved.status == 2:
        assert f"{solver} cannot run" in solved.refusal()
    elif solver == "min-conflicts" and solved.status == 3:
        assert "nothing is proved" in solved.err
    else:
        assert solved.status == 0
        assert json.loads(answer.read_text())["count"] == min(len(expected), 1)
        assert not expected or cli("check", "--file", answer).status == 0

    replayed = cli("replay", *arguments, "--max-steps", 500)
    if replayed.status:
        assert "cannot be replayed" in replayed.refusal()
    else:
        assert replayed.out.lower().startswith("<!doctype html>")


@pytest.mark.parametrize("race", [[], ["--first"]], ids=["all", "first"])
def test_compare(cli, problem, race):
    arguments, _, expected = problem
    report = json.loads(
        cli("compare", *arguments, *race, "--solver", "all", "--format", "json").out
    )
    assert report["agree"] is True and report["faults"] == []
    for run in report["runs"]:
        if (run["solver"], run["status"]) != ("min-conflicts", "timeout"):
            assert run["count"] == (min(len(expected), 1) if race else len(expected))


def test_explain(cli, problem):
    arguments, _, expected = problem
    outcome = cli("explain", *arguments, "--format", "json")
    assert (outcome.status, json.loads(outcome.out)["solvable"]) == (0, bool(expected))


@pytest.mark.parametrize("format", ["text", "minizinc"])
def test_show(cli, problem, format):
    arguments, model, _ = problem
    outcome = cli("show", *arguments, "--format", format)
    assert outcome.status == 0
    assert all(rule.name in outcome.out for rule in model.rules if rule.constraints)


def test_a_model_passes_when_graded_against_itself(cli, problem):
    (name, *settings), _, _ = problem
    file = ROOT / "models" / f"{name.replace('-', '_')}.py"
    outcome = cli("grade", file, "--against", name, *settings)
    assert outcome.status == 0, outcome
