"""The files of job shops, knapsacks, nonograms and graphs."""

import warnings

import pytest

from queenslab import InputError, load
from queenslab.models import _graphs


@pytest.fixture
def read(write):
    return lambda model, text, **options: load(model, file=write("in", text), **options).parameters


SHOP = "2 3\n0 3 1 2 2 0\n2 4 0 1 1 3\n"
JOBS = [[[0, 3], [1, 2], [2, 0]], [[2, 4], [0, 1], [1, 3]]]
TAILLARD = "Nb of jobs, Nb of Machines, Time seed\n2 3 8406\nTimes\n3 2 0\n4 1 3\nMachines\n"
TAILLARD += "1 2 3\n3 1 2\n"
SHOPS = "A preface.\n2 instances follow\n+++++\n\n instance a1\n+++++\nA 1x1 shop\n1 1\n0 9\n"
SHOPS += f"+++++\n instance b2\n+++++\nA 2x3 shop (Table 1, instance 2)\n{SHOP}+++++ EOF +++++\n"


@pytest.mark.parametrize(
    "text",
    [
        SHOP,
        SHOP.replace(" ", "\t"),
        f"#++++\n# instance b2\n# makespan = 9\n{SHOP}",
        SHOPS[SHOPS.index(" instance b2") :],
        TAILLARD,
        "2 3\n3 2 0\n4 1 3\n1 2 3\n3 1 2",
        "2 3 8406 3981\n3 2 0\n4 1 3\n\n0 1 2\n2 0 1",
    ],
)
def test_job_shops(read, text):
    assert read("job-shop", text) == {"jobs": JOBS}


def test_machines_from_one_keep_their_numbers(read):
    assert read("job-shop", "1 2\n2 5 1 6") == {"jobs": [[[2, 5], [1, 6]]]}


def test_one_of_several_job_shops_is_picked_by_place_or_by_name(read):
    assert read("job-shop", SHOPS, pick=1) == {"jobs": [[[0, 9]]]}
    assert read("job-shop", SHOPS, pick="b2") == {"jobs": JOBS}
    assert read("job-shop", TAILLARD.replace("4 1 3", "7 7 7") + TAILLARD, pick=2) == {"jobs": JOBS}
    with pytest.raises(InputError, match=r"line 11: a second instance .* pick=K .* of 2"):
        read("job-shop", SHOPS)
    with pytest.raises(InputError, match="pick must be from 1 to 2, or a name such as a1, not 3"):
        read("job-shop", SHOPS, pick=3)
    with pytest.raises(InputError, match="line 1: these numbers are above the first instance"):
        read("job-shop", f"{SHOP}instance b\n1 1\n0 9")


def test_a_number_is_not_offered_as_a_name(read):
    with pytest.raises(InputError, match=r"Kth of 2$"):
        read("job-shop", f"instance 2\n{SHOP}instance 1\n{SHOP}")


SACK = "3 5\n6 4\n5 3\n4 2\n"
ITEMS = {"values": [6, 5, 4], "weights": [4, 3, 2], "capacity": 5}
PISINGER = "knapPI_1\nn 3\nc 5\nz 9\ntime 0.00\n1,6,4,0\n2,5,3,1\n3,4,2,1\n-----\n\n"


@pytest.mark.parametrize(
    "text",
    [
        SACK,
        "3\n5\n\n6 4\n5 3\n4 2",
        "sep=;\nMy 3 items\n3;5\nvalue;weight\n6.0;4\n5;3\n4;2 # light",
        "# weight limit 5, best value 9\n3 5\nValue ($),Weight (kg)\n6,4\n5,3\n4,2",
        "3 5\nitems:\n6 4\n5 3\n4 2",
        SACK + "0 1 1",
        "3 5\n1 6 4\n2 5 3\n3 4 2",
        "3\n0 6 4\n1 5 3\n2 4 2\n5",
        PISINGER,
    ],
)
def test_knapsacks(read, text):
    assert read("knapsack", text) == ITEMS


