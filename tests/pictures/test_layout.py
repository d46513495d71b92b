"""Where vertices and cities are placed."""

import math
import random
from itertools import combinations

import pytest

from queenslab import load
from queenslab.pictures.layout import place_by_distance, place_graph, spread

pytestmark = pytest.mark.slow


def graph_of(**parameters):
    model = load("graph-colouring", **parameters)
    scopes = {each.scope for rule in model.rules for each in rule.constraints}
    return len(model.variables), sorted(scope for scope in scopes if len(scope) == 2)


def complete(n):
    return n, list(combinations(range(n), 2))


def cycle(n):
    return n, [(v, (v + 1) % n) for v in range(n)]


def grid(width, height):
    n = width * height
    across = [(v, v + 1) for v in range(n) if (v + 1) % width]
    return n, across + [(v, v + width) for v in range(n - width)]


PETERSEN = (
    10,
    [e for v in range(5) for e in [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)]],
)
PLANAR = {
    "wheel": graph_of(),
    "two alone": (2, []),
    "an edge, twice, and a loop": (2, [(0, 1), (1, 0), (1, 1)]),
    "no edges": (12, []),
    "K4": complete(4),
    "cycle": cycle(9),
    "path": (20, cycle(20)[1][:-1]),
    "grid": grid(7, 5),
    "tree": (31, [(v, (v - 1) // 2) for v in range(1, 31)]),
    "components": (13, [*complete(4)[1], (4, 5), (5, 6), (4, 6), (7, 8), (8, 9)]),
}


def side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def crossings(points, edges):
    lines = [(points[a], points[b]) for a, b in edges]
    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )


def hits(points, edges):
    """How often an edge passes through the disc of a vertex that is not its end."""
    lines = [(points[a], points[b]) for a, b in edges]
    return sum(
        max(math.dist(a, c), math.dist(b, c)) < math.dist(a, b)
        and abs(side(a, b, c)) < 0.225 * math.dist(a, b)
        for a, b in lines
        for c in points
    )


def extent(points):
    return tuple(max(axis) - min(axis) for axis in zip(*points, strict=True))


def placed(n, edges):
    """The layout, held to what every layout promises."""
    points = place_graph(n, edges)
    assert len(points) == n
    assert tuple(map(min, zip(*points, strict=True))) == (0, 0)
    assert all(max(abs(x - u), abs(y - v)) >= 1 for (x, y), (u, v) in combinations(points, 2))
    width, height = extent(points)
    assert width >= height
    return points


def test_the_smallest_inputs():
    assert place_graph(0, []) == place_by_distance([]) == spread([], 1) == []
    assert place_graph(1, []) == place_by_distance([[9]]) == [(0, 0)]
    assert spread([(3, 4)], 1) == [(3, 4)]


@pytest.mark.parametrize("name", PLANAR)
def test_a_simple_planar_graph_is_not_tangled(name):
    n, edges = PLANAR[name]
    points = placed(n, edges)
    assert (crossings(points, edges), hits(points, edges)) == (0, 0)


@pytest.mark.parametrize("n", [5, 6, 8, 11])
def test_no_edge_of_a_small_complete_graph_passes_through_a_vertex(n):
    assert hits(placed(*complete(n)), complete(n)[1]) == 0


@pytest.mark.parametrize("n", [20, 21, 120])
def test_a_large_complete_graph_still_gives_each_vertex_its_room(n):
    assert math.prod(extent(placed(*complete(n)))) < 5 * n


def test_a_layout_is_the_same_whatever_the_order_of_the_edges_or_the_state_of_random():
    n, edges = PETERSEN
    points = placed(n, edges)
    random.random()
    assert points == place_graph(n, [(b, a) for a, b in reversed(edges)])
    assert crossings(points, edges) <= 3  # the least possible is 2, and the usual drawing has 5


def test_fifty_vertices_are_compact_and_legible():
    n, edges = graph_of(n=50, seed=7)
    points = placed(n, edges)
    width, height = extent(points)
    assert width <= 11.2 and height <= 7.5
    assert hits(points, edges) <= 5
    assert crossings(points, edges) < 250  # placed at random, it has about 1,000


def cities(n):
    draw = random.Random(n).random
    return [(300 * draw(), 700 * draw()) for _ in range(n)]


def matrix(points):
    return [[math.dist(a, b) for b in points] for a in points]


@pytest.mark.parametrize("n", [2, 3, 10, 50])
def test_a_map_is_recovered_from_its_distances_and_laid_on_its_side(n):
    distances = matrix(cities(n))
    points = place_by_distance(distances)
    for found, wanted in zip(matrix(points), distances, strict=True):
        assert found == pytest.approx(wanted, abs=10)
    width, height = extent(points)
    assert width > height


def test_a_huge_diagonal_and_a_missing_road_do_not_bend_the_map():
    distances = matrix(cities(20))
    wanted = distances[3][4]
    for a, b in [(3, 4), *((city, city) for city in range(20))]:
        distances[a][b] = 10**8
    points = place_by_distance(distances)
    assert math.dist(points[3], points[4]) == pytest.approx(wanted, rel=0.1)


@pytest.mark.parametrize("distance", [0, -5, 7])
def test_cities_that_are_all_alike_have_places(distance):
    points = place_by_distance([[distance] * 4] * 4)
    assert len(points) == 4 and all(math.isfinite(x + y) for x, y in points)


@pytest.mark.parametrize(
    ("points", "farthest"),
    [
        ([(5, 5)] * 2, 12),
        ([(0, 0)] * 100, 150),
        ([(6 * x, 0) for x in range(100)], 60),
        (cities(100), 25),
    ],
)
def test_spreading_parts_all_points_and_moves_none_far(points, farthest):
    moved = spread(points, 22)
    assert min(math.dist(a, b) for a, b in combinations(moved, 2)) >= 22
    assert max(map(math.dist, points, moved)) < farthest


def test_spreading_leaves_a_point_that_has_room_where_it_is():
    assert spread([(0, 0), (1, 0), (100, 7)], 22)[2] == (100, 7)
