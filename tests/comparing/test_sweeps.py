"""`--vary` and `--over`: every row is labelled, and a time-out never flatters a median."""

import csv
import gc
import io
import json
import random
import sys
from itertools import product
from statistics import median

import pytest

from queenslab import InputError, compare, load
from queenslab.comparing.sweeps.plotting import plot_of
from queenslab.solver_api import Solver, Status

SOLVER = "forward-checking"
ANYTHING = """
from queenslab import Model

def build(n=2, k=0, on=False, word="a", items=None, share=0.5, nodes=0, seed=0):
    model = Model()
    x = model.variable("x", range(n))
    model.require("at least", x >= k + seed + on)
    return model
"""


@pytest.fixture
def model(write):
    return write("any.py", ANYTHING)


@pytest.fixture
def run(cli, model):
    return lambda *arguments: cli("compare", model, "--solver", SOLVER, *arguments)


def rows_of(outcome):
    return list(csv.DictReader(io.StringIO(outcome.out)))


def scripted(*outcomes):
    """A solver whose run for each seed has the given status, seconds and nodes."""

    class Scripted(Solver):
        def search(self):
            seed = self.model.parameters["seed"]
            status, self.job.seconds, self.job.nodes = outcomes[seed]
            if isinstance(status, BaseException):
                raise status
            for x in range(seed, self.model.parameters["n"]):
                self.job.found([x])
            return status

    return Scripted


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("on=true,no,yes", [True, False]),
        ("n=1-3,5", [1, 2, 3, 5]),
        (" k = -2--1 , 0-10:5", [-2, -1, 0, 5, 10]),
        ("share=0-0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("share=1e-3,-0.5", [0.001, -0.5]),
        ('word=b,7,"c,d","1-2",x-y', ["b", "7", "c,d", "1-2", "x-y"]),
        (
            'items=[1,2],[[3],["]"]],{"a":1,"b":2},null',
            [[1, 2], [[3], ["]"]], {"a": 1, "b": 2}, None],
        ),
    ],
)
def test_lists_and_ranges_of_any_type(run, text, values):
    runs = json.loads(run("--vary", text, "--format", "json").out)["runs"]
    assert [run["parameters"][text.split("=")[0].strip()] for run in runs] == values


def test_several_parameters_give_every_combination(run):
    arguments = ["-n", "3,4", "--vary", "k=0", "--vary", "on=true,false", "--vary", "k=1"]
    rows = rows_of(run(*arguments, "--format", "csv"))
    assert list(rows[0])[-3:] == ["nodes", "k", "on"]
    assert [(row["n"], row["k"], row["on"], int(row["count"])) for row in rows] == [
        (str(n), str(k), str(on).lower(), n - k - on)
        for n, k, on in product([3, 4], [0, 1], [True, False])
    ]
    assert run(*arguments).out.split()[:4] == ["n", "k", "on", "solver"]


def test_labels_stay_apart_from_figures_and_stay_text(run):
    vary = ["--vary", "nodes=7,8", "--vary", "word==cmd,<b>", "--vary", "share=-0.5"]
    row = rows_of(run(*vary, "--format", "csv"))[0]
    assert (row["nodes (parameter)"], row["word"], row["share"]) == ("7", "'=cmd", "-0.5")
    assert row["nodes"] == "3"
    assert "<b>" not in run(*vary, "--format", "html").out


