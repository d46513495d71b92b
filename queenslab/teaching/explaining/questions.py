"""Asks a solver about a model with some of its squares or rules left out, all on one clock."""

from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple, TypeAlias

from ...errors import InputError, quietly
from ...language.expressions import Condition
from ...language.model import BLOCKED, GIVEN, Model, Rule, is_empty, is_given, with_rules
from ...language.squares import Square
from ...running.job import Goal, Job, Status, Stop
from ...running.options import Options
from ...running.solving import answer

Values: TypeAlias = tuple[int, ...]


class Clue(NamedTuple):
    """One of the user's squares."""

    rule: str  # GIVEN or BLOCKED
    square: Square


class Questions:
    """Each answer is a solution's values, or None if there is proved to be none.

    Once the time is up, every question raises Stop.
    """

    def __init__(self, model: Model, time_limit: float | None) -> None:
        self.model, self._options = model, Options(limit=1, time_limit=time_limit)
        self.job = Job(Goal.FIRST)  # adds up the solutions found, for a progress line
        self._deadline = None if time_limit is None else perf_counter() + time_limit
        given, blocked = (model.board.given, model.board.blocked) if model.has_board else ((), ())
        self.conditions = {Clue(GIVEN, square): is_given(model, square) for square in given}
        self.conditions |= {Clue(BLOCKED, square): is_empty(model, square) for square in blocked}
        self.clues = list(self.conditions)

        # The name alone is not enough: a user may call a rule of her own "blocked squares".
        stated = {repr(condition) for condition in self.conditions.values()}
        self.rules = [
            rule
            for rule in model.rules
            if rule.name not in (GIVEN, BLOCKED) or not stated >= set(map(repr, rule.constraints))
        ]

    def seconds_left(self) -> float | None:
        if self._deadline is None:
            return None
        if (left := self._deadline - perf_counter()) <= 0:
            raise Stop(Status.TIMEOUT)
        return left

    def solve_whole(self) -> Values | None:
        """Any solution, best or not. Only this question may warn, so no warning is repeated."""
        return self._ask(self._variant(self.rules, self.clues))

    def solve(
        self, rules: Sequence[Rule], clues: Sequence[Clue], *also: Condition, best: bool = False
    ) -> Values | None:
        variant = self._variant([*rules, Rule("the question", also)] if also else rules, clues)
        variant.objective = self.model.objective if best else None
        with quietly():
            return self._ask(variant)

    def _variant(self, rules: Sequence[Rule], clues: Sequence[Clue]) -> Model:
        # A classic mark or an is_safe twin may speak for rules that have been left out.
        stated = [Rule(rule.name, rule.constraints) for rule in rules]
        stated += [Rule(clue.rule, (self.conditions[clue],)) for clue in clues]
        variant = with_rules(self.model, stated)
        if variant.has_board:
            variant._board = replace(
                variant.board,
                given=tuple(square for rule, square in clues if rule == GIVEN),
                blocked=tuple(square for rule, square in clues if rule == BLOCKED),
            )
        return variant

    def _ask(self, model: Model) -> Values | None:
        result = answer(model, None, replace(self._options, time_limit=self.seconds_left()))
        if result.status is Status.TIMEOUT:
            raise Stop(Status.TIMEOUT)
        if result.status in (Status.UNSUPPORTED, Status.ERROR):
            raise InputError(f"cannot explain {model}: {result.solver} stopped: {result.reason}")
        self.job.counted(result.count)
        return result.solutions[0].values if result.solutions else None
