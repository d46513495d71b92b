"""A model's `read_parameters`, and which files go to it."""

import io
import json
import shutil

import pytest

from queenslab import InputError, check, load
from tests.conftest import ROOT

SACK = "3 5\n6 4\n5 3\n4 2\n"
ITEMS = {"values": [6, 5, 4], "weights": [4, 3, 2], "capacity": 5}
OWN = """
    from queenslab import InputError, Model

    def read_parameters(text, scale=1):
        if text.startswith("bad"):
            raise InputError("line 1: that is bad")
        return {"top": int(text) * scale} if text.strip() != "0" else None

    def build(top=1):
        model = Model()
        model.require("any", model.array("x", 1, range(top))[0] >= 0)
        return model
"""


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ITEMS, indent=1),
        f"[{json.dumps(ITEMS)}]",
        "% 3 5\nvalues = [\n6, 5, 4\n];\nweights = [4, 3, 2]; capacity = 5;",
        "/*\n3 5\n*/\nint: capacity = 5;\nvalues = [6, 5, 4];\nweights = [4, 3, 2];",
        "language ESSENCE' 1.0\nletting values be [6, 5, 4]\nletting weights be [4, 3, 2]\n"
        "letting capacity be 5",
    ],
)
def test_a_data_file_does_not_go_to_the_models_reader(write, text):
    assert load("knapsack", file=write("items", text)).parameters == ITEMS


def test_a_data_file_keeps_its_own_errors_and_limit(write):
    with pytest.raises(InputError, match="did you mean 'values'"):
        load("knapsack", file=write("items", "valeus = [1, 2];"))
    with pytest.raises(InputError, match="larger than the limit of 2,000,000 bytes"):
        load("knapsack", file=write("items", "capacity = 5;" + " " * 2_000_000))


def test_a_users_own_reader(write):
    model = write("own.py", OWN)
    assert load(model, file=write("a", "7")).parameters == {"top": 7}
    assert load(model, file=write("a", "7"), scale=2).parameters == {"top": 14}
    assert load(model, file=write("a", "7"), top=3).parameters == {"top": 3}
    for text, message in [
        ("bad", "a, line 1: that is bad"),
        ("seven", r"a: .*own.py:6: ValueError"),
        ("0", "must return a dictionary"),
        (" ", "a: this is empty"),
    ]:
        with pytest.raises(InputError, match=message):
            load(model, file=write("a", text))


def test_standard_input_is_read_once(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(SACK))
    assert load("knapsack", file="-").parameters == load("knapsack", file="-").parameters == ITEMS


@pytest.mark.parametrize("format", ["text", "json"])
def test_an_answer_is_checked_against_its_instance(cli, write, format):
    puzzle = write("sack.txt", SACK)
    options = "--file", str(puzzle), "--solver", "first-fail", "--format", format
    answer = write("answer", cli("solve", "knapsack", *options).out)
    assert check(None, answer, puzzle=puzzle).boards[0].objective == 9
    heavier = write("heavier.txt", SACK.replace("4 2", "4 3"))
    assert not check(None, answer, puzzle=heavier).passed
    assert not check(None, answer, puzzle=puzzle, columns="weight,value").passed


def test_a_copy_of_a_model_keeps_its_reader_and_its_options(cli, write, tmp_path):
    copy = shutil.copy(ROOT / "models" / "knapsack.py", tmp_path / "mine.py")
    options = "--file", str(write("sack.txt", SACK)), "--set", "columns=weight,value"
    outcome = cli("compare", "knapsack", str(copy), *options, "--solver", "first-fail")
    assert outcome.status == 0 and outcome.out.count("with objective 3") == 2


@pytest.mark.parametrize(
    ("text", "model"),
    [
        ("DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4", "tsp"),
        ("width 1\nheight 2\nrows\n1\n1\ncolumns\n2", "nonogram"),
    ],
)
def test_without_a_model_the_error_says_which_to_name(write, text, model):
    with pytest.raises(InputError, match=f"name the MODEL: {model}"):
        load(file=write("instance", text))
