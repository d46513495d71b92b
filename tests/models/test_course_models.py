"""The models of a first course against brute force, and the files that they read themselves."""

import codecs
import json
import random
from itertools import combinations, groupby, pairwise, permutations, product

import pytest

from queenslab import InputError, InputWarning, check, compare, count, load, solve

DEFAULTS = {  # solutions, objective
    "sudoku": (1, None),
    "zebra": (1, None),
    "graph-colouring": (216, 4),
    "knapsack": (1, 45),
    "job-shop": (2, 5),
    "tsp": (2, 76),
    "nonogram": (1, None),
    "queen-colouring": (240, None),
}
SEEDS = range(6)
ROWS = ["1..4", ".4..", "2...", "..2."]
CLUES = [[None if cell == "." else int(cell) for cell in row] for row in ROWS]
NINE = [
    "894.....5",
    "...1.8...",
    "1.36...4.",
    ".17.8.95.",
    "248...673",
    ".59.6.82.",
    ".2...63.7",
    "...4.2...",
    "7.....492",
]


def best(scores, pick=min):
    """As `figures` gives them: how many are best, and their score."""
    scores = list(scores)
    return scores.count(pick(scores)), pick(scores)


def figures(name, **data):
    result = count(load(name, **data), "cp-sat")
    return result.count, result.objective


def clues_of(model):
    return [str(constraint) for constraint in model.rules[0].constraints], len(model.variables)


@pytest.mark.parametrize("name", DEFAULTS)
def test_three_solvers_agree_at_the_defaults(name):
    comparison = compare(name, time_limit=None)
    assert (comparison.agree, comparison.faults) == (True, [])
    assert [(run.count, run.objective) for run in comparison.runs] == [DEFAULTS[name]] * 3


def test_the_japanese_keeps_the_zebra():
    [solution] = solve("zebra", "first-fail").solutions
    owner = dict(zip(solution["pet"] + solution["drink"], solution["owner"] * 2, strict=True))
    assert (owner["zebra"], owner["water"]) == ("Japanese", "Norwegian")


def test_sudoku_counts():
    grids = [
        grid
        for grid in permutations(permutations((1, 2, 3, 4)), 2)
        if len({*grid[0][:2], *grid[1][:2]}) == 4
    ]
    whole = [
        top + bottom
        for top, bottom in product(grids, repeat=2)
        if all(len(set(column)) == 4 for column in zip(*top, *bottom, strict=True))
    ]
    assert figures("sudoku", n=4) == (len(whole), None) == (288, None)
    fitting = [grid for grid in whole if (grid[0][0], grid[3][2]) == (1, 2)]
    assert figures("sudoku", clues="1.../..../..../..2.")[0] == len(fitting)
    six = solve(load("sudoku", n=6), "first-fail").solutions[0]["x"]
    assert len({cell for row in six[:2] for cell in row[:3]}) == 6


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.filterwarnings("ignore:.*can never hold")
def test_graph_colouring(seed):
    edges = random.Random(seed).sample(list(combinations(range(5), 2)), 2 + seed)
    proper = [c for c in product(range(1, 6), repeat=5) if all(c[a] != c[b] for a, b in edges)]
    assert figures("graph-colouring", edges=edges, n=5) == best(map(max, proper))
    in_three = sum(max(colouring) <= 3 for colouring in proper)
    assert figures("graph-colouring", edges=edges, n=5, colours=3) == (in_three, None)


def test_a_random_graph_is_set_by_its_seed():
    def edges(**settings):
        model = load("graph-colouring", colours=3, **settings)
        return {constraint.scope for constraint in model.rules[0].constraints}

    assert edges(n=5, degree=1.2, seed=1) == {(0, 2), (2, 4), (1, 4)}
    assert len(edges(n=30, degree=4.6, seed=7)) == 69
    assert edges(n=30, seed=1) == edges(n=30, seed=1) != edges(n=30, seed=2)
    assert len(edges(n=9, degree=8)) == 36


