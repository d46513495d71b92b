import copy
import pickle
from xml.etree import ElementTree

import pytest

from queenslab import InputError, Model, load, maximum, solve
from queenslab.pictures import box, by, disc, line, so_far, text
from queenslab.pictures.shapes import shapes_of
from tests.pictures.drawn import SVG, svg_of, texts, words


@pytest.fixture
def model():
    model = Model()
    model.variable("x", range(4))
    model.variable("y", [0, 1, 5, 6])
    return model


def places(mark, assigned):
    return [(shape.place, shape.opacity == 1) for shape in shapes_of(mark, assigned)]


def test_an_attribute_is_scaled_or_looked_up(model):
    x, y = model.variables
    mark = disc(10 * x + 1, y * y, by(x, [5, 6, 7, 8.5]), fill=by(y, lambda v: "#f00" if v else 0))
    (shape,) = shapes_of(mark, {0: 3, 1: 5})
    assert (shape.place, shape.fill, shape.opacity) == ((31, 25, 8.5), "#ff0000", 1)


def test_assigned_is_solid_possible_is_faint_and_ruled_out_is_gone(model):
    x, _ = model.variables
    mark = line(0, 0, x, 9, when=x != 2)
    assert places(mark, {0: 1}) == [((0, 0, 1, 9), True)]
    assert places(mark, {}) == [((0, 0, at, 9), False) for at in (0, 1, 3)]
    assert places(mark, {0: 2}) == []


def test_a_box_that_slides_has_a_window_for_each_run_of_values(model):
    _, y = model.variables
    assert [place for place, _ in places(box(10 * y, 0, 15, 2), {})] == [
        (0, 0, 25, 2),
        (50, 0, 25, 2),
        (0, 0, 15, 2),
    ]


def test_a_window_costs_nothing_for_a_huge_domain():
    t = Model().variable("t", range(10**12))
    assert places(box(t, 0, 1, 1), {})[0] == ((0, 0, 10**12, 1), False)
    assert places(disc(t, 0, 1), {}) == []


def test_a_mark_whose_look_is_open_is_not_drawn(model):
    x, _ = model.variables
    assert places(text(0, 0, x), {}) == places(disc(0, 0, 1, fill=x), {}) == []


@pytest.mark.parametrize(
    ("shown", "counts"), [("assigned", [0, 1]), ("unassigned", [4, 0]), ("in focus", [0, 0])]
)
def test_shown(model, shown, counts):
    mark = disc(model.variables[0], 0, 1, shown=shown)
    assert [len(shapes_of(mark, assigned)) for assigned in ({}, {0: 1})] == counts


def test_so_far_counts_what_is_assigned(model):
    x, y = model.variables
    model.draw(text(0, 0, so_far(3 * x + y * y + 1), " ", so_far(2 * maximum(x - 9, y) + 1)))
    said = [words(model, values, True) for values in ({}, {0: 2}, {1: 5}, {0: 2, 1: 5})]
    assert said == [["1 -17"], ["7 -13"], ["26 11"], ["32 11"]]


def test_names_are_words_and_colours():
    model = Model()
    light = model.variable("light", ["red", "green"])
    model.draw(
        disc(0, 0, 9, fill=light), text(0, 20, "is ", light, by(light, {"red": "!", "green": ""}))
    )
    svg = svg_of(model, [0])
    assert "is red!" in texts(svg) and 'fill="#d92d20"' in svg


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda x, y: disc(x + y, 0, 1), "depends on one variable, and x + y does not"),
        (lambda x, y: text(0, 0, so_far(x * y)), "depends on one variable"),
        (lambda x, y: disc("left", 0, 1), "is a number, not 'left'"),
        (lambda x, y: disc(float("nan"), 0, 1), "is a number, not nan"),
        (lambda x, y: disc(by(x, [1, 2]), 0, 1), "x may be 2, and by() has no entry"),
        (lambda x, y: disc(by(x - 1, [1, 2, 3]), 0, 1), "may be -1"),
        (lambda x, y: disc(6 // x, 0, 1), "has no value when x is 0"),
        (lambda x, y: disc(0, 0, 1, fill="url(#a)"), "unknown colour"),
        (lambda x, y: disc(0, 0, 1, fill=by(x, lambda _: '"/>')), "unknown colour"),
        (lambda x, y: disc(0, 0, 1, fill=so_far(x)), "no colour or condition"),
        (lambda x, y: disc(0, 0, 1, shown="never"), "shown is one of"),
        (lambda x, y: disc(0, 0, 1, about=3), "about variables, not 3"),
        (lambda x, y: text(0, 0, "a", align="center"), "did you mean 'centre'"),
        (lambda x, y: text(0, 0, "a", size=-1), "0 or more"),
        (lambda x, y: "a disc", "takes pictures and marks"),
        (lambda x, y: disc(Model().variable("z", [1]), 0, 1), "another model"),
    ],
)
def test_a_mistake_names_its_cause_and_the_users_line(model, make, message):
    with pytest.raises(InputError) as error:
        model.draw(make(*model.variables))
    assert message in str(error.value) and str(error.value).startswith(__file__)


def test_a_label_stays_text(model):
    label = '</text><script>alert("&")</script>\x00'
    model.draw(text(0, 0, label, by(model.variables[0], lambda _: "<b>")))
    svg = svg_of(model, [0, 0])
    assert label.replace("\0", " ") + "<b>" in texts(svg)
    assert not list(ElementTree.fromstring(svg).iter(f"{SVG}script"))


def test_what_no_mark_shows_is_listed_below(model):
    model.draw(disc(10 * x, 0, 3) for x in model.variables[:1])
    assert texts(svg_of(model, [2, 5]))[1:] == ["y = 5"]


def test_the_frame_holds_every_solution(model):
    x, _ = model.variables
    model.draw(box(100 * x - 50, -20, 30, 10))
    sheet = ElementTree.fromstring(solve(model, "backtracker", limit=None).render("svg"))
    assert {inner.get("viewBox") for inner in sheet.findall(f".//{SVG}svg")} == {"-56 -26 342 22"}


def test_a_copy_has_its_own_picture(model):
    other = copy.copy(model)
    other.draw(text(0, 0, "only here"))
    assert (words(other, [0, 0]), words(model, [0, 0])) == (["only here"], [])


def test_a_solution_ignores_marks_of_later_variables(model):
    solution = solve(model, "backtracker").solutions[0]
    model.draw(text(0, 0, "z is ", model.variable("z", [7])))
    assert texts(solution._repr_svg_())[1:] == ["x = 0", "y = 0"]


@pytest.mark.parametrize("name", ["tsp", "job-shop", "knapsack", "nonogram", "map-colouring"])
@pytest.mark.slow
def test_a_picture_survives_pickling(name):
    result = solve(load(name), "backtracker")
    assert pickle.loads(pickle.dumps(result)).render("svg") == result.render("svg")
