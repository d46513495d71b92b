from queenslab import Model, pictures

from . import _checks
from ._graphs import graph_from


def build(
    edges: object = None,
    n: int | None = None,
    degree: float | None = None,
    seed: int | None = None,
    colours: int | None = None,
    file: str | None = None,
) -> Model:
    """The fewest colours for a graph, with neighbours differing; or whether `colours` will do."""
    graph = graph_from(edges, n, degree, seed, file)
    enough = graph.greatest_degree + 1  # a colour for a vertex, and one for each neighbour
    most = enough if colours is None else _checks.number("colours", colours, least=1)
    model = Model()
    colour = model.array("colour", graph.vertices, range(1, most + 1))
    model.require("neighbours differ", (colour[a] != colour[b] for a, b in graph.edges))
    if colours is None:
        model.minimize(colour.max())
    model.draw(pictures.graph(colour, graph.edges))
    inputs = {"n": graph.vertices, "edges": graph.edges} | ({"colours": most} if colours else {})
    words = "The vertices count from 0. An answer lists each one's colour, in any labels."
    model.task(inputs, colour, words, any_labels=True, unbounded=colours is None)
    return model
