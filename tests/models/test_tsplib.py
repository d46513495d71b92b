"""TSPLIB's files. Each expected distance is worked out in the comment beside it."""

import pickle

import pytest

from queenslab import InputError, load, solve
from queenslab.models import _instances, _tsplib


def distances(text):
    return _tsplib.read(text)["distances"]


def cities(rule, *points):
    lines = [f"{at} {point}" for at, point in enumerate(points, 1)]
    head = f"TYPE: TSP\nDIMENSION: {len(points)}\nEDGE_WEIGHT_TYPE: {rule}\nNODE_COORD_SECTION\n"
    return head + "\n".join(lines) + "\n"


def matrix(form, numbers, n=4, kind="TSP"):
    head = f"TYPE: {kind}\nDIMENSION: {n}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {form}\n"
    return f"{head}EDGE_WEIGHT_SECTION\n{numbers}\n"


TRIANGLE = cities("EUC_2D", "0 0", "3 0", "0 4")


@pytest.mark.parametrize(
    ("rule", "a", "b", "expected"),
    [
        ("EUC_2D", "0 0", "1 1", 1),  # 1.41
        ("EUC_2D", "0 0", "2 2", 3),  # 2.83
        ("EUC_2D", "0 0", "1.5 2", 3),  # 2.5, which Python rounds to 2
        ("EUC_2D", "-1.0e+02 0", "2.00000E+02 4e2", 500),
        ("EUC_3D", "0 0 0", "2 3 6", 7),
        ("CEIL_2D", "0 0", "1 1", 2),
        ("CEIL_2D", "0 0", "3 4", 5),
        ("MAN_2D", "0 0", "1.4 -2.4", 4),  # the sum is rounded, and not its parts
        ("MAN_3D", "0 0 0", "1 -2 4", 7),
        ("MAX_2D", "0 0", "1.4 -2.5", 3),
        ("MAX_3D", "0 0 0", "1 2 -6.4", 6),
        ("ATT", "0 0", "10 0", 4),  # the root of 10 is 3.16, and goes up
        ("ATT", "0 0", "30 10", 10),  # the root of 100 stays
        # A degree of a great circle is 111.324 km. The fraction is dropped, and 1 is added.
        ("GEO", "0.00 0.00", "0.00 1.00", 112),
        ("GEO", "0.00 0.00", "0.30 0.00", 56),  # 30 minutes
        ("GEO", "-0.54 7.00", "0.54 7.00", 201),  # 108 minutes: 200.4 km
        ("GEO", "60.00 0.00", "60.00 180.00", 6680),  # 60 degrees over the pole: 6,679.4 km
        ("GEO", "12.34 56.12", "12.34 56.12", 1),
    ],
)
def test_each_rule_rounds_in_its_own_way(rule, a, b, expected):
    assert distances(cities(rule, a, b)) == [[0, expected], [expected, 0]]


@pytest.mark.parametrize(
    ("form", "numbers"),
    [
        ("FULL_MATRIX", "0 12 13 14 12\n0 23 24 13 23 0 34 14 24 34 0"),
        ("UPPER_ROW", "12 13 14\n23 24\n34"),
        ("LOWER_ROW", "12\n13 23\n14 24 34"),
        ("UPPER_DIAG_ROW", "0 12 13 14\n0 23 24\n0 34\n0"),
        ("LOWER_DIAG_ROW", "0\n12 0\n13 23 0\n14 24 34 0"),
        ("UPPER_COL", "12\n13 23\n14 24 34"),
        ("LOWER_COL", "12 13 14\n23 24\n3.4e1"),
        ("UPPER_DIAG_COL", "0\n12 0\n13 23 0\n14 24 34 0"),
        ("LOWER_DIAG_COL", "0 12 13 14\n0 23 24\n0 34\n0"),
    ],
)
def test_every_form_of_matrix(form, numbers):
    expected = [[0, 12, 13, 14], [12, 0, 23, 24], [13, 23, 0, 34], [14, 24, 34, 0]]
    assert distances(matrix(form, numbers)) == expected


@pytest.mark.slow
def test_an_asymmetric_tour_goes_the_cheap_way_round(write):
    text = matrix("FULL_MATRIX", "100000000 1 9\n9 9999 2\n3 9 -1", n=3, kind="ATSP")
    assert distances(text) == [[0, 1, 9], [9, 0, 2], [3, 9, 0]]
    result = solve(load("tsp", file=write("three.atsp", text)), solver="first-fail")
    assert result.objective == 6


