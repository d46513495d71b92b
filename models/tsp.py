from queenslab import Model, circuit, element, pictures

from . import _instances, _tsplib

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
    return model
