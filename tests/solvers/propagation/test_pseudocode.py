"""A replay lights the lines of a solver's pseudocode in an order in which they could run."""

from itertools import pairwise

import pytest

from queenslab import load, search
from queenslab.running.finding import find_solver
from tests.solvers.propagation.test_consistency import steps_of

# From a line to those that can be lit next, by their places in the listing.
BACKTRACKING = {0: {3}, 1: {5}, 3: {3, 4, 5}, 4: {1, 3}, 5: {3, 5}}
PRUNING = {0: {5}, 1: {1, 2, 5}, 2: {6}, 3: {6}, 5: {1, 3, 5}, 6: {5, 6}}


@pytest.mark.parametrize(
    ("name", "model", "listing", "flow"),
    [
        ("backtracker", load("queens", n=5), "pseudocode", BACKTRACKING),
        ("backtracker", load("map-colouring"), "pseudocode_without_rows", BACKTRACKING),
        ("forward-checking", load("queens", n=6), "pseudocode", PRUNING),
        ("arc-consistency+mrv", load("queens", n=6), "pseudocode", PRUNING),
    ],
)
def test_the_steps_follow_the_lines(name, model, listing, flow):
    lines = getattr(find_solver(name)[1], listing)
    line_of = {kind: place for place, (_, kinds) in enumerate(lines) for kind in kinds.split()}
    lit = [line_of[step.kind] for step in steps_of(model, name)]
    assert set(pairwise(lit)) == {(line, after) for line in flow for after in flow[line]}


@pytest.mark.parametrize(
    ("solver", "values", "prune"),
    [
        ("forward-checking", "first(domains)", "prune what clashes with assignments"),
        ("gac+dom-wdeg+lcv", "lcv(dom_wdeg(domains))", "prune until nothing changes"),
        (search("first-fail", order=lambda state, x: []), "order(mrv(domains))", "prune what"),
    ],
)
def test_it_names_the_functions_that_run(solver, values, prune):
    text = "\n".join(line for line, _ in find_solver(solver)[1].pseudocode)
    assert f"for value in {values}:" in text and prune in text