@pytest.mark.parametrize(
    "text",
    [
        TRIANGLE + "EOF\n\neof",
        TRIANGLE.replace(": ", " : "),
        TRIANGLE.replace(": ", ":").replace("SECTION", "SECTION :"),
        TRIANGLE.replace("TSP", "TSP (by Ann)").replace(" ", "\t"),
        "NAME: a\nCOMMENT: best = 12 {proved}\nCOMMENT: more\n" + TRIANGLE.replace("TYPE: TSP", ""),
        TRIANGLE.replace("1 0 0\n2 3 0\n3 0 4", "0 0 0\n1 3 0\n2 0 4"),
        TRIANGLE.replace("1 0 0\n2 3 0\n3 0 4", " 003 0 4\n 001 0 0\n 002 3 0"),
    ],
)
def test_the_ways_in_which_real_files_differ(write, text):
    found = load("tsp", file=write("three.tsp", text)).parameters["distances"]
    assert found == [[0, 3, 4], [3, 0, 5], [4, 5, 0]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TRIANGLE, [(0, 0), (3, 0), (0, 4)]),
        (cities("GEO", "10.30 -20.45", "-5.15 100.00"), [(-20.75, 10.5), (100, -5.25)]),
        (matrix("UPPER_ROW", "7\nDISPLAY_DATA_SECTION\n1 1 2\n2 3 4", n=2), [(1, 2), (3, 4)]),
        (matrix("UPPER_ROW", "7\nNODE_COORD_SECTION\n1 1 2\n2 3 4", n=2), [(1, 2), (3, 4)]),
        (matrix("UPPER_ROW", "7", n=2), None),
        (cities("EUC_3D", "0 0 0", "2 3 6"), None),
    ],
)
def test_positions(write, text, expected):
    found = load("tsp", file=write("a.tsp", text)).parameters["distances"]
    assert _instances.positions(found) == (expected and [pytest.approx(at) for at in expected])


def test_another_process_gets_plain_lists():
    assert type(pickle.loads(pickle.dumps(distances(TRIANGLE)))) is list


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[
            (TRIANGLE.replace("TSP", kind), f"line 1: TYPE is {kind}, and must be one of TSP, ATSP")
            for kind in ("HCP", "SOP", "CVRP", "TOUR")
        ],
        (cities("XRAY1", "0 0 0", "1 1 1"), "line 3: EDGE_WEIGHT_TYPE is XRAY1, and must be"),
        (TRIANGLE + "FIXED_EDGES_SECTION\n1 2\n-1", "line 8: FIXED_EDGES_SECTION is no part"),
        (TRIANGLE + "EOF\n" + TRIANGLE, "line 9: expected nothing after EOF"),
        (TRIANGLE + TRIANGLE, "line 8: TYPE is given twice"),
        (TRIANGLE + "EDGE_WEIGHT_SECTION\n1 2 3", "line 8: a matrix needs EXPLICIT"),
        (TRIANGLE.replace("N: 3", "N: 85900"), "line 2: DIMENSION is 85,900, and must be .* 600"),
        (TRIANGLE.replace("N: 3", "N: 4"), "line 4: DIMENSION is 4, but this section lists 3"),
        (TRIANGLE.replace("DIMENSION: 3", ""), "this has no DIMENSION"),
        (TRIANGLE.replace("3 0 4", "2 0 4"), "line 7: expected a new city, from 1 to 3"),
        (TRIANGLE.replace("3 0 4", "3 0"), "line 7: expected a city's number and 2 coordinates"),
        (TRIANGLE.replace("3 0 4", "3 0,5 4"), "line 7: expected numbers with spaces between"),
        (TRIANGLE.replace("3 0 4", "3 0 1e30"), "line 7: expected coordinates of up to 12 digits"),
        (TRIANGLE.replace("3 0 4", "3 nan 4"), "line 7: expected finite numbers"),
        (matrix("UPPER_ROW", "1 2 3 4 5"), "line 5: UPPER_ROW needs 6 numbers .* has 5"),
        (matrix("UPPER_ROW", "1 2 3\n4 5.5 6"), "line 7: a distance is a whole number.*5.5"),
        (matrix("UPPER_ROW", "1 2 3\n4 -5 6"), "line 7: a distance is a whole number.*-5"),
        (matrix("FUNCTION", "1"), "line 4: EXPLICIT needs the form of a matrix"),
        ("0 1\n1 0", "line 1: expected a keyword"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=f"^{message}.* This model reads TSPLIB"):
        distances(text)
