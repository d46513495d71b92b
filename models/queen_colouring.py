from queenslab import Model, all_different, pictures

from . import _checks


def build(n: int = 5, colours: int | None = None) -> Model:
    """Colour every square, with n colours, so that no two a queen's move apart are alike."""
    most = n if colours is None else _checks.number("colours", colours, least=1)
    model = Model()
    x = model.array("colour", (n, n), range(1, most + 1))
    offsets = range(2 - n, n - 1)
    model.require("rows", map(all_different, x))
    model.require("columns", map(all_different, x.T))
    model.require("falling diagonals", (all_different(x.diagonal(k)) for k in offsets))
    model.require("rising diagonals", (all_different(x[::-1].diagonal(k)) for k in offsets))
    model.draw(pictures.grid(x))
    model.task({"n": n, "colours": most})
    return model
