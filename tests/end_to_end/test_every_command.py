"""Every command, with every built-in model and solver: the right answer, or a stated refusal."""

import json

import pytest

from queenslab import list_models, load
from queenslab.language.variables import name_or_number
from tests.conftest import ROOT
from tests.solvers_under_test import ALL, solution_set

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


NOT_REPLAYED = {"bitboard", "compiled", "cp-sat", "min-conflicts", "python-constraint"}


def refuses(solver, command, model):
    """Every refusal that is expected. Any other fails the test, and so does a missing one."""
    if command == "replay":
        return solver in NOT_REPLAYED
    if command == "prune":
        return solver in NOT_REPLAYED or solver == "backtracker"
    if solver == "bitboard":  # it only counts, and only queens
        return (command, model.name) != ("count", "queens")
    if solver == "min-conflicts":  # local search proves no count and no optimum
        return command == "count" or model.objective is not None
    return False


def gives_up(solver, model, solutions):
    """Local search cannot prove that there is no solution, and may miss a lone one."""
    return solver == "min-conflicts" and (not solutions or model.name == "send-more-money")


@pytest.mark.parametrize("solver", ALL)
def test_count(cli, problem, solver):
    arguments, model, expected = problem
    outcome = cli("count", *arguments, "--solver", solver)
    if refuses(solver, "count", model):
        assert f"{solver} cannot run" in outcome.refusal()
    else:
        assert outcome[:2] == (0, f"{len(expected)}\n")


@pytest.mark.parametrize("solver", ALL)
def test_solve_and_check(cli, problem, solver, tmp_path):
    arguments, model, expected = problem
    answer, may_give_up = tmp_path / "answer.json", gives_up(solver, model, expected)
    options = ["--solver", solver, "--time-limit", 0.2 if may_give_up else 60, "-o", answer]
    outcome = cli("solve", *arguments, *options)
    if refuses(solver, "solve", model):
        assert f"{solver} cannot run" in outcome.refusal()
    elif may_give_up and (outcome.status or not expected):
        assert outcome.status == 3 and "nothing is proved" in outcome.err
    else:
        assert outcome.status == 0
        assert json.loads(answer.read_text())["count"] == min(len(expected), 1)
        assert not expected or cli("check", "--file", answer).status == 0


@pytest.mark.parametrize("solver", ALL)
def test_replay(cli, problem, solver):
    arguments, model, _ = problem
    outcome = cli("replay", *arguments, "--solver", solver, "--max-steps", 500)
    if refuses(solver, "replay", model):
        assert f"{solver} does not report its steps" in outcome.refusal()
    else:
        assert outcome.status == 0 and outcome.out.lower().startswith("<!doctype html>")


@pytest.mark.slow
@pytest.mark.parametrize("race", [[], ["--first"]], ids=["all", "first"])
def test_compare(cli, problem, race):
    arguments, model, expected = problem
    report = json.loads(
        cli("compare", *arguments, *race, "--solver", "all", "--format", "json").out
    )
    assert report["agree"] is True and report["faults"] == []
    counts = {run["solver"]: run["count"] for run in report["runs"] if run["status"] != "timeout"}
    able = {name for name in ALL if not refuses(name, "solve" if race else "count", model)}
    assert {name for name in able if not gives_up(name, model, expected)} <= counts.keys() <= able
    assert set(counts.values()) == {min(len(expected), 1) if race else len(expected)}


@pytest.mark.parametrize("solver", ALL)
def test_prune_keeps_a_solution_that_it_is_given_part_of(cli, problem, solver):
    arguments, model, expected = problem
    values = zip(model.variables, min(expected, default=()), strict=False)
    solution = {x.name: name_or_number(x, value) for x, value in values}
    given = [f"--given={name}={value}" for name, value in list(solution.items())[:2]]
    outcome = cli("prune", *arguments, *given, "--solver", solver, "--format", "json")
    if refuses(solver, "prune", model):
        assert f"{solver} reports no pruning" in outcome.refusal()
    else:
        report = json.loads(outcome.out)
        assert len(report["domains"]) == len(model.variables)
        assert all(value in report["domains"][name] for name, value in solution.items())
        assert not (report["failed"] and expected)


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


@pytest.mark.slow
def test_a_model_passes_when_graded_against_itself(cli, problem):
    (name, *settings), _, _ = problem
    file = ROOT / "models" / f"{name.replace('-', '_')}.py"
    outcome = cli("grade", file, "--against", name, *settings)
    assert outcome.status == 0, outcome
