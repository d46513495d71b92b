"""Says whether models have the same answers, and shows one that only one of them has."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..checking.checker import Violation, violations
from ..language.board import values_of
from ..language.model import Model, named_variables
from ..language.variables import numbers_by_name, shown
from ..results import Solution
from ..running.guards import deadline
from ..running.interrupting import Overdue
from ..views.solutions import as_text, placement
from ..words import listed, plural
from .agreement import Round
from .answers import ByNames, Match, all_same
from .sweep import label


def report(groups: Sequence[Sequence[Match]], colour: bool = False) -> str:
    """A line for each problem, or one for all the samples; and then the first difference."""
    if any(pair.first.case.sample or pair.second.case.sample for g in groups for pair in g):
        lines = _tally(groups)
    else:
        lines = [line for group in groups for line in _sentences(group)]
    pair = first_difference(groups)
    return "\n".join(lines) + (f"\n\n{_example(pair, colour)}" if pair else "")


def first_difference(groups: Sequence[Sequence[Match]]) -> Match | None:
    return next((pair for group in groups for pair in group if pair.same is False), None)


def record(pair: Match) -> dict[str, Any]:
    """A difference, for JSON."""
    assert pair.example is not None
    has, lacks = (
        {"model": round.case.name, "parameters": round.case.parameters}
        for round in (pair.first, pair.second)
    )
    if isinstance(pair.basis, ByNames):
        return {"has": has, "lacks": lacks, "answer": _values(pair.example, pair.basis)}
    return {"has": has, "lacks": lacks, "answer": placement(pair.first.model, pair.example.values)}


def _tally(groups: Sequence[Sequence[Match]]) -> list[str]:
    verdicts = [all_same(group) for group in groups]
    words = {True: "are the same", False: "differ", None: "cannot be compared"}
    parts = [f"{words[v]} in {verdicts.count(v):,}" for v in words if v in verdicts]
    lines = [f"The models' answers {listed(parts)} of {plural(len(groups), 'case')}."]
    return lines + (_sentences(groups[verdicts.index(None)]) if None in verdicts else [])


def _sentences(group: Sequence[Match]) -> list[str]:
    """Each model against the first, and another pair only if that is what decides."""
    rounds = list(dict.fromkeys(round for pair in group for round in (pair.first, pair.second)))
    problem = max((round.case.problem for round in rounds), key=len)
    where = f"At {label(problem)}, " if problem else ""
    verdict, pairs = all_same(group), list(group[: len(rounds) - 1])
    outcomes = {(pair.same, pair.basis, pair.obstacle) for pair in group}
    if len(outcomes) == 1 and verdict is not False:  # one sentence covers them all
        return [where + _sentence(group[0], rounds)]
    if all(pair.same is not verdict for pair in pairs):
        pairs.append(next(pair for pair in group if pair.same is verdict))
    return [where + _sentence(pair, [pair.first, pair.second]) for pair in pairs]


def _sentence(pair: Match, rounds: Sequence[Round]) -> str:
    who = listed([_name(round) for round in rounds])
    if pair.same is None:
        return f"{who} cannot be compared: {pair.obstacle}."
    ours, theirs = pair.counts
    if not pair.same:
        return f"{who} have different answers, {pair.basis}: {ours:,} against {theirs:,}."
    if not ours:
        return f"{who} have the same answers: none."
    return f"{who} have the same answers, {pair.basis}: {ours:,} each."


def _name(round: Round) -> str:
    """With the settings that set it apart from its rivals."""
    own = {key: value for key, value in round.case.point.items() if key not in round.case.problem}
    return f"{round.case.name} {label(own)}".rstrip()


def _example(pair: Match, colour: bool) -> str:
    assert pair.example is not None
    model = pair.first.model
    heading = f"{pair.first.case} has this answer, and {pair.second.case} lacks it"
    with suppress(Overdue), deadline(pair.first.contest.time_limit):
        heading += f", as {broken}" if (broken := _broken(pair, pair.example)) else ""
    if isinstance(pair.basis, ByNames) and len(pair.basis.names) < len(model.variables):
        values = [f"{name}={value}" for name, value in _values(pair.example, pair.basis).items()]
        return f"{heading}:\n" + "\n".join(textwrap.wrap(", ".join(values), 100))
    return f"{heading}:\n{as_text(model, pair.example.values, colour)}"


def _values(solution: Solution, basis: ByNames) -> dict[str, int | str]:
    every = {x.name: shown(x, solution.values[x.index]) for x in solution.model.variables}
    return {name: every[name] for name in basis.names}


def _broken(pair: Match, example: Solution) -> Violation | None:
    """The rule of the second model that it breaks, if it gives each of its variables a value."""
    other = pair.second.model
    if isinstance(pair.basis, ByNames):
        values = _from_names(other, _values(example, pair.basis))
    else:
        values = _from_squares(other, example)
    return None if values is None else next(violations(other, values), None)


def _from_names(model: Model, answer: dict[str, int | str]) -> Sequence[int] | None:
    values = []
    for x in model.variables:
        value = answer.get(x.name)
        if x.names:
            value = numbers_by_name(x).get(value) if isinstance(value, str) else None
        if not isinstance(value, int):
            return None
        values.append(value)
    return values


def _from_squares(model: Model, example: Solution) -> Sequence[int] | None:
    pieces, letters = example.squares, model.board.pieces
    if len(letters) == 1:
        pieces = dict.fromkeys(pieces, letters)
    if named_variables(model) or not set(pieces.values()) <= set(letters):
        return None
    return values_of(model.board, pieces)
