"""From what a program returned or printed for a model's task, to its answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from ..errors import InputError
from ..language.contract import Contract
from ..language.model import Model, widened
from ..language.parts import contract_of
from ..reading import shapes
from . import remarks
from .calls import Attempt, Call
from .output import abridged, error_of, has_crashed


@dataclass(frozen=True)
class Submitted:
    """What a program gave for one instance. With no answers and no count, it says there is none."""

    attempt: Attempt
    answers: list[shapes.Answer] = field(default_factory=list)
    count: int | None = None  # if it gave that instead
    is_single: bool = False  # it gave one answer, and not a list of them
    problem: str = ""  # why it could not be run or read
    doubt: str = ""  # why it would be unfair to call it wrong, if it is not right
    function: str = ""  # the one that was called, if one was

    def obeys(self, model: Model) -> bool:
        """It has answers, and none is seen to break a rule."""
        return bool(self.answers) and all(shapes.cost(each, model) < inf for each in self.answers)


def submitted_in(attempt: Attempt, model: Model, call: Call, is_function: bool) -> Submitted:
    if attempt.error and (is_function or has_crashed(attempt)):
        return Submitted(attempt, problem=error_of(attempt))
    if is_function:
        return _returned(attempt, model, call)
    submitted = _printed(attempt, model, call.first)
    if attempt.error and submitted.problem:
        return replace(submitted, problem=error_of(attempt))
    return submitted


def with_room_for(answers: Sequence[shapes.Answer], model: Model) -> Model:
    """The model to check them by. Its task may let them go past its domains."""
    whole = [a.values.values() for a in answers if len(a.values) == len(model.variables)]
    return widened(model, max(map(max, whole))) if whole and contract_of(model).unbounded else model


def _returned(attempt: Attempt, model: Model, call: Call) -> Submitted:
    value = attempt.value if attempt.items is None else attempt.items
    if value is None or value is True:
        return _unchanged(attempt, model, call)
    if value is False or value == [] or (isinstance(value, str) and remarks.says_none(value)):
        return Submitted(attempt)
    if type(value) is int and value >= 0 and not (call.first or model.objective):
        return Submitted(attempt, count=value)
    contract = contract_of(model)
    is_single = shapes.is_one(value, contract)
    values = [value] if is_single else value[: 1 if call.first else None]
    try:
        return Submitted(attempt, shapes.returned(values, model, contract), is_single=is_single)
    except InputError as error:
        return Submitted(attempt, problem=f"it returned {abridged(value)}, but {error}")


def _unchanged(attempt: Attempt, model: Model, call: Call) -> Submitted:
    """It returned True or None, and filled nothing in. There may have been nothing to fill in."""
    inputs = list((call.inputs or {}).values())
    if len(inputs) == 1 and (answers := _if_solutions(inputs, model, contract_of(model))):
        return Submitted(attempt, answers, is_single=True)
    if attempt.value:
        return Submitted(attempt, problem="it returned True, and no answer")
    if not attempt.printed.strip():
        return Submitted(attempt)
    found = _printed(attempt, model, call.first)
    if not (found.problem or found.answers):
        return found
    doubt = f"it returned None, and printed {abridged(attempt.printed.strip())}"
    return replace(found, doubt=doubt) if found.obeys(model) else Submitted(attempt, doubt=doubt)


def _if_solutions(values: list[Any], model: Model, contract: Contract) -> list[shapes.Answer]:
    try:
        answers = shapes.returned(values, model, contract)
    except InputError:
        return []
    return [answer for answer in answers if shapes.cost(answer, model) < inf]


def _printed(attempt: Attempt, model: Model, first: bool) -> Submitted:
    text, answers, why = attempt.printed, [], "there is no answer in that"
    said = abridged(text.strip()[:200])
    try:
        answers = shapes.printed(text, model, contract_of(model)) if text.strip() else []
    except InputError as error:
        why = str(error)
    if remarks.says_none(f"{text}\n{attempt.complaint}"):
        if "\n" not in text.strip() and len(re.findall("[0-9]+", text)) <= 1:
            return Submitted(attempt)
        doubt = f"it printed {said}, which may or may not mean that there is no solution"
        return Submitted(attempt, answers, doubt=doubt)
    if not answers:
        problem = f"it printed {said}, but {why}" if text.strip() else "it printed nothing"
        return Submitted(attempt, problem=problem)
    # The puzzle, or the steps on the way, may be printed as well as the answer.
    is_mixed = len({shapes.cost(answer, model) for answer in answers}) > 1
    if is_mixed and (first or any(shapes.is_unfinished(answer, model) for answer in answers)):
        problem = f"it printed {len(answers):,} things that may be answers; print only the answer"
        return Submitted(attempt, problem=problem)
    return Submitted(attempt, answers[: 1 if first else None], is_single=len(answers) == 1)
