"""`show` draws a model's constraint graph. The tests read the graph back from the SVG."""

import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from queenslab import InputError, Model, all_different, load
from queenslab.cli.main import main

pytestmark = pytest.mark.slow


class Drawn:
    """What a reader sees: named discs, numbered squares, the lines between them, and the key."""

    def __init__(self, svg):
        picture = ElementTree.fromstring(svg).find("{*}g/{*}svg")
        self.labels, self.key, self.lines, self.discs, self.squares = {}, {}, [], [], []
        at = None  # a shape is followed by the text on it, or beside it
        for element in picture:
            get = lambda *names, element=element: [float(element.get(name)) for name in names]  # noqa: E731
            match element.tag.partition("}")[2]:
                case "path":
                    x1, y1, x2, y2 = map(float, re.findall(r"[-\d.]+", element.get("d")))
                    self.lines.append(((x1, y1), (x2, y2)))
                    at = None
                case "circle":
                    at = tuple(get("cx", "cy"))
                    self.discs += [at] if element.get("stroke") != "none" else []
                case "rect":
                    x, y, side = get("x", "y", "width")
                    at = round(x + side / 2, 1), round(y + side / 2, 1)
                    self.squares.append(at)
                case "text" if element.get("text-anchor") == "middle":
                    self.labels[at] = self.labels.get(at, "") + element.text
                case "text":
                    label = self.labels.get(at)
                    self.key[label] = f"{self.key.get(label, '')} {element.text}".strip()

    def pairs(self):
        """The names at the ends of each line between discs, and the label that is on it."""
        return {
            tuple(sorted([self.labels[a], self.labels[b]])): self._label_on(a, b)
            for a, b in self.lines
            if a in self.discs and b in self.discs
        }

    def joined_to_squares(self):
        ends = {at: [self.labels[a] for a, b in self.lines if b == at] for at in self.squares}
        return sorted((self.labels[at], sorted(names)) for at, names in ends.items() if names)

    def _label_on(self, a, b):
        detours = {at: math.dist(a, at) + math.dist(at, b) - math.dist(a, b) for at in self.labels}
        on = [self.labels[at] for at in detours if detours[at] < 0.01 and at not in (a, b)]
        return "".join(on)


def model_of(*names):
    model = Model()
    return model, [model.variable(name, range(9)) for name in names]


def test_each_kind_of_constraint_is_drawn_and_those_on_the_same_variables_are_merged():
    model, (a, b, c, _) = model_of("a", "b", "c", "alone")
    model.require("order", a < b, b < c)
    model.require("apart", b != a + 1, b != a + 2)
    model.require("sum", a + b + c == 9)
    model.require("not two", c != 2)
    model.maximize(a + 2 * c)
    drawn = Drawn(model.render("svg"))
    assert sorted(drawn.labels[at] for at in drawn.discs) == ["a", "alone", "b", "c"]
    assert drawn.pairs() == {("a", "b"): "1", ("b", "c"): "2"}
    assert drawn.joined_to_squares() == [("3", ["a", "b", "c"]), ("4", ["c"]), ("max", ["a", "c"])]
    assert drawn.key == {
        "1": "order; apart",
        "2": "order",
        "3": "sum",
        "4": "not two",
        "max": "a + 2·c",
    }


def test_australia_is_the_textbooks_figure():
    drawn = Drawn(load("map-colouring").render("svg"))
    borders = "NT-WA SA-WA NT-SA NT-QLD QLD-SA NSW-SA SA-VIC NSW-QLD NSW-VIC"
    assert drawn.pairs() == {tuple(pair.split("-")): "" for pair in borders.split()}
    assert (len(drawn.discs), drawn.squares, drawn.key) == (7, [], {None: "neighbours differ"})


def test_the_numbers_on_a_crowded_graph_do_not_cover_each_other():
    drawn = Drawn(load("zebra").render("svg"))
    assert len(drawn.discs) == 25 and len(drawn.pairs()) == 40
    assert drawn.key[drawn.pairs()["colour[3]", "owner[3]"]] == "English in red"
    assert min(math.dist(a, b) for a, b in combinations(drawn.labels, 2)) >= 19


def test_names_stay_text():
    model, (a, b) = model_of("<b>&", "</svg>")
    model.require("<script>alert(1)</script>", a != b)
    drawn = Drawn(model.render("svg"))
    assert list(drawn.key.values()) == ["<script>alert(1)</script>"]
    assert [drawn.labels[at][:4] for at in drawn.discs] == ["<b>&", "</sv"]


def test_long_names_and_long_lists_of_rules_are_shortened():
    model, (a, b) = model_of("x" * 999 + "a", "x" * 999 + "b")
    for number in range(100):
        model.require(f"r{number}", a != b + number)
    drawn = Drawn(model.render("svg"))
    assert [drawn.labels[at] for at in drawn.discs] == [
        f"{'x' * 20}…{'x' * 9}{end}" for end in "ab"
    ]
    assert drawn.key == {None: "r0; r1; r2; r3; and 96 more"}


@pytest.mark.parametrize("names", ["", "x"])
def test_a_model_needs_no_constraints(names):
    drawn = Drawn(model_of(*names)[0].render("svg"))
    assert (list(drawn.labels.values()), drawn.lines) == (list(names), [])


def test_a_large_model_is_refused_with_the_limit():
    with pytest.raises(InputError, match=r"limit of 80 discs and squares, .* at least 1,000;"):
        load("queens", n=1000).render("svg")
    model, xs = model_of(*(f"x{at}" for at in range(80)))
    model.require("differ", all_different(xs))
    with pytest.raises(InputError, match=r"limit of 80 discs and squares, .* at least 81;"):
        model.render("svg")
    model, xs = model_of(*(f"x{at}" for at in range(21)))
    model.require("differ", [a != b for a, b in combinations(xs, 2)])
    with pytest.raises(InputError, match=r"limit of 200 lines, .* at least 210;"):
        model.render("svg")


def test_the_command_takes_the_format_from_the_suffix(tmp_path):
    assert main(["show", "-n", "4", "-o", str(tmp_path / "graph.svg")]) == 0
    drawn = Drawn((tmp_path / "graph.svg").read_text(encoding="utf-8"))
    assert drawn.joined_to_squares() == [("1", ["q[0]", "q[1]", "q[2]", "q[3]"])]
    assert drawn.key == {"1": "columns; rising diagonals; falling diagonals"}
