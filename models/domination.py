from queenslab import Model


def build(n: int = 5, independent: bool = False) -> Model:
    """The fewest queens that occupy or attack every square; if independent, not each other."""
    model = Model()
    x = model.per_square(n)
    lines = list(model.board.lines())

    covering = {square: [square] for square in model.board}
    for line in lines:
        for square in line:
            covering[square] += [other for other in line if other != square]
    for square, others in covering.items():
        model.require(f"{model.board.name(square)} is covered", sum(x[s] for s in others) >= 1)
    if independent:
        model.require("no attacks", (sum(x[s] for s in line) <= 1 for line in lines))
    model.minimize(sum(x.values()))
    return model