@pytest.mark.parametrize("seed", SEEDS)
def test_knapsack(seed):
    draw = random.Random(seed)
    values, weights = ([draw.randrange(6) for _ in range(6)] for _ in range(2))
    takes = [t for t in product((0, 1), repeat=6) if sum(map(int.__mul__, t, weights)) <= 2 * seed]
    right = best((sum(map(int.__mul__, take, values)) for take in takes), max)
    assert figures("knapsack", values=values, weights=weights, capacity=2 * seed) == right


@pytest.mark.parametrize("n", range(1, 7))
def test_tsp(n):
    draw = random.Random(n)
    distances = [[draw.randrange(1, 6) * (a != b) for b in range(n)] for a in range(n)]
    tours = [(0, *rest, 0) for rest in permutations(range(1, n))]
    right = best(sum(distances[a][b] for a, b in pairwise(tour)) for tour in tours)
    assert figures("tsp", distances=distances) == right


@pytest.mark.parametrize("seed", SEEDS)
def test_job_shop(seed):
    draw = random.Random(seed)
    jobs = [[[draw.randrange(2), draw.randrange(3)] for _ in range(size)] for size in (2, 1, 1)]
    tasks = [task for job in jobs for task in job]
    spans = []
    for starts in product(range(sum(time for _, time in tasks) + 1), repeat=4):
        ends = [start + time for start, (_, time) in zip(starts, tasks, strict=True)]
        rivals = [(a, b) for a, b in combinations(range(4), 2) if tasks[a][0] == tasks[b][0]]
        if ends[0] <= starts[1] and all(
            ends[a] <= starts[b] or ends[b] <= starts[a] for a, b in rivals
        ):
            spans.append(max(ends))
    assert figures("job-shop", jobs=jobs) == best(spans)


@pytest.mark.slow
def test_nonogram():
    def runs(lines):
        return [[len(list(run)) for on, run in groupby(line) if on] for line in lines]

    pictures = list(product(product((0, 1), repeat=4), repeat=3))
    clues = [(runs(picture), runs(zip(*picture, strict=True))) for picture in pictures]
    for rows, columns in [clues[0], clues[-1], *random.Random(0).sample(clues, 8)]:
        assert figures("nonogram", rows=rows, columns=columns)[0] == clues.count((rows, columns))
    assert figures("nonogram", rows=[[1], [1]], columns=[[1], [1]])[0] == 2
    assert figures("nonogram", rows=[[3], [0]], columns=[[1], [1]])[0] == 0


@pytest.mark.parametrize("n", range(1, 6))
def test_queen_colouring(n):
    """Each colour is a solution of n queens, and they share no square."""
    queens = [
        p
        for p in permutations(range(n))
        if all(abs(p[a] - p[b]) != b - a for a, b in combinations(range(n), 2))
    ]
    covers = [
        c for c in permutations(queens, n) if len({s for p in c for s in enumerate(p)}) == n * n
    ]
    assert figures("queen-colouring", n=n)[0] == len(covers)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("knapsack", {"values": [3, 4], "weights": [2, 3], "capacity": 4}),
        ("tsp", {"distances": [[0, 2], [2, 0]]}),
        ("job-shop", {"jobs": [[[0, 1], [1, 2]], [[1, 1]]]}),
        ("nonogram", {"rows": [[2], []], "columns": [[1], [1]]}),
        ("sudoku", {"clues": CLUES}),
        ("graph-colouring", {"n": 4, "edges": [[0, 1], [1, 2]]}),
    ],
)
@pytest.mark.parametrize("format", ["text", "json"])
def test_data_in_a_file_and_its_solution_are_checked_together(write, name, data, format):
    path = write("a puzzle with a rather long name.json", json.dumps(data))
    result = solve(load(name, file=path), "first-fail")
    assert result.solutions == solve(load(name, **data), "first-fail").solutions != []
    answer = write("answer", result.render(format))
    assert check(None, answer, puzzle=path) and check(name, answer, puzzle=path)
    if format == "json" or name in ("sudoku", "graph-colouring"):
        assert check(None, answer)


SAVINGS = [
    lambda text: text.encode(),
    lambda text: codecs.BOM_UTF8 + (text + "\n").replace("\n", "\r\n").encode(),
    lambda text: text.encode("utf-16"),
    lambda text: ("\n" + text.replace("\n", " \n\n") + "\n\n").encode(),
]


