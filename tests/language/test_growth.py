"""One more call costs as much in a large model as in a small one, so many calls take linear time.

Work is counted as lines run and as bytes allocated. The bytes show a tuple being copied.
"""

import copy
import sys
import tracemalloc
from itertools import count

import pytest

from queenslab import Model

CALLS = {
    "require": lambda model, i: model.require("apart", model.columns[i] != 0),
    "block": lambda model, i: model.block((i, 0)),
    "give": lambda model, i: model.give((i, 1)),
    "variable": lambda model, i: model.variable(f"v{i}", ["red", f"colour {i}"]),
    "array": lambda model, i: model.array(f"a{i}", 1, range(2), given=[1]),
}


def work(action):
    lines = count()

    def trace(frame, event, argument):
        next(lines)
        return trace

    before = sys.gettrace()
    tracemalloc.start()
    sys.settrace(trace)
    try:
        action()
        return next(lines), tracemalloc.get_traced_memory()[1]
    finally:
        sys.settrace(before)
        tracemalloc.stop()


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_call_costs_no_more_after_many_others(call):
    model, rows = Model(), count(300)  # Python allocates nothing for the smallest integers
    model.one_per_row(10_000)

    def after(others):
        for _ in range(others):
            call(model, next(rows))
        # The least of a few, since a list or a dictionary moves house now and then.
        return min(work(lambda: call(model, next(rows))) for _ in range(5))

    (lines, size), (later_lines, later_size) = after(5), after(2_000)
    assert later_lines == lines and later_size < size + 2_000


def test_rules_and_squares_are_tuples_that_later_calls_leave_alone():
    model = Model()
    model.one_per_row(4)
    model.block("a1", "a1")
    board, rules, other = model.board, model.rules, copy.copy(model)
    model.block("b1", "a1")
    model.give("c1")
    other.give("d4")
    assert (board.blocked, board.given, len(rules)) == (((3, 0),), (), 1)
    assert (model.board.blocked, model.board.given) == (((3, 0), (3, 1)), ((3, 2),))
    assert (other.board.blocked, other.board.given) == (((3, 0),), ((0, 3),))
    assert (len(model.rules), model.rules[:1], len(other.rules)) == (3, rules, 2)
    model.rules = model.rules[1:]
    assert [rule.name for rule in model.rules] == ["blocked squares", "given squares"]
