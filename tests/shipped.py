"""Tells the solvers that ship with queenslab from those that a user has added to solvers/.

An added solver gets the shared suite, test_solvers.py. The other tests hold the shipped ones to
more than it has promised, such as finishing every model of the gallery. `minizinc` is left out
of those too, since each run starts a process; test_minizinc.py stands in for them.
"""

import pytest

from queenslab.catalog.plugins import SOLVERS, Folder

SHIPPED = {
    "arc-consistency",
    "arc-consistency-first-fail",
    "backtracker",
    "bitboard",
    "compiled",
    "cp-sat",
    "first-fail",
    "forward-checking",
    "gac",
    "min-conflicts",
    "python-constraint",
}
ADDED = [name for name in SOLVERS.names() if name not in SHIPPED]


@pytest.fixture(autouse=True)
def added_solvers_run_only_when_named(monkeypatch):
    """Keeps them out of `--solver all`, and from being chosen by default."""
    if ADDED:
        names = Folder.names
        hidden = {SOLVERS: ADDED}
        monkeypatch.setattr(
            Folder, "names", lambda self: [n for n in names(self) if n not in hidden.get(self, ())]
        )
