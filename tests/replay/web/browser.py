"""A real Chromium for the replay's tests. QUEENSLAB_CHROMIUM names one that is not on the PATH."""

import os
import re
import shutil

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    give_up = pytest.fail if "CI" in os.environ else pytest.skip
    names = [os.environ.get("QUEENSLAB_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not program:
        give_up("no browser: install chromium, or set QUEENSLAB_CHROMIUM to its path")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("playwright is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def watched_page(browser):
    """One tab for all the tests, as opening one takes longer than most of them."""
    page, problems = browser.new_page(), []
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda r: r.is_navigation_request() or problems.append(r.url))
    return page, problems


@pytest.fixture
def show(watched_page, tmp_path):
    """Open a page. Any error in it, or request for another file, fails the test."""
    page, problems = watched_page
    problems.clear()
    page.emulate_media(color_scheme="light")

    def open_page(html, width=1280, height=720):
        path = tmp_path / "replay.html"
        path.write_text(html, encoding="utf-8")
        page.set_viewport_size({"width": width, "height": height})
        page.goto(path.as_uri())
        return page

    yield open_page
    assert not problems


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def counter(page, name):
    return [int(text.replace(",", "")) for text in texts(page, f'[data-counter="{name}"]')]


def moment(page):
    return int(page.input_value("#slider"))


def slide(page, to):
    page.locator("#slider").fill(str(to))


def marks(page, shape):
    """For each tree, the centres of its nodes of one shape."""
    paths = page.locator(f'.tree > svg > path[class="{shape}"]').all()
    found = [re.findall(r"M([\d.]+) ([\d.]+)", path.get_attribute("d")) for path in paths]
    return [[(float(x), float(y)) for x, y in points] for points in found]


def click_tree(page, pane, point, **options):
    position = dict(zip("xy", point, strict=True))
    page.locator(".tree > svg").nth(pane).click(position=position, **options)


def every_sentence(page):
    return page.evaluate(
        """() => Array.from({ length: Number(slider.max) }, () => {
            forward.click();
            return [...document.querySelectorAll(".sentence")].map((p) => p.textContent);
        }).flat()"""
    )


def square(page, pane, name):
    """The centre on the screen of a square such as "e4", found from the board's own labels."""
    labels = page.locator(".board").nth(pane).locator(".coordinate")
    column, row = (labels.get_by_text(text, exact=True).bounding_box() for text in name)
    return middle(column)[0], middle(row)[1]


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def squares_under(page, pane, selector):
    """The squares that these shapes are centred on, or that these lines pass well inside."""
    return (
        page.locator(".board")
        .nth(pane)
        .evaluate(
            """(board, selector) => {
            const rows = JSON.parse(document.getElementById("data").textContent).board.rows;
            const name = ({ x, y }) => "abcdefghij"[Math.floor((x - 16) / 32)]
                + (rows - Math.floor(y / 32));
            const inside = (at) => Math.abs((at % 32) - 16) < 14;
            const points = [...board.querySelectorAll(selector)].flatMap((shape) => {
                const { x, y, width, height } = shape.getBBox();
                if (shape.tagName === "rect") return [{ x: x + width / 2, y: y + height / 2 }];
                const length = Math.floor(shape.getTotalLength());
                return Array.from({ length }, (_, at) => shape.getPointAtLength(at));
            });
            return [...new Set(points.filter(({ x, y }) => inside(x - 16) && inside(y)).map(name))];
        }""",
            selector,
        )
    )
