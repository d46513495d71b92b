"""Pictures and tables."""

import csv
import io
from xml.etree import ElementTree

import pytest

from queenslab import Model, list_models, load, solve
from queenslab.language.squares import column_name, parse_square
from queenslab.solver_api import Solver, Status
from queenslab.views.solutions import as_text
from queenslab.views.tables import table
from queenslab.views.text import wants_colour

HOSTILE = "=<b>a|b</b>&[x]_\\\n$"
SVG = "{http://www.w3.org/2000/svg}"


def test_a_board_with_coordinates():
    (solution,) = solve(load(n=4, block="c4")).solutions
    assert str(solution) == "4  . Q x .\n3  . . . Q\n2  Q . . .\n1  . . Q .\n   a b c d"


def test_column_names_go_on_after_z():
    assert [column_name(col) for col in (0, 25, 26, 701, 702)] == ["a", "z", "aa", "zz", "aaa"]
    assert parse_square("AB28", rows=28) == (0, 27)


def test_fen():
    assert solve(load(n=4, given="b4")).render("fen") == "1Q2/3Q/Q3/2Q1\n"
    assert solve(load("pieces", n=12, rows=1, k=1, given="l1")).render("fen") == "11Q\n"


def test_a_huge_board_is_a_column_list():
    assert as_text(load(n=100), range(100)).startswith("columns from 0: 0 1 2 ")


def test_regions_are_coloured_on_a_terminal_unless_that_is_unwanted(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert wants_colour(Terminal()) and not wants_colour(io.StringIO())
    monkeypatch.setenv("NO_COLOR", "1")
    assert not wants_colour(Terminal())
    (solution,) = solve("regions").solutions
    assert as_text(solution.model, solution.values, colour=True).count("\x1b[0m") == 49
    assert str(solution).count("|") == 7


@pytest.mark.parametrize("name", list_models())
def test_every_solution_draws_itself_in_a_notebook(name):
    (solution,) = solve(name).solutions
    picture = ElementTree.fromstring(solution._repr_svg_())
    pieces = [path for path in picture.iter(f"{SVG}path") if path.get("transform")]
    assert len(pieces) == (len(solution.squares) if solution.model.has_board else 0)


def test_a_contact_sheet_is_one_picture(cli):
    sheet = ElementTree.fromstring(cli("solve", "--all", "--format", "svg").out)
    assert len(sheet.findall(f"{SVG}g")) == 92


def test_names_stay_text_in_svg():
    model = Model()
    model.name = "<script>\x00"
    model.variable("</text><b>&", [1])
    picture = ElementTree.fromstring(solve(model).render("svg"))
    assert [text.text for text in picture.iter(f"{SVG}text")] == ["<script> ", "</text><b>& = 1"]


@pytest.mark.parametrize(
    ("format", "escaped"),
    [
        ("github", r"=&lt;b&gt;a\|b&lt;/b&gt;&amp;\[x\]\_\\ \$"),
        ("html", r"=&lt;b&gt;a|b&lt;/b&gt;&amp;[x]_\ $"),
        ("latex", r"a\textbar{}b\textless{}/b\textgreater{}\&{[}x{]}\_\textbackslash{} \$"),
    ],
)
def test_names_stay_text_in_tables(format, escaped):
    assert escaped in table(["name"], [[HOSTILE]], format)


def test_a_latex_table_is_small_and_wraps_where_asked():
    lines = table(["file", "n"], [["a/b^", "4"]], "latex", ["n"], {"file": 0.5}).splitlines()
    assert lines[0].startswith(r"{\footnotesize") and lines[-1] == r"\end{tabular}}"
    assert lines[1] == r"\begin{tabular}{@{}p{0.5\linewidth}r@{}}"
    assert r"\raggedright a/\allowbreak{}b\textasciicircum{} & 4 \tabularnewline" in lines


def test_csv_cells_are_never_formulas():
    rows = list(csv.reader(io.StringIO(table(["a", "b"], [[HOSTILE, "-5"]], "csv"))))
    assert rows[1] == ["'" + HOSTILE, "-5"]


def test_numbers_are_not_reformatted():
    cells = ["14772512", "0.5", "007"]
    assert table(["n"], [[cell] for cell in cells], "text", ["n"]).split()[2:] == cells


@pytest.mark.parametrize("ending", [Status.COMPLETE, Status.TIMEOUT])
def test_every_picture_says_if_its_objective_is_not_proved(ending):
    class Finds(Solver):
        minimizes = True

        def search(self):
            self.job.found((1, 3, 0, 2))
            return ending

    model = load(n=4)
    model.minimize(model.columns[0])
    result = solve(model, Finds)
    for picture in (result.render("svg"), result._repr_svg_(), result.solutions[0]._repr_svg_()):
        assert "objective 1" in picture
        assert ("not proved best</text>" in picture) is (ending is Status.TIMEOUT)
