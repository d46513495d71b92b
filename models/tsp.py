from queenslab import Model, circuit, element, pictures

from . import _instances, _tours, _tsplib

read_parameters = _tsplib.read  # for --file


def build(distances: object = None) -> Model:
    """The travelling salesman's problem: the shortest round trip through every city."""
    distance = _instances.tsp(distances)
    cities = range(len(distance))
    model = Model()
    after = model.array("next", len(cities), cities)
    model.require("one tour", circuit(after))
    model.minimize(sum(element(distance[city], after[city]) for city in cities))
    model.draw(pictures.tour(after, distance, at=_instances.positions(distances)))
    words = "An answer lists the cities in the order visited, each once. They count from 0."
    model.task({"distances": distance}, after, words, read=_tours.successors)
    return model
