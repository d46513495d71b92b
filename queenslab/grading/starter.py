"""`--starter`: a file for students to start from. It states the task, and runs as it is."""

import pprint
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..catalog.models import recipes_for
from ..language.contract import Shape, indices_in
from ..language.model import BLOCKED, GIVEN, Model, given_by_name
from ..language.parts import contract_of, has_task
from ..language.variables import name_or_number
from ..programs.inputs import inputs_of, text_for
from ..programs.runner import call_for
from ..views.text import one_line
from ..words import listed
from .assignment import Assignment
from .propagation_starter import propagation_starter
from .suite import Suite
from .target import percentage

_WIDTH = 96
_MAX_NAMED = 12  # rules, values or keys
_MAX_LINES = 12  # of a script's input


def starter(assignment: Assignment) -> str:
    """The first instance is its example."""
    suite = assignment.suites()[0]
    if assignment.like is not None:
        return propagation_starter(str(assignment.like))
    model = suite.tasks[-1].model
    inputs = _inputs(model, suite)
    names = ", ".join(inputs)
    summary = " ".join(recipe.summary for recipe in recipes_for(assignment.against))
    rules = _some(dict.fromkeys(repr(rule.name) for rule in model.rules))
    problem = f"{model.name}: {summary}" + (f" The rules are {rules}." if model.rules else "")
    if suite.target.by_objective:
        paragraphs = [problem, _TO_MODEL]
        code = _MODEL.format(names=names, example=_example(inputs))
    else:
        paragraphs = [problem, *_contract(model, suite)]
        code = _PROGRAM.format(names=names, example=_example(inputs))
    return "\n#\n".join(map(_comment, paragraphs)) + "\n" + code


_TO_MODEL = (
    "Write build(), which returns a model of the instance that it is given. Choose any variables. "
    "The model's optimum must be the problem's."
)
_MODEL = """
from queenslab import Model, solve


def build({names}):
    model = Model()
    x = model.variable("x", range(2))  # your variables and rules go here
    model.minimize(x)
    return model


EXAMPLE = {example}

if __name__ == "__main__":
    print(solve(build(**EXAMPLE)).objective)
"""
_PROGRAM = """

def solve({names}):
    return None  # your search goes here


EXAMPLE = {example}

if __name__ == "__main__":
    print(solve(**EXAMPLE))
"""


def _inputs(model: Model, suite: Suite) -> dict[str, Any]:
    if has_task(model) or suite.target.by_objective:
        is_told = contract_of(model).clues or suite.target.by_objective
        given = {} if is_told else given_by_name(model)
        return inputs_of(model) | ({"given": given} if given else {})
    call = call_for(model, replace(suite.terms, most=lambda model: 0))
    others = [key for key in call.chosen if key in call.offered and key not in ("n", "blocked")]
    return {"n": call.n} | {key: call.offered[key] for key in others}


def _contract(model: Model, suite: Suite) -> list[str]:
    if has_task(model):
        contract = contract_of(model)
        answer = f"{contract.words} Its form is {_form(contract.shape, model)}"
        answer += "." if contract.any_labels else f". {_values(contract.shape, model)}"
        text = "".join(f"    {line}\n" for line in text_for(model).splitlines()[:_MAX_LINES])
        text += "    ...\n" if text_for(model).count("\n") > _MAX_LINES else ""
        reads = f"reads the instance from standard input:\n{text}" if text else "reads nothing.\n"
    else:
        answer, reads = _board(model), "reads n from standard input.\n"
    script = (
        f"Or write a script, in Python, C, C++, Java or JavaScript. It {reads}"
        'It prints its answer, or "no solution".'
    )
    returns = f"solve() returns {_wanted(model, suite)}, or None if there is none."
    return [answer.strip(), returns, script]


def _wanted(model: Model, suite: Suite) -> str:
    if not suite.terms.first:
        return f"a list of all the {'best' if model.objective else 'right'} answers"
    if suite.target.within:
        return f"one answer, within {percentage(suite.target.within)} of the best"
    return "one answer" + (", which must be among the best" if model.objective else "")


def _board(model: Model) -> str:
    board, rules = model.board, {rule.name for rule in model.rules}
    text = "An answer is a board: the column of each row's piece, as in [1, 3, 0, 2]."
    if not board.one_per_row:
        pieces = listed(board.pieces)
        text = f"An answer is a board: a list of rows, each a string of {pieces} and dots."
    text += " Rows and columns count from 0, at the top left."
    return text + (" A square is (row, col)." if rules & {GIVEN, BLOCKED} else "")


def _form(shape: Shape, model: Model) -> str:
    """`a list of 9 lists of 9 values`."""
    if isinstance(shape, dict):
        keys = (
            repr(key) + ("" if isinstance(part, int) else f" ({_form(part, model)})")
            for key, part in shape.items()
        )
        return f"a dictionary with the keys {_some(keys)}"
    return "one value" if isinstance(shape, int) else f"a list of {_items(shape)}"


def _items(shape: list[Shape]) -> str:
    lists = [part for part in shape if isinstance(part, list)]
    if not lists:
        return "dictionaries" if any(isinstance(part, dict) for part in shape) else "values"
    return f"lists of {_items(lists[0])}"


def _values(shape: Shape, model: Model) -> str:
    """Which values it may hold, if they are the same throughout and mean the same to a program."""
    contract, variables = contract_of(model), [model.variables[x] for x in indices_in(shape)]
    if contract.unbounded or contract.read or not variables:
        return ""
    groups = {tuple(x.names.values()) if x.names else x.domain: x for x in variables}
    if len(groups) > _MAX_NAMED:
        return ""
    sentences = []
    for values, x in groups.items():
        which = [y.name for y in variables if y.domain == x.domain and y.names == x.names]
        if not x.names and len(values) > 2 and len(values) == x.domain[-1] - x.domain[0] + 1:
            choices = f"{x.domain[0]} to {x.domain[-1]}"
        else:
            choices = _some(repr(name_or_number(x, value)) for value in x.domain[: _MAX_NAMED + 1])
        subject = "the example" if len(groups) == 1 else _some(which)
        sentences.append(f"For {subject}, the values are {choices}.")
    return " ".join(sentences)


def _some(words: Iterable[str]) -> str:
    every = list(words)
    return listed(every if len(every) <= _MAX_NAMED else [*every[:_MAX_NAMED], "others"])


def _example(inputs: Mapping[str, Any]) -> str:
    def written(value: Any) -> str:
        plain = value.tolist() if hasattr(value, "tolist") else value
        return pprint.pformat(plain, width=_WIDTH - 8, compact=True, sort_dicts=False)

    lines = []
    for name, value in inputs.items():
        head = f"    {name!r}: "
        lines.append(head + written(value).replace("\n", "\n" + " " * len(head)) + ",")
    return "\n".join(["{", *lines, "}"]) if lines else "{}"


def _comment(paragraph: str) -> str:
    """Whatever is in the lecturer's words stays a comment. An indented line is not wrapped."""
    lines = [one_line(line) for line in paragraph.splitlines()]
    parts = [[line] if line.startswith(" ") else textwrap.wrap(line, _WIDTH) for line in lines]
    return "\n".join(f"# {line}".rstrip() for part in parts for line in part)
