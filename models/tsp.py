from queenslab import Model, circuit, element

from ._instances import tsp


def build(distances: object = None) -> Model:
    """The travelling salesman's problem: the shortest round trip through every city."""
    distance = tsp(distances)
    cities = range(len(distance))
    model = Model()
    after = model.array("next", len(cities), cities)
    model.require("one tour", circuit(after))
    model.minimize(sum(element(distance[city], after[city]) for city in cities))
    return model
