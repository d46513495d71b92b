"""A student's heuristic guides one of our searches, and is marked by its nodes."""

import ast
import json
from pathlib import Path

import pytest

from queenslab import InputError, count, grade, load, solve
from queenslab.programs.program import Program, is_heuristic
from tests.grading.test_grade import UNREAD

FEWEST = """
def choose(s):
    "Solves the tightest row first."
    return min(s.unassigned, key=lambda x: len(s.domains[x]))
"""


@pytest.mark.slow
def test_a_broken_heuristic_affects_its_own_row_only(write):
    sources = {
        "good.py": FEWEST,
        "colon.py": "def choose(state)\n    return 0",
        "drops.py": "def order(state, x):\n    return sorted(state.domains[x])[1:]",
    }
    book = grade([write(name, source) for name, source in sources.items()], n=6)
    good, colon, drops = book.grades
    assert good.passed and good.nodes == count(load("queens", n=6), "forward-checking+mrv").nodes
    assert colon.outcome == UNREAD and "SyntaxError" in colon.problem
    assert drops.outcome == UNREAD and "drops.py:1: order dropped" in drops.problem
    assert book.render("csv").startswith(
        "file,result,n,wrong,missing,duplicates,likely cause,seconds,nodes,covers,option"
    )
    assert "repeated" in str(book) and str(book).endswith("Passed: 1 of 3.")
    assert json.loads(book.render("json"))["files"][0]["nodes"] == good.nodes


@pytest.mark.slow
def test_the_search_is_named_as_a_solver_is_and_takes_any_model(write):
    result = grade(f"gac+{write('good.py', FEWEST)}+lcv", against="map-colouring", first=True)
    nodes = solve("map-colouring", "gac+mrv+lcv").nodes
    assert result.passed and f"With it, gac+lcv visits {nodes} nodes." in str(result)


def test_a_mistyped_search_is_no_fault_of_the_student(write):
    with pytest.raises(InputError, match="unknown heuristic 'lvc'"):
        grade([f"gac+lvc+{write('good.py', FEWEST)}"], n=4)


def test_a_setting_that_cannot_reach_the_child_is_refused(write):
    against = write("teacher.py", "from queenslab import load\ndef build(f): return load(n=4)")
    with pytest.raises(InputError, match="f cannot be sent"):
        grade(write("good.py", FEWEST), against=against, f=lambda: 0)


@pytest.mark.parametrize("name", ["c++/mine.py", "ann+bob.py"])
def test_a_plus_in_a_path_names_no_search(name):
    assert Program.named(name) == Program(Path(name))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (FEWEST, True),
        ("import random\nrandom.seed(1)\ndef order(state, x): pass", True),
        ("def choose(state): pass\ndef queens(n): return choose(n)", False),
        ("def order(row): pass\nprint(sorted(range(8), key=order))", False),
        ("def choose(state): pass\ndef solve(n): pass", False),
    ],
)
def test_a_program_may_have_a_helper_called_choose_or_order(source, expected):
    assert is_heuristic(ast.parse(source)) is expected
