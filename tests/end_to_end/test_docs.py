"""The manual is true: its commands and snippets run, and print what it shows."""

import re
import shlex
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from queenslab import solve
from tests.conftest import ROOT, run_process
from tests.end_to_end.docs import PAGES, blocks

# .ci/run runs the installers and the checks, and test_cluster.py runs Dask's commands.
RUN_ELSEWHERE = ("pip install ", "uv run ", "pytest", "ruff ", "mypy", ".ci/run", "dask ")
RUN_ELSEWHERE += ("python -m playground ", "python -m http.server ")  # by tests/playground/
RUN_ELSEWHERE += ("python -m benchmarks", "queenslab count -n 22 --scheduler ")


def run_line(cli, line):
    """What the line printed; None if it is not for this test to run."""
    expected = re.search(r"# exit (\d+)$", line)
    printed = None
    for command in line.split(" && "):
        if command.startswith(RUN_ELSEWHERE):
            continue
        match shlex.split(command, comments=True):
            case ["queenslab", *arguments]:
                outcome = cli(*(ROOT / a if a.startswith("examples/") else a for a in arguments))
            case ["python", script, *arguments]:
                outcome = run_process(sys.executable, ROOT / script, *arguments)
            case _:
                pytest.fail(f"nothing runs this command: {command}")
        assert outcome.status == (int(expected[1]) if expected else 0), (command, outcome)
        printed = outcome.out
    return printed


def without_timings(text):
    return re.sub(r" +", " ", re.sub(r"-{3,}|[\d,]+\.\d+", "#", text)).strip()


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_runs_in_an_empty_folder(page, cli, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names, printed = {"__name__": "__main__"}, None
    for block in blocks(page):
        before, printed = printed, None
        if block.attribute == "title":
            Path(block.name).write_text(block.text, encoding="utf-8")
        elif block.attribute == "from":
            assert block.text in (ROOT / block.name).read_text(encoding="utf-8")
        elif block.language == "python":
            capsys.readouterr()
            exec(compile(block.text, f"a block of {page.name}", "exec"), names)
            printed = capsys.readouterr().out
        elif block.language == "sh":
            printed = "".join(run_line(cli, line) or "" for line in block.text.splitlines())
        elif before is not None and block.follows_at_once:
            assert without_timings(before) == without_timings(block.text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for link in re.findall(r"\]\((?!https:)(.+?)\)", prose) + re.findall(r'src="(.+?)"', prose):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.slow
def test_the_gallery_shows_what_the_models_draw():
    pictures = sorted((ROOT / "docs/images/gallery").glob("*.svg"))
    assert len(pictures) >= 15
    for picture in pictures:
        drawn = solve(picture.stem, "backtracker").render("svg")
        assert picture.read_text(encoding="utf-8") == drawn, picture.name


@pytest.mark.slow
def test_the_notebook_runs_and_draws(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "docs/lesson.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.data for output in outputs if "data" in output]
    assert any("image/svg+xml" in data for data in shown)
    assert any("<iframe" in data.get("text/html", "") for data in shown)
    assert any("the same 92 solutions" in data.get("text/html", "") for data in shown)
