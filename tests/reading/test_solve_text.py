"""What `solve` writes, as text or as JSON, `check` accepts, whatever the model."""

import random

import pytest

from queenslab import Model, check, solve
from tests.conftest import examples

BOARDS = ["none", "one per row", "flat", "cube"]
NAMES = ["y", "n", "k", "size", "first one", "a", "solution", "layer", "é"]
VALUES = [range(2), range(-12, 3), range(98, 103), ["red", "light blue"]]
VALUES += map(list, ["#.", "_-", "ab", "Qx", "=|", "12"])


def random_model(seed, board):
    """Its solutions are chosen at random. Its board may be empty, or full."""
    draw, model = random.Random(f"{seed} {board}"), Model()
    rows, cols = draw.choice([1, 2, 3, 4, 6]), draw.choice([1, 2, 3, 4, 6, 28])
    pieces = "".join(draw.sample("QqKkRBbNP*", draw.choice([1, 1, 2, 4])))
    if board == "one per row":
        model.one_per_row(rows, cols, piece=pieces[0])
    elif board != "none":
        layers = draw.randint(1, 3) if board == "cube" else None
        model.per_square(rows, cols, layers=layers, pieces=pieces)
    on_board, crowd = len(model.variables), draw.choice(["empty", "full", "mixed"])
    for name in draw.sample(NAMES, draw.choice([1, 2, 3] if board == "none" else [0, 0, 1, 3])):
        if shape := tuple(draw.randint(1, 3) for _ in range(draw.randint(0, 3))):
            model.array(name, shape, draw.choice(VALUES))
        else:
            model.variable(name, draw.choice(VALUES))
    values = [draw.choice(x.domain) for x in model.variables]
    if board in ("flat", "cube") and crowd != "mixed":
        values[:on_board] = [0 if crowd == "empty" else value or 1 for value in values[:on_board]]
    if board == "flat" and 0 in values[:on_board] and draw.random() < 0.5:
        model.block(divmod(values.index(0), cols))
    if board in ("flat", "one per row") and draw.random() < 0.3:
        model.mark_regions([[draw.randrange(3) for _ in range(cols)] for _ in range(rows)])
    chosen = list(zip(model.variables, values, strict=True))
    model.require(
        "chosen",
        (x == value for x, value in chosen[: draw.choice([None, -1]) if len(chosen) > 1 else None]),
    )
    if draw.random() < 0.3:
        model.minimize(chosen[0][0] - 5)
    return model


@pytest.mark.slow
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("format", ["text", "json", "one solution"])
def test_a_random_model(board, format):
    for seed in range(examples(150)):
        model = random_model(seed, board)
        result = solve(model, "first-fail", limit=1 if format == "one solution" else 3)
        text = f"{result.solutions[0]}\n" if format == "one solution" else result.render(format)
        read = check(model, text)
        assert read.passed, text
        assert [b._values for b in read.boards] == [s.values for s in result.solutions], text


@pytest.mark.parametrize("format", ["text", "json", "fen", "article"])
def test_a_full_board_of_a_users_model(cli, write, tmp_path, format):
    model = write(
        "stripes.py",
        """
        from queenslab import Model

        def build(n=3):
            model = Model()
            x = model.per_square(n, pieces="QR")
            model.require("stripes", (x[r, c] == 1 + r % 2 for r, c in x))
            return model
        """,
    )
    path = tmp_path / "out"
    cli("solve", model, "--solver", "first-fail", "--format", format, "-o", path)
    assert cli("check", model, "--file", path)[:2] == (0, "stripes n=3: a solution\n")
    assert check(model, ["QQQ", "RRR", "QQQ"]) and not check(model, ["RRR", "QQQ", "RRR"])
