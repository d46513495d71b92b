import sys

import pytest

from tests.conftest import ROOT, run_process


@pytest.mark.slow
def test_the_readers_wait_until_there_is_a_file():
    code = "import sys, queenslab; queenslab.compare(solvers=['backtracker']); print(*sys.modules)"
    modules = run_process(sys.executable, "-c", code, cwd=ROOT).out.split()
    assert [name for name in modules if ".reading." in name] == ["queenslab.reading.load"]
