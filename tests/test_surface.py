"""Every line of fixtures/surface.txt is a promise to programs written against a release."""

import pytest

from tests.conftest import ROOT
from tests.surface import surface

PROMISED = set((ROOT / "tests/fixtures/surface.txt").read_text(encoding="utf-8").splitlines())


@pytest.fixture(scope="module")
def present():
    return set(surface())


def test_every_promise_is_kept(present):
    assert PROMISED - present == set()


def test_nothing_became_public_by_accident(present):
    """A file dropped into models/ or solvers/ needs no entry."""
    assert {
        line for line in present - PROMISED if not line.startswith(("model ", "solver "))
    } == set()


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    manual += (ROOT / "docs/add-a-solver.md").read_text(encoding="utf-8")
    exported = [line.partition("(")[0].split(".") for line in PROMISED]
    names = {
        path[-1] for path in exported if path[:-1] in (["queenslab"], ["queenslab", "solver_api"])
    }
    assert len(names) > 40
    assert {name for name in names if f"`{name}" not in manual} == set()


def test_every_flag_is_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    flags = {line.split()[2] for line in PROMISED if line.startswith("command ")}
    assert {flag for flag in flags if f"`{flag}" not in manual} == {"-h"}
