"""Many neighbouring values of a large domain go in one step."""

import pytest

from queenslab import Model, load
from queenslab.replay import runs
from tests.replay.test_replay import events_of

JOBS = [[[0, 7], [1, 5]], [[1, 6], [0, 8]]]


def one_by_one(events, model):
    """The steps as the solver reported them."""
    for event in events:
        if event.last is None:
            yield event[:3]
            continue
        values = [
            v for v in model.variables[event.variable].domain if event.value <= v <= event.last
        ]
        assert len(values) == event.length > 1
        for value in values:
            if event.kind == "reject":
                yield "try", event.variable, value
            yield event.kind, event.variable, value


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["backtracker", "forward-checking", "gac"])
def test_runs_lose_no_step_and_add_none(solver, monkeypatch):
    model = load("job-shop", jobs=JOBS)
    gathered = events_of(model, solver)
    monkeypatch.setattr(runs, "MAX_DRAWN_VALUES", 100)
    assert list(one_by_one(gathered, model)) == [event[:3] for event in events_of(model, solver)]


def test_a_run_ends_at_a_value_that_stays():
    model = Model()
    x = model.variable("x", range(0, 300, 10))
    model.require("middle", abs(x - 100) <= 10)
    prunes = [e for e in events_of(model, "forward-checking") if e.kind == "prune"]
    assert [(e.value, e.last, e.length) for e in prunes] == [(0, 80, 9), (120, 290, 18)]


def test_a_value_that_has_a_cell_of_its_own_has_a_step_of_its_own():
    model = Model()
    model.require("small", model.variable("x", range(20)) < 1)
    assert sum(e.kind == "prune" for e in events_of(model, "forward-checking")) == 19
