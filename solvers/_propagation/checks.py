"""A wrong answer from a user's heuristic would lose or repeat solutions, so each is checked."""

import inspect
import operator
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from queenslab.solver_api import InputError

from .heuristics import Choose, Order
from .state import State, as_integer


def checked_choose(choose: Choose) -> Choose:
    def checked(state: State) -> int:
        answer = _ask(choose, "choose", lambda: choose(_copy(state)))
        x = as_integer(answer)
        if x is None or not 0 <= x < len(state.domains):
            problem = f"returned {answer!r}, which is not the index of a variable"
        elif x not in state.unassigned:
            problem = f"returned variable {x}, which is already assigned"
        else:
            return x
        raise error_in(choose, "choose", f"{problem}; it must return one of state.unassigned")

    return checked


def checked_order(order: Order) -> Order:
    def checked(state: State, x: int) -> list[int]:
        domain = state.domains[x]
        answer = _ask(order, "order", lambda: order(_copy(state), x))
        if isinstance(answer, Iterable):
            # One more than there should be is enough to tell, even of an endless generator.
            values = _ask(order, "order", lambda: list(islice(answer, len(domain) + 1)))
            problem = _difference(values, domain)
            if not problem:
                return list(map(operator.index, values))
        else:
            problem = f"returned {answer!r}"
        advice = "it must return each value of state.domains[x] once"
        raise error_in(order, "order", f"{problem} for variable {x}; {advice}")

    return checked


def _difference(values: list[Any], domain: frozenset[int]) -> str | None:
    for value in values:
        if as_integer(value) not in domain:
            return f"added {value!r}, which is not among the values left"
    times = Counter(map(operator.index, values))
    for value in sorted(domain):
        if times[value] > 1:
            return f"repeated the value {value}"
    if dropped := domain.difference(times):
        return f"dropped the value {min(dropped)}"
    return None


def _copy(state: State) -> State:
    """The heuristic may sort or change these lists without harm to the search."""
    return replace(state, domains=state.domains.copy(), unassigned=state.unassigned.copy())


def _ask(function: Callable[..., Any], role: str, question: Callable[[], Any]) -> Any:
    try:
        return question()
    except (Exception, SystemExit) as error:
        raise error_in(function, role, raised(error), error) from error


def raised(error: BaseException) -> str:
    return f"raised {type(error).__name__}: {error}".removesuffix(": ")


def error_in(
    function: Callable[..., Any], role: str, problem: str, cause: BaseException | None = None
) -> InputError:
    """One line that names the function, and the last of its file's lines that `cause` passed."""
    name = getattr(function, "__name__", role)
    who = role if name in (role, "<lambda>") else f"{name}, as {role},"
    message = " ".join(f"{who} {problem}".split())
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return InputError(message)
    line = code.co_firstlineno
    for frame, number in traceback.walk_tb(cause.__traceback__ if cause else None):
        if frame.f_code.co_filename == code.co_filename:
            line = number
    return InputError(f"{code.co_filename}:{line}: {message}")
