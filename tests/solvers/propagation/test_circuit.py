from queenslab import Model, circuit, count
from tests.solvers.propagation.brute_force import arguments, assert_sound, left_by, whole


def stated(xs, items):
    def is_tour(*values):
        successors, path = items(values), [0]
        if sorted(successors) != list(range(len(successors))):
            return False
        while successors[path[-1]] != 0:
            path.append(successors[path[-1]])
        return len(path) == len(successors)

    return circuit(items(xs)), is_tour


def test_sound():
    assert_sound(lambda _, xs: stated(xs, list), variables=(1, 2, 3, 4, 5))


def test_sound_on_repeated_variables_and_constants():
    assert_sound(lambda chance, xs: stated(xs, arguments(chance, len(xs), 3)), values=range(4))


def test_a_path_may_not_close_too_soon():
    model = Model()
    xs = [model.variable(f"x{i}", range(5)) for i in range(5)]
    propagator = whole(circuit(xs), [x.domain for x in xs])
    assert left_by(propagator, [{1}, {2}, *[range(5)] * 3])[2] == {3, 4}
    assert left_by(propagator, [{1}, {0}, *[range(5)] * 3]) is None


def test_the_search_meets_no_dead_end_on_a_complete_graph():
    model = Model()
    model.require("tour", circuit([model.variable(f"x{i}", range(5)) for i in range(5)]))
    whole_result, in_pieces = count(model, "gac"), count(model, "arc-consistency")
    assert whole_result.count == in_pieces.count == 24
    assert whole_result.nodes == 1 + 4 + 12 + 24 + 24 + 24 < in_pieces.nodes
