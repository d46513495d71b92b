from queenslab import Model, pictures

from . import _checks

STATES = ["WA", "NT", "SA", "QLD", "NSW", "VIC", "TAS"]
PLACES = [(121, -26), (133, -18), (134, -30), (145, -21), (149, -31), (143, -38), (148, -46)]
BORDERS = "WA-NT WA-SA NT-SA NT-QLD SA-QLD SA-NSW SA-VIC QLD-NSW NSW-VIC"


def build(colours: int = 3) -> Model:
    """Colour the map of Australia so that neighbours differ."""
    _checks.number("colours", colours, least=1)
    model = Model()
    colour = {state: model.variable(state, range(colours)) for state in STATES}
    borders = [border.split("-") for border in BORDERS.split()]
    model.require("neighbours differ", (colour[a] != colour[b] for a, b in borders))
    model.draw(pictures.graph(colour, borders, at=PLACES))
    return model