def labelled(columns, rows, between):
    lines = [["", *columns], *([label, *row] for label, row in zip(rows, NINE, strict=True))]
    return "\n".join(map(between.join, lines))


def boxed(row):
    return " | ".join(" ".join(row[at : at + 3]) for at in (0, 3, 6))


@pytest.mark.parametrize(
    "text",
    [
        "Grid 01\n" + "\n".join(NINE).replace(".", "0"),
        "".join(NINE),
        "```\n" + "\n".join(NINE) + "\n```",
        "Monday,,,,,,,,\n,,,,,,,,\n" + "\n".join(map(",".join, NINE)).replace(".", ""),
        "".join(NINE) + "  # hard, 9.1",
        "9\n" + "\n".join(map(" ".join, NINE)).replace(".", "_"),
        "\n".join(map(" ".join, NINE)).replace(".", "-"),
        "\n".join(map(",".join, NINE)).replace(".", ""),
        "\n".join(map("\t".join, NINE)).replace(".", ""),
        "\n".join(",".join(row) + "," for row in NINE).replace(".", "0"),
        "\n".join(
            boxed(row) + "\n------+-------+------" * (at in (2, 5)) for at, row in enumerate(NINE)
        ),
        "\n".join("+-----+\n" * (at % 3 == 0) + f"| {boxed(row)} |" for at, row in enumerate(NINE)),
        "9 9\n" + "\n".join(NINE),
        "a;b;c;d;e;f;g;h;i\n" + "\n".join(map(";".join, NINE)).replace(".", "0"),
        "0,1,2,3,4,5,6,7,8\n" + "\n".join(map(",".join, NINE)).replace(".", ""),
        labelled("123456789", "123456789", ",").replace(".", ""),
        labelled("012345678", "012345678", "\t").replace(".", ""),
        labelled("123456789", "ABCDEFGHI", " "),
        json.dumps([[int(cell.replace(".", "0")) for cell in row] for row in NINE]),
        json.dumps({"clues": [[None if c == "." else int(c) for c in r] for r in NINE]}, indent=1),
        "[" + ",\n ".join(str([int(c.replace(".", "0")) for c in row]) for row in NINE) + "]",
    ],
)
def test_a_sudoku_however_it_is_typed_and_saved(tmp_path, text):
    path = tmp_path / "sudoku"
    for save in SAVINGS:
        path.write_bytes(save(text))
        assert clues_of(load("sudoku", file=path)) == clues_of(load("sudoku"))


def test_sudokus_of_other_sizes(write):
    small = clues_of(load("sudoku", clues=CLUES))
    for text in (
        "\n".join(ROWS),
        "".join(ROWS),
        "1 . | . 4\n. 4 | . .\n----+----\n2 . | . .\n. . | 2 .",
    ):
        assert clues_of(load("sudoku", file=write("small", text))) == small
    large = [[16 * (r == c == 0) for c in range(16)] for r in range(16)]
    text = "\n".join(" ".join(map(str, row)) for row in large)
    assert clues_of(load("sudoku", file=write("large", text))) == (["x[0, 0] = 16"], 256)


def test_one_of_several_sudokus_is_picked(write):
    path = write("two", "Grid 01\n" + "\n".join(NINE[::-1]) + "\nGrid 02\n" + "\n".join(NINE))
    with pytest.raises(InputError, match=r"line 12: there are 2 puzzles; --set pick=K"):
        load("sudoku", file=path)
    assert clues_of(load("sudoku", file=path, pick=2)) == clues_of(load("sudoku"))


def test_an_edge_from_a_vertex_to_itself_is_left_out(write):
    with pytest.warns(InputWarning, match="line 3: this joins vertex 1 to itself"):
        assert figures("graph-colouring", file=write("loop", "p edge 2 2\ne 1 2\ne 1 1")) == (2, 2)


