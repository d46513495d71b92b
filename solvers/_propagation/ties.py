"""`mrv+degree`: one way of choosing a variable breaks the ties of another."""

from dataclasses import dataclass

from .heuristics import SCORES, Choose
from .state import State


@dataclass(frozen=True)
class InTurn:
    """Each choice keeps the variables that score lowest, among those that the last one kept."""

    choices: tuple[Choose, ...]

    def __call__(self, state: State) -> int:
        tied = state.unassigned
        for choice in self.choices:
            scores = list(map(SCORES[choice](state), tied))
            lowest = min(scores)
            tied = [x for x, score in zip(tied, scores, strict=True) if score == lowest]
        return tied[0]

    @property
    def __name__(self) -> str:
        return "_then_".join(choice.__name__ for choice in self.choices)


def in_turn(first: Choose, second: Choose) -> InTurn | None:
    """None if one comes twice, or is a user's own, which gives a variable and not its ties."""
    choices = (*first.choices, second) if isinstance(first, InTurn) else (first, second)
    scored = [choice for choice in SCORES if choice in choices]
    return InTurn(choices) if len(scored) == len(choices) else None
