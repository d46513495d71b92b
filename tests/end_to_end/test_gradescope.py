"""The manual's `run_autograder` writes a report, whatever the student hands in."""

import json
import shlex
import sys

import pytest

from tests.conftest import ROOT, run_process
from tests.end_to_end.docs import blocks


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs bash")
@pytest.mark.parametrize(
    ("submission", "score"),
    [("def solve(n): return [1, 0, 0, 2, 10, 4, 40, 92][n - 1]", 1), (None, 0)],
    ids=["right", "missing"],
)
def test_run_autograder_needs_no_path_and_no_home(tmp_path, submission, score):
    (script,) = (b.text for b in blocks(ROOT / "docs/grading.md") if b.name == "run_autograder")
    for folder in ("venv/bin", "submission", "results"):
        (tmp_path / folder).mkdir(parents=True)
    installed = tmp_path / "venv/bin/queenslab"  # in place of what setup.sh installs
    installed.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m queenslab "$@"\n')
    installed.chmod(0o755)
    if submission:
        (tmp_path / "submission/queens.py").write_text(submission)

    moved = script.replace("/autograder/", f"{tmp_path}/")
    outcome = run_process("/bin/bash", "-c", moved, cwd=tmp_path, env={"PYTHONPATH": str(ROOT)})

    assert outcome.status == 0, outcome
    assert json.loads((tmp_path / "results/results.json").read_text())["score"] == score