def test_a_dimacs_graph_however_it_is_saved(tmp_path):
    path = tmp_path / "graph"
    for save in SAVINGS:
        path.write_bytes(
            save("c a triangle\np edge 4 6\ne 1 2\ne 2 1\ne 2\t3\ne 3 2\ne 1 3\ne 3 1")
        )
        assert figures("graph-colouring", file=path) == (18, 3)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("sudoku", "", "holds no Sudoku"),
        ("sudoku", "\n".join(NINE[:8]), "line 1: .* has 8 rows, and needs 9"),
        ("sudoku", "\n".join(NINE).replace("1.36", "136"), "line 3: this row has 8 cells"),
        ("sudoku", "\n".join(NINE).replace("1.36", "1o36"), "line 3: 'o' is not a clue"),
        ("sudoku", "\n".join(NINE).replace("1.36", "1oo6"), "line 3: 'o' is not a clue"),
        ("sudoku", "\n".join(ROWS).replace("2...", "7..."), "line 3: '7' is not a clue"),
        ("sudoku", "".join(NINE)[:-1], "line 1: these 80 cells"),
        ("sudoku", "\n".join(map(",".join, NINE)).replace("3,6", "NaN,6"), "line 3: 'NaN' is not"),
        ("sudoku", "6\n" + "\n".join(NINE), "line 1: this is not the side"),
        ("sudoku", "9 6\n" + "\n".join(NINE), "line 1: this row has 2 cells"),
        ("sudoku", "Also 5 at row 1, column 4\n" + "\n".join(NINE), "line 1: this row has"),
        ("graph-colouring", "e 1 2", "line 1: expected DIMACS's `p edge"),
        ("graph-colouring", "p edge 2 1\ne 0 1", "line 2: the vertices run from 1 to 2"),
        ("graph-colouring", "p edge 2 0\nn 1 7", "line 2: `n VERTEX WEIGHT` is for weighted"),
        ("graph-colouring", "c\np edge 3 3\ne 1 2", "line 2: this says 3 edges, but 1"),
        ("graph-colouring", "p edge 2 1\ne 1 2\np edge 2 1", "line 3: expected an edge"),
        ("graph-colouring", "p edge 2 1\ne 1 2 7", "line 2: expected an edge"),
        ("graph-colouring", '{"edges": [[0, 1]], "loops": 1}', "n and edges"),
        ("knapsack", '{"values": [1], "weights": [1]}', "capacity must be too"),
        ("knapsack", '{"values": [1], "wieghts": [1], "capacity": 1}', "did you mean 'weights'"),
        ("tsp", '{"distance": [[0, 1, 2], [1, 0, 3], [2, 3, 0]]}', "did you mean 'distances'"),
    ],
)
def test_a_bad_file_gets_its_cause(write, name, text, message):
    with pytest.raises(InputError, match=message):
        load(name, file=write("input", text))


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("sudoku", {"n": 7}, "cannot be cut into boxes"),
        ("sudoku", {"clues": CLUES, "n": 9}, "side is 4, not 9"),
        ("sudoku", {"clues": [[1, 2], [1]]}, r"clues\[1\] has a length of 1, and needs 2"),
        ("graph-colouring", {"n": 5, "degree": 5}, "degree must be a number from 0 to 4"),
        ("graph-colouring", {"seed": 1}, "give it with -n"),
        ("graph-colouring", {"edges": 40}, "degree"),
        ("graph-colouring", {"edges": [[0, 5]], "n": 3}, r"edges\[0\] must join"),
        ("graph-colouring", {"colours": 0}, "colours must be a whole number, 1 or more"),
        (
            "knapsack",
            {"values": [1, 2], "weights": [1], "capacity": 1},
            "weights has a length of 1",
        ),
        ("knapsack", {"values": [1.5], "weights": [1], "capacity": 1}, r"values\[0\] must be"),
        ("tsp", {"distances": [[0, 1], [1]]}, r"distances\[1\] has a length of 1, and needs 2"),
        ("tsp", {"distances": []}, "distances is empty"),
        ("job-shop", {"jobs": [[[0, -1]]]}, r"jobs\[0\]\[0\]\[1\] must be a whole number, 0 or"),
        ("job-shop", {"jobs": "ft06"}, "jobs must be a list"),
        ("nonogram", {"rows": [[1]]}, "columns must be too"),
    ],
)
def test_bad_data_gets_one_line(name, data, message):
    with pytest.raises(InputError, match=message) as error:
        load(name, **data)
    assert "\n" not in str(error.value)
