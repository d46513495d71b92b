"""From what a program returned or printed for a model's task, to its answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..checking.checker import is_solution, objective_of
from ..checking.conflicts import Conflicts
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
    if value is False or value == []:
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
    is_right = found.answers and all(standing(a, model) is not None for a in found.answers)
    return replace(found, doubt=doubt) if is_right else Submitted(attempt, doubt=doubt)


def _if_solutions(values: list[Any], model: Model, contract: Contract) -> list[shapes.Answer]:
    try:
        answers = shapes.returned(values, model, contract)
    except InputError:
        return []
    return [answer for answer in answers if standing(answer, model) is not None]


def _printed(attempt: Attempt, model: Model, first: bool) -> Submitted:
    text, answers, why = attempt.printed, [], "there is no answer in that"
    said = abridged(text.strip()[:200])
    try:
        answers = shapes.printed(text, model, contract_of(model)) if text.strip() else []
    except InputError as error:
        why = why if "holds no" in str(error) else str(error)
    if remarks.says_none(f"{text}\n{attempt.complaint}"):
        if len(text.strip().splitlines()) <= 1:
            return Submitted(attempt)
        doubt = f"it printed {said}, and also that there is no solution"
        return Submitted(attempt, answers, doubt=doubt)
    if not answers:
        problem = f"it printed {said}, but {why}" if text.strip() else "it printed nothing"
        return Submitted(attempt, problem=problem)
    # The puzzle, or the steps on the way, may be printed as well as the answer.
    is_mixed = len({standing(answer, model) for answer in answers}) > 1
    if is_mixed and (first or any(_is_unfinished(answer, model) for answer in answers)):
        problem = f"it printed {len(answers):,} things that may be answers; print only the answer"
        return Submitted(attempt, problem=problem)
    return Submitted(attempt, answers[: 1 if first else None], is_single=len(answers) == 1)


def standing(answer: shapes.Answer, model: Model) -> int | None:
    """None if it breaks a rule. Otherwise its objective, or 0 if it has none."""
    values = list(answer.values.values())
    if len(values) == len(model.variables):
        return (objective_of(model, values) or 0) if is_solution(model, values) else None
    return None if _is_unfinished(answer, model) or any(Conflicts(model).find(answer.values)) else 0


def _is_unfinished(answer: shapes.Answer, model: Model) -> bool:
    is_outside = (value not in model.variables[x].domain for x, value in answer.values.items())
    return bool(answer.fault) or any(is_outside)
