from queenslab import Model, pictures

from . import _instances, _knapsacks

read_parameters = _knapsacks.read  # for --file


def build(values: object = None, weights: object = None, capacity: int | None = None) -> Model:
    """Take the items of most value whose weight is within the capacity."""
    values, weights, capacity = _instances.knapsack(values, weights, capacity)
    model = Model()
    take = model.array("take", len(values), (0, 1))
    model.require("capacity", take @ weights <= capacity)
    model.maximize(take @ values)
    model.draw(pictures.load(take, weights, capacity, values))
    inputs = {"values": values, "weights": weights, "capacity": capacity}
    model.task(inputs, take, "An answer has 1 for each item that is taken, and 0 for the others.")
    return model