@pytest.mark.parametrize(
    "heading",
    [
        "# w_i v_i",
        "# the weight, and then the value",
        "Weight (kg),Value ($)",
        "item_weight,item_profit",
        "size,price",
    ],
)
def test_columns_that_may_be_swapped_need_the_option(read, heading):
    swapped = f"3 5\n{heading}\n4 6\n3 5\n2 4"
    assert read("knapsack", swapped, columns="weight,value") == ITEMS
    with pytest.raises(InputError, match=r"line 2: .* --set columns=weight,value"):
        read("knapsack", swapped)


def test_a_knapsacks_options(read):
    assert read("knapsack", PISINGER.replace("c 5", "c 8") + PISINGER, pick=2) == ITEMS
    assert read("knapsack", SACK, capacity=7) == ITEMS | {"capacity": 7}


NON = 'title "A"\nwidth 3\nheight 3\n\nrows\n1,1\n0\n2\n\ncolumns\n1,1\n1\n1\n\ngoal "101000110"\n'
CLUES = {"rows": [[1, 1], [], [2]], "columns": [[1, 1], [1], [1]]}


@pytest.mark.parametrize(
    "text",
    [
        NON,
        NON.replace("\n0\n", "\n\n"),
        NON.replace(",", " ").replace("rows", "rows 3"),
        NON.replace("width", "columns").replace("height", "rows"),
        f"color a #000000\n{NON}====\n",
        "height 3\nwidth 3\ncolumns\n1, 1\n1\n1\nrows\n1,1\n\n2",
    ],
)
def test_nonograms(read, text):
    found = read("nonogram", text)
    assert {key: [[r for r in runs if r] for runs in found[key]] for key in found} == CLUES


def test_a_pack_of_nonograms_and_blank_lines_at_the_edges(read):
    pack = NON + "====\nwidth 1\nheight 3\nrows\n\n1\n\ncolumns\n1"
    assert read("nonogram", pack, pick=2) == {"rows": [[], [1], []], "columns": [[1]]}
    with pytest.raises(InputError, match="line 16: a second instance"):
        read("nonogram", pack)


MARKET = "%%MatrixMarket matrix coordinate pattern symmetric\n"
STAR = (4, [(0, 1), (1, 2), (1, 3)])


@pytest.mark.parametrize(
    ("text", "graph", "warning"),
    [
        ("4 3\n0 1\n1 2\n1 3", STAR, "line 1: this is read as the header"),
        ("4 3\n1 2\n2 3\n2 4", STAR, "line 1: this is read as the header"),
        ("4 4\n0 1\n1 2\n1 3\n1 0", STAR, None),
        ("4\n3\n0 1\n1 2\n1 3", STAR, None),
        ("6 3\n0 1\n1 2\n0 2", (6, [(0, 1), (0, 2), (1, 2)]), None),
        ("0 1\n1 2\n1 3", STAR, None),
        ("1 2\n2 3\n2 4", STAR, None),  # its first line does count the others
        ("# a star\nsource,target\n0,1\n2,1 % leaf\n1,3", STAR, None),
        ("0 1 {}\n1 2 {}\n1 3 {}", STAR, None),
        ("0 1 {'weight': 4}\n1 2 {'color': '#f00'}\n1 3 {}", STAR, None),
        ("(0, 1),\n(1, 2),\n(1, 3)", STAR, None),
        (f"{MARKET}% a star\n4 4 3\n2 1\n3 2\n4 2", STAR, None),
        (f"{MARKET}5 5 1\n3 2", (5, [(1, 2)]), None),
        ("1 2\n2 9", (9, [(0, 1), (1, 8)]), "line 2: vertex 9 makes this a graph of 9 vertices"),
        ("3 1\n0 1\n1 2", STAR, "line 1: this is read as an edge"),
        ("0 1\n1 2\n2 2\n1 3", STAR, "line 3: this joins vertex 2 to itself"),
        ("0 1", (2, [(0, 1)]), None),
        ("3 0", (3, []), None),
    ],
)
def test_edge_lists(write, text, graph, warning):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert _graphs.graph_from(None, None, None, None, str(write("in", text))) == graph
    assert [warning in str(it.message) for it in caught] == ([True] if warning else [])


