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

    source, fewest, ways = INDEPENDENT if independent else ANY
    if n <= len(ways):
        model.cite(source, objective=fewest[n - 1], count=ways[n - 1])
    return model


ANY = (
    "OEIS A075458, A002564",
    [1, 1, 1, 2, 3, 3, 4, 5, 5, 5, 5, 6],
    [1, 4, 1, 12, 186, 4, 86, 4860, 114, 8, 2, 8],
)
INDEPENDENT = (
    "OEIS A075324, A002568",
    [1, 1, 1, 3, 3, 4, 4, 5, 5, 5, 5, 7],
    [1, 4, 1, 16, 16, 120, 8, 728, 92, 8, 2, 840],
)
