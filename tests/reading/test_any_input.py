"""Whatever a file holds, reading it gives a result or an InputError."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from queenslab import InputError, check, load
from tests.conftest import examples

from .test_reader import BOARDS, REGIONS, SQUARES

pytestmark = pytest.mark.filterwarnings("ignore::queenslab.InputWarning")

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAMPLES = BOARDS + SQUARES + REGIONS
SAMPLES += 8 * [
    *(path.read_text() for path in sorted(FIXTURES.glob("solution-*"))),
    "letting n = 4\nletting blocks = [[1, 2], [3, 4]]\ndiags = [[1, 1]]",
    "cube n=2, solution 1, objective 1\nlayer 1\n2 Q .\n1 . .\n  a b\nlayer 2\n2 . .\n1 . .\n  a b",
    "map-colouring colours=3, solution 1\nWA = 0\nNT = 1",
]
SAMPLES += 8 * [
    *(
        (FIXTURES / name).read_text()
        for name in ("sudoku-v1.txt", "sudoku-v1.json", "zebra-v1.txt")
    ),
    "1..4\n.4..\n21..\n..2.",
    "c a path\np edge 3 2\ne 1 2\ne 2 3",
    '{"values": [6, 5], "weights": [4, 3], "capacity": 5}',
    "col,row\n1,0\n3,1",
    "Side? Solution 1:\n  0 1 2\n0 . Q .\n1 . . .\n2 Q . .\n---\n[(0, 1), (2, 0)]\nTotal: 2",
    '[{"cells": ["AAB", "CAB", "CCB"]}, {"n": 4, "q": {"0": 1}}]',
]
WORDS = [*"[]{}(),;:=|/*\"'#%$-.\t\n Qqx0129♛²٣", "", "[|", "|]", "null", "1e999", "9" * 30, "a1"]
WORDS += ["n", "letting", "blocks", "regions", "stars", "layer 1", "[]", "{}", "true", "\n\n"]
MODELS = st.sampled_from(
    [None, None, "queens", "regions", "peaceable", "map-colouring"]
) | st.sampled_from(["sudoku", "zebra", "graph-colouring", "knapsack"])


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        at, cut = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 1, 1, 2, 5, 20]))
        text = text[:at] + draw(st.sampled_from(WORDS)) + text[at + cut :]
    return text


def word_salad():
    return st.lists(st.sampled_from(WORDS), max_size=30).map("".join)


@pytest.mark.slow
@settings(max_examples=examples(500))
@given((damaged() | word_salad() | st.text()).map(str.encode) | st.binary(), MODELS)
def test_any_file(tmp_path, content, model):
    path = tmp_path / "input"
    path.write_bytes(content)
    with suppress(InputError):
        assert load(model, file=path).rules
    with suppress(InputError):
        result = check(model, path)
        assert result.boards and result.render("text") and result.render("json")


@pytest.mark.slow
@settings(max_examples=examples(150))
@given(
    st.recursive(
        st.none() | st.integers(-1, 5) | st.floats() | st.sampled_from(WORDS),
        lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(WORDS), inner),
        max_leaves=12,
    )
)
def test_any_object(value):
    with suppress(InputError):
        assert check("queens", [value]).render()