def test_an_n_that_is_not_the_boards_side_has_its_own_column(cli, write):
    source = (
        "from queenslab import Model\ndef build(n):\n m = Model(); m.one_per_row(n, 2); return m"
    )
    outcome = cli(
        "compare", write("tall.py", source), "-n", "1,3", "--solver", SOLVER, "--format=csv"
    )
    assert [(row["n"], row["n (parameter)"]) for row in rows_of(outcome)] == [
        ("2", "1"),
        ("2", "3"),
    ]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--vary k", "KEY=VALUES"),
        ("--vary k=1,,2", "KEY=VALUES"),
        ("--over =1", "KEY=VALUES"),
        ("--vary kk=1,2", "did you mean 'k'"),
        ("queens --vary kk=1,2", "did you mean 'k'"),
        ("--vary k=3-1", "backwards"),
        ("--vary k=1-3:0", "above 0"),
        ("--vary share=0.1-0.5", "needs a step"),
        ("--vary items=[1,2", "brackets"),
        ("--vary k=1,x", "whole number"),
        ("--vary on=true,maybe", "true or false"),
        ("--vary n=0-3", "1 or more"),
        ("--over seed=0-999999999999", "limit of 10,000"),
        ("--vary k=1-200 --over seed=1-200", "40,000 models"),
        ("--vary k=1,2 --set k=3", "choose one"),
        ("--vary k=1,2 --over k=3", "choose one"),
        ("--vary n=1,2 -n 3", "only one of them"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_search(run, arguments, complaint):
    outcome = run(*arguments.split())
    assert complaint in outcome.refusal() and not outcome.out


def test_a_models_seed_is_not_the_solvers(cli, model):
    assert "--seed" in cli("compare", "queens", "--over", "seed=0-3").refusal()
    seeds = []

    class Notes(Solver):
        def search(self):
            seeds.append((self.model.parameters["seed"], self.job.seed))
            return Status.TIMEOUT

    compare(model, Notes, seed=7, over={"seed": range(2)})
    assert seeds == [(0, 7), (1, 7)]


def test_from_python(model):
    comparison = compare(model, SOLVER, vary={"n": 3, "word": "ab", "on": [False, True]})
    assert [run.count for run in comparison.runs] == [3, 2]
    assert (comparison.same_answers, comparison.summary) == (False, [])
    assert compare(model, SOLVER, vary={"k": [0, 1]}).same_answers is None
    assert gc.get_freeze_count() == 0
    for bad in ({"k": []}, ["k"], {1: [1]}):
        with pytest.raises(InputError, match="vary"):
            compare(model, vary=bad)
    with pytest.raises(InputError, match="a name or a path"):
        compare(load(), vary={"n": [4]})


def test_a_parameter_goes_to_the_models_that_have_it(cli, model):
    command = ["compare", "queens", model, "-n", 4, "--vary", "k=0,1", "--solver", SOLVER]
    rows = rows_of(cli(*command, "--format", "csv"))
    assert [(row["model"], row["k"], row["count"]) for row in rows] == [
        ("queens", "", "2"),
        ("any", "0", "4"),
        ("any", "1", "3"),
    ]


def test_puzzles_can_be_swept(cli, write):
    command = ["compare", "-n", 4, "--solver", SOLVER]
    rows = rows_of(cli(*command, "--vary", "given=a4,b4", "--format", "csv"))
    assert [(row["given"], row["count"]) for row in rows] == [("a4", "0"), ("b4", "1")]
    files = [write(f"{k}.txt", row + "\n...." * 3) for k, row in enumerate(["Q...", ".Q.."])]
    command += ["--over", f"file={files[0]},{files[1]}"]
    assert rows_of(cli(*command, "--format", "csv"))[0]["solvable_share"] == "0.500000"
    assert "also an input" in cli(*command, "-o", files[1]).refusal()


@pytest.mark.slow
def test_medians_ranges_and_shares_are_those_of_the_runs(run):
    arguments = ["--vary", "n=2,4", "--over", "seed=0-4", "--over", "k=0,1"]
    found = json.loads(run(*arguments, "--format", "json").out)
    assert [row["solvable_share"] for row in found["summary"]] == [0.3, 0.7]
    for row in found["summary"]:
        runs = [run for run in found["runs"] if run["n"] == row["n"]]
        assert row["runs"] == len(runs) == 10 and "seed" not in row["parameters"]
        for key in ("seconds", "nodes"):
            values = [run[key] for run in runs]
            figures = [row[f"{kind}_{key}"] for kind in ("min", "median", "max")]
            assert figures == [min(values), median(values), max(values)]
    rows = rows_of(run(*arguments, "--format", "csv"))
    assert [(row["n"], row["solvable"]) for row in rows] == [("2", "3"), ("4", "7")]
    assert [line.split()[3] for line in run(*arguments).out.splitlines()[2:4]] == ["30%", "70%"]


def test_time_outs_are_visible_and_undecided(model):
    done, cut = Status.COMPLETE, Status.TIMEOUT
    solver = scripted((cut, 0.001, 1), (done, 1, 10), (done, 2, 30), (cut, 0.001, 2), (cut, 9, 50))
    comparison = compare(model, solver, time_limit=5, over={"seed": range(5)})
    (row,) = comparison.summary
    assert (row["timeouts"], row["solvable"], row["unsolvable"]) == (3, 1, 1)
    assert (row["median_seconds"], row["median_nodes"], row["median_is_bound"]) == (5, 30, True)
    text = comparison.render()
    assert "50% of 2" in text and "> 5,000.0" in text and "10 to > 50" in text
    assert "gave up (and 2 more like it)" in text
    share = plot_of(comparison._by_instance).panels[-1]
    assert [(m.least, m.y, m.most) for (m,) in share.lines.values()] == [(0.2, 0.5, 0.8)]


@pytest.mark.slow
def test_a_time_out_never_improves_a_median(model):
    for seed in range(25):
        chance = random.Random(seed)
        runs = [(Status.COMPLETE, chance.uniform(1, 4), chance.randint(5, 99)) for _ in range(4)]
        cut = [(Status.TIMEOUT, 0.01, 1) if chance.random() < 0.5 else run for run in runs]
        limit = chance.choice([5, None]) if set(cut) & set(runs) else 5
        kept = [run for run in cut if run[0] is Status.COMPLETE] or [(None, 5, 1)]
        (row,) = compare(model, scripted(*cut), time_limit=limit, over={"seed": range(4)}).summary
        assert row["median_seconds"] >= median(run[1] for run in kept)
        assert row["median_nodes"] >= median(run[2] for run in kept)
        if limit:
            assert row["median_seconds"] >= median(run[1] for run in runs)


def test_a_failure_has_no_time_and_a_wrong_answer_no_vote(model):
    solver = scripted((ValueError("no"), 0, 0), (Status.COMPLETE, 2, 7))
    comparison = compare(model, solver, over={"seed": [0, 1]})
    (row,) = comparison.summary
    assert (row["failures"], row["solvable"], row["median_nodes"]) == (1, 1, 7)
    assert "failures" in comparison.render()
    wrong = compare(model, solver, vary={"k": 1}, over={"seed": [1]})
    assert wrong.summary[0]["solvable_share"] is None and "seed=1: WRONG" in wrong.verdict


def test_ctrl_c_prints_the_medians_so_far(cli, model, write):
    source = """
    from queenslab.solver_api import Solver, Status
    class Stops(Solver):
        def search(self):
            if (self.model.parameters["k"], self.model.parameters["seed"]) == (6, 2):
                raise KeyboardInterrupt
            return Status.COMPLETE
    """
    command = ["compare", model, "--vary", "k=5-7", "--over", "seed=0-3", "--format", "csv"]
    outcome = cli(*command, "--solver", write("stops.py", source))
    assert outcome.status == 130
    assert [(row["k"], row["runs"]) for row in rows_of(outcome)] == [("5", "4"), ("6", "2")]


@pytest.mark.parametrize(("is_terminal", "ending"), [(True, "\r"), (False, "\n")])
def test_a_long_sweep_shows_progress(model, monkeypatch, capsys, is_terminal, ending):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setattr("queenslab.running.progress.perf_counter", lambda: 0)
    compare(model, SOLVER, over={"seed": range(2)}, progress=True)
    assert "of 2" not in capsys.readouterr().err
    clock = iter(range(0, 10**6, 60))
    monkeypatch.setattr("queenslab.running.progress.perf_counter", lambda: next(clock))
    compare(model, SOLVER, over={"seed": range(2)})
    assert "of 2" not in capsys.readouterr().err
    compare(model, SOLVER, over={"seed": range(2)}, progress=True)
    assert f"{ending}model 1 of 2{ending}model 2 of 2{ending}" in capsys.readouterr().err


def lines_of(comparison):
    plot = plot_of(comparison._by_instance)
    return plot.across, {
        line.setting: [m.x for m in ms] for line, ms in plot.panels[0].lines.items()
    }


def test_each_setting_has_its_own_line(model):
    expected = "n", {"on=true": [3, 4], "on=false": [3, 4]}
    assert lines_of(compare(model, SOLVER, vary={"on": [True, False], "n": [3, 4]})) == expected
    built = [load(model, n=n, on=on) for n in (3, 4) for on in (True, False)]
    assert lines_of(compare(built, SOLVER)) == expected
    assert lines_of(compare(model, SOLVER, vary={"n": [5, 6], "k": range(3)}))[0] == "k"
    assert lines_of(compare(model, SOLVER, vary={"word": ["a", "b"]})) == ("word", {"": ["a", "b"]})
    long = [[0] * 40 + [k] + [0] * 40 for k in (1, 2)]
    assert len(lines_of(compare(model, SOLVER, vary={"n": [3, 4], "items": long}))[1]) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    ["--vary word=$^$,b --over seed=0-2", "map-colouring --vary k=0,1", "--vary items=null,1"],
)
def test_any_sweep_can_be_plotted(run, tmp_path, arguments):
    path = tmp_path / "sweep.svg"
    assert run(*arguments.split(), "--plot", path).status == 0
    assert arguments.partition("--vary ")[2].partition("=")[0] in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("format", ["text", "github", "latex", "html"])
@pytest.mark.parametrize("over", [None, {"seed": [5, 6]}])
def test_a_time_that_includes_starting_a_process_is_marked(model, format, over):
    class Starts(Solver):
        def search(self):
            self.job.counters["processes"] = 1
            return Status.TIMEOUT

    assert compare(model, [SOLVER, Starts], over=over).render(format).count("*") == 2
    assert "*" not in compare(model, SOLVER, over=over).render(format)
