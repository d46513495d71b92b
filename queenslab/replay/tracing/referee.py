"""Holds a program's boards to the model's rules. They may be anything, even off the board."""

from typing import NamedTuple

from ...checking.checker import is_solution
from ...checking.conflicts import ONE_PER_ROW
from ...checking.culprits import Culprits
from ...language.model import Model
from .readings import Square

ON_THE_BOARD = "on the board"


class Objection(NamedTuple):
    rule: str
    causes: tuple[Square, ...] = ()


class Referee:
    def __init__(self, model: Model) -> None:
        self._model, self._culprits = model, Culprits(model)
        self.rows, self.cols = model.board.shape
        self._sound: dict[tuple[Square, ...], bool] = {(): True}

    def is_on(self, square: Square) -> bool:
        return 0 <= square[0] < self.rows and 0 <= square[1] < self.cols

    def is_near(self, square: Square) -> bool:
        """On the board, or where a loop that runs once too often would put it."""
        return 0 <= square[0] <= self.rows and 0 <= square[1] <= self.cols

    def objection(self, pieces: tuple[Square, ...], square: Square) -> Objection | None:
        """A rule that a piece on `square` breaks, with those of `pieces` that share the blame."""
        row, col = square
        if not self.is_on(square):
            return Objection(ON_THE_BOARD)
        if rivals := [piece for piece in pieces if piece[0] == row]:
            return Objection(ONE_PER_ROW, (rivals[0],))
        found = self._culprits.against(row, col, dict(filter(self.is_on, pieces)))
        return found and Objection(found[0], tuple(sorted(found[1].items())))

    def is_sound(self, pieces: tuple[Square, ...]) -> bool:
        """Whether no rule is broken so far."""
        if pieces not in self._sound:
            earlier = pieces[:-1]
            self._sound[pieces] = self.is_sound(earlier) and not self.objection(earlier, pieces[-1])
        return self._sound[pieces]

    def is_solution(self, pieces: tuple[Square, ...]) -> bool:
        if len(pieces) != self.rows or not self.is_sound(pieces):
            return False
        return is_solution(self._model, [col for _, col in sorted(pieces)])
