"""Joins the recordings, the HTML, the CSS and the scripts into one file."""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from string import Template
from typing import Any

from ...language.model import OBJECTIVE, Model
from ...running.job import Status
from .recording import Recording
from .scene import exact, reworded, scene, tags

# Each script uses only those before it.
_SCRIPTS = (
    "dom",
    "search",
    "timeline",
    "names",
    "sentences",
    "grid",
    "board",
    "tree",
    "pane",
    "player",
    "main",
)


def page(model: Model, recordings: Sequence[Recording]) -> str:
    known = {OBJECTIVE, *(rule.name for rule in model.rules)}
    said = dict.fromkeys(event.rule for r in recordings for event in r.events if event.rule)
    parts = {rule: _split(str(rule), known) for rule in said}
    # In the model's order, so that a rule's tag does not depend on the solvers chosen.
    in_order = [*(rule.name for rule in model.rules), *(n for p in parts.values() for n in p)]
    numbers = {name: number for number, name in enumerate(dict.fromkeys(in_order))}
    rules = {rule: sorted(numbers[name] for name in names) for rule, names in parts.items()}
    data = scene(model) | {
        "rules": [
            {"name": name, "tag": tag, "isBound": bool(model.objective) and name == OBJECTIVE}
            for name, tag in zip(numbers, tags(list(numbers)), strict=True)
        ],
        "searches": [_search(model, recording, rules) for recording in recordings],
    }
    return Template(_source("page.html")).substitute(
        # With no "<" in it, no name can end the script element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", r"\u003c"),
        style=_source("page.css") + _source("drawings.css"),
        script="\n".join(_source(f"{name}.js") for name in _SCRIPTS),
    )


def _search(model: Model, recording: Recording, rules: Mapping[str, list[int]]) -> dict[str, Any]:
    result, solver = recording.result, recording.solver
    return {
        "name": result.solver,
        "keepsBest": solver.minimizes,
        "code": [
            {"text": reworded(str(text), model), "kinds": str(kinds).split()}
            for text, kinds in solver.pseudocode
        ],
        "cut": _why_cut(recording),
        "events": [
            [kind, variable, exact(value), rules[rule] if rule else [], causes]
            for kind, variable, value, rule, causes in recording.events
        ],
        "steps": recording.steps,
    }


def _why_cut(recording: Recording) -> str:
    result = recording.result
    if result.status is Status.LIMIT:
        return f"was cut at the limit of {len(recording.steps):,} steps"
    return f"failed: {result.reason}" if result.status is Status.ERROR else result.reason


def _split(rule: str, known: set[str]) -> list[str]:
    """Arc consistency may blame several rules at once, as "columns and rising diagonals"."""
    parts = rule.split(" and ")
    return parts if rule not in known and known.issuperset(parts) else [rule]


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
