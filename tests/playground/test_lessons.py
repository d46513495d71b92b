"""The lessons, from the manual's own text."""

from tests.conftest import ROOT
from tests.end_to_end.docs import blocks


def steps_of(visitor, lesson):
    visitor.button(lesson).click()
    visitor.page.wait_for_selector("article h1")
    return visitor.button("Run", "article").all()


def test_the_first_lesson_from_top_to_bottom(visitor):
    page = visitor.open()
    shown = [b.text for b in blocks(ROOT / "docs/lesson.md") if b.language == "text"]
    expected = [
        shown[0].strip(),
        "mine.py passed: it agrees with queens at n=8.",
        "Save six.html",
        "All four solvers found the same 92 solutions",
        shown[1].strip(),
        "All four solvers found the same 92 solutions",
        "All three solvers found a solution",
        "All three solvers found the same 92 solutions",
        "Gecode takes its place",
        "1 solution (minizinc",
        "To blame: a8 and h3 (given).",
        "mine.py passed: it agrees with stated at n=4-8.",
        shown[2].strip(),
    ]
    for step, words in zip(steps_of(visitor, "Lesson 1"), expected, strict=True):
        step.click()
        assert words in visitor.result() and not page.locator("#result .bad").count()
    assert set(visitor.files()) == {"mine.py", "stated.py"}


def test_the_second_lesson_plots_and_its_snippets_share_their_imports(visitor):
    page, steps = visitor.open(), steps_of(visitor, "Lesson 2")
    steps[3].click()
    assert "92 against 46" in visitor.result()
    page.wait_for_function("() => document.querySelector('#result canvas').style.width")
    steps[8].click()
    assert "[92, 46] [1725, 863] False" in visitor.result()


def test_a_lessons_links_stay_in_the_page(without_python):
    page = without_python.open()
    steps_of(without_python, "Lesson 1")
    page.click("article a:text-is('node')")
    page.wait_for_selector("article h1:text-is('Solvers')")
    assert abs(page.locator("h2:text-is('Counters')").bounding_box()["y"] - 100) < 50
    without_python.button("Back").click()
    page.wait_for_selector("article h1:has-text('from recursion')")


def test_a_lessons_file_does_not_overwrite_hers(without_python):
    without_python.open()
    without_python.type("# her own")
    steps_of(without_python, "Lesson 1")
    without_python.button("Put mine.py in the editor").click()
    assert without_python.files()["mine_2.py"] == "# her own"
    assert "def is_safe" in without_python.code() and "mine_2.py" in without_python.notices()