REFUSALS = {
    "job-shop": [
        ("2 3\n0 3 1 2 2 0", "line 1: the number of jobs is given as 2, but the file lists 1"),
        (SHOP + "0 1 1 1 2 1", "line 4: expected no more after job 2"),
        (SHOP.replace(" 1 3\n", "\n"), "line 3: expected 3 pairs of a machine and a duration"),
        ("1 2\n5 0 6 1", "line 2: the machines run from 1 to 2, not to 6"),
        ("1 2\n0 5 1 2.5", "line 2: 2.5 is not a whole number"),
        ("2 2\n0 3\n1 2\n1 4\n0 1", "line 4: expected each of the 2 machines once"),
        ("2 2\n1 2\n2 1\n3 2\n2 3", "line 4: expected each of the 2 machines once"),
        ("0 2", "line 1: there are no jobs"),
        (TAILLARD.replace("Times", "processing times :"), "line 3: this is Taillard's flow shop"),
        (TAILLARD.replace("4 1 3\n", ""), "line 2: Taillard's two tables need 4 rows, and have 3"),
        ("1 2 1.5\n1 2 1 5 2 6", "line 1: expected .* flexible job shop"),
        ("only words", "line 1: expected the numbers of jobs and machines, not 'only words'"),
    ],
    "knapsack": [
        (SACK.replace("6 4", "6.5 4"), "line 2: 6.5 is not a whole number"),
        (SACK.replace("6 4", "6 -4"), "line 2: -4 is not a whole number"),
        (SACK + "1 1", "line 1: the number of items is given as 3, but the file lists 4"),
        (SACK.replace("3 5", "5 3"), "line 1: the capacity seems to come first"),
        (SACK.replace("5 3", "5 3 1"), "line 3: expected an item, as `VALUE WEIGHT`"),
        ("2 5\n1 4 2\n5 3 1", "line 3: expected item 2, as `NUMBER VALUE WEIGHT`"),
        ("capacity: 9\n2 4\n5 3\n4 2", "line 1: expected the number of items and the capacity"),
        ("0 5", "line 1: the number of items is given as 0"),
    ],
    "nonogram": [
        (NON.replace("0\n2\n", "0\n2000\n"), "line 8: these runs are longer than any side"),
        (NON.replace("1,1\n0", "1a,1b\n0"), "line 6: this is a puzzle in colour"),
        (NON.replace("height 3", "height 2"), "line 5: line 3 says 2, but this lists 3"),
        (NON.replace("0\n2\n", "0\n"), "line 5: the rows paint 2 cells, and the columns 4"),
        (NON.replace("width 3", "width 99999999"), "line 2: a side must be from 1 to 1,000"),
        (NON.replace("width 3\n", ""), "this has no line `width`"),
        (NON + NON, "line 17: `width` is given twice"),
        ("1 1\n2", "line 1: expected a keyword"),
    ],
    "graph-colouring": [
        ("4 5\n0 1\n1 2\n1 3", "line 1: this says 5 edges, but the file lists 3"),
        ("4 3\n0 1\n1 2\n1 7", "line 4: the vertices run from 0 to 3"),
        ("0 1 5\n1 2 7", "line 1: expected an edge, .* with no weight"),
        ("0 1\n1(2)3", "line 2: expected an edge"),
        (f"{MARKET}2 3 1\n2 1", "line 2: a graph's matrix must be square"),
        (f"{MARKET}2 2 1\n0 1", "line 3: the vertices run from 1 to 2"),
        (f"{MARKET}2 2 2\n2 1", "line 2: this says 2 edges, but the file lists 1"),
        ("WA NT\nNT SA", "line 1: expected an edge, as two vertices' numbers, not 'WA NT'"),
        ("from,to\nNaN,1\n1,2", "line 2: expected an edge"),
        ("0,1\n#REF!,2", "line 2: expected an edge"),
        ("0 1\n1 2\nthe end", "line 3: expected an edge"),
    ],
}


@pytest.mark.parametrize(
    ("model", "text", "message"),
    [(model, *case) for model, cases in REFUSALS.items() for case in cases],
)
def test_a_refusal_names_the_line_and_the_forms(read, model, text, message):
    with pytest.raises(InputError, match=f"in[,:] {message}.* This model reads "):
        read(model, text)
