from queenslab import Model

WHITE, BLACK = 1, 2


def build(n: int = 4) -> Model:
    """The largest two equal armies of queens in which no queen attacks one of the other."""
    model = Model()
    x = model.per_square(n, pieces="Qq")
    lines = [[x[square] for square in line] for line in model.board.lines() if len(line) > 1]

    model.require(
        "peace",
        (
            (sum(s == WHITE for s in line) == 0) | (sum(s == BLACK for s in line) == 0)
            for line in lines
        ),
    )
    white, black = (sum(s == colour for s in x.values()) for colour in (WHITE, BLACK))
    model.require("equal armies", white == black)
    model.maximize(white)
    model.cite("OEIS A250000", objective=ARMIES.get(n))
    return model


ARMIES = dict(enumerate([0, 0, 1, 2, 4, 5, 7, 9, 12, 14, 17, 21, 24, 28, 32], 1))
