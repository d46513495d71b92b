from collections.abc import Iterable
from typing import Any

from queenslab import Model

WHITE, BLACK = 1, 2


def build(n: int = 4) -> Model:
    """The largest two equal armies of queens in which no queen attacks one of the other."""
    model = Model()
    x = model.per_square(n, pieces="Qq")
    lines = [[x[square] for square in line] for line in model.board.lines() if len(line) > 1]

    model.require("peace", ((army(WHITE, line) == 0) | (army(BLACK, line) == 0) for line in lines))
    model.require("equal armies", army(WHITE, x.values()) == army(BLACK, x.values()))
    model.maximize(army(WHITE, x.values()))
    return model


def army(colour: int, squares: Iterable[Any]) -> Any:
    """How many queens of this colour stand on the squares."""
    return sum(square == colour for square in squares)
