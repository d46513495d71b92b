from queenslab import Model


def build(n: int = 3) -> Model:
    """The most queens in an n by n by n cube, no two on a line in any of its 13 directions."""
    model = Model()
    x = model.per_square(n, layers=n)
    lines = (line for line in model.board.lines() if len(line) > 1)
    model.require("no attacks", (sum(x[square] for square in line) <= 1 for line in lines))
    model.maximize(sum(x.values()))
    return model
