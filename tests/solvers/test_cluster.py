"""Real `dask scheduler` and `dask worker` processes, which may use the loopback address only."""

import json
import os
import signal
import socket
import sys
from contextlib import ExitStack

import pytest

from queenslab import count
from tests.conftest import COMMAND, ENVIRONMENT, ROOT, run_process
from tests.solvers.test_checkpoint import SEVENTEEN, needs_signals, running, wait_until

pytestmark = [needs_signals, pytest.mark.slow]

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# Left to itself, Dask finds this machine's address by aiming a socket at a public host.
ONLY_LOOPBACK = """
import os, sys

def check(event, arguments):
    if event in ("socket.bind", "socket.connect", "socket.sendto", "socket.getaddrinfo"):
        address = arguments if event == "socket.getaddrinfo" else arguments[1]
        if isinstance(address, tuple) and address[0] not in ("127.0.0.1", "::1"):
            with open(os.path.join(os.path.dirname(__file__), "strays"), "a") as log:
                print(event, address, file=log)
            raise RuntimeError("not loopback")

sys.addaudithook(check)
"""

# Each worker leaves a file while it is counting.
SHOW_WORK = """
import os, pathlib
from queenslab.solvers.bitboard import work

def count_parts(*arguments, real=work.count_parts):
    busy = pathlib.Path(os.environ["DASK_TEMPORARY_DIRECTORY"], f"busy-{os.getpid()}")
    busy.touch()
    try:
        return real(*arguments)
    finally:
        busy.unlink(missing_ok=True)  # Dask runs a preload twice

work.count_parts = count_parts
"""

DIE_AT_WORK = """
import os, signal
from queenslab.solvers._counting import cluster

cluster.run = lambda parcel, batch: os.kill(os.getpid(), signal.SIGKILL)
"""


class Cluster:
    def __init__(self, folder, processes):
        self.folder, self.processes = folder, processes
        (folder / "sitecustomize.py").write_text(ONLY_LOOPBACK)
        self.env = ENVIRONMENT | {
            "PYTHONPATH": f"{folder}{os.pathsep}{ROOT}",
            "DASK_TEMPORARY_DIRECTORY": str(folder),
            # Dask gives up a part at its second lost worker, and not at the usual fourth.
            "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1",
        }
        card = folder / "scheduler.json"
        self.scheduler = self.dask("scheduler", "--port", 0, "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"), self.scheduler)
        self.address = json.loads(card.read_text())["address"]

    def dask(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        quiet = {"DASK_LOGGING__DISTRIBUTED": "critical"}  # nothing reads its pipes meanwhile
        return self.processes.enter_context(running(*command, env=self.env | quiet))

    def worker(self, preload=SHOW_WORK):
        """`preload` is Python that the worker runs first."""
        options = ["--no-nanny", "--nthreads", 1, "--preload", preload]
        return self.dask("worker", self.address, *options)

    def is_busy(self, worker):
        return (self.folder / f"busy-{worker.pid}").exists()

    def count(self, *arguments):
        return running(*COMMAND, "count", *arguments, "--scheduler", self.address, env=self.env)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as processes:
        yield Cluster(folder, processes)
    assert not (folder / "strays").exists(), (folder / "strays").read_text()


@pytest.fixture
def hire(cluster):
    """Starts workers that last for one test."""
    hired = []
    yield lambda *preload: hired.append(cluster.worker(*preload)) or hired[-1]
    for worker in hired:
        worker.kill()
        worker.wait()


@pytest.fixture
def worker(hire):
    return hire()


def test_the_total_is_exact_though_a_worker_is_killed(cluster, hire):
    doomed, checkpoint = hire(), cluster.folder / "17.json"
    with cluster.count("-n", 17, "--checkpoint", checkpoint) as command:
        wait_until(lambda: cluster.is_busy(doomed), command)
        doomed.kill()
        hire()
        out, err = command.communicate(timeout=120)
    assert (command.returncode, out) == (0, f"{SEVENTEEN}\n"), err
    assert json.loads(checkpoint.read_text())["solutions"] == str(SEVENTEEN)


def test_the_total_is_exact_though_dask_gives_up_on_a_part(cluster, hire):
    with cluster.count("-n", 12, "--solver", "bitboard") as command:
        for _ in range(2):
            assert hire(DIE_AT_WORK).wait(timeout=90) == -signal.SIGKILL
        hire()
        out, err = command.communicate(timeout=120)
    assert (command.returncode, out) == (0, "14200\n") and "handed out again" in err, err


@pytest.mark.parametrize(
    ("flaw", "reason"),
    [
        ("sys.modules['numba'] = None", "cannot count: import of numba"),
        ("sys.modules['queenslab'] = None", "cannot count: import of queenslab"),
        ("import queenslab; queenslab.__version__ = '0.9'", "has queenslab 0.9"),
        ("import queenslab.solvers._counting.cluster as c; c.code = str", "another build"),
    ],
)
def test_an_unfit_worker_is_named_and_lives(flaw, reason, cluster, hire):
    unfit = hire(f"import sys\n{flaw}\n")
    with cluster.count("-n", 12) as command:
        out, err = command.communicate(timeout=90)
    assert (command.returncode, out, unfit.poll()) == (2, "", None), err
    assert "the Dask worker at tcp://127.0.0.1" in err and reason in err and "Traceback" not in err


def test_a_variant_from_a_users_file(cluster, worker, write):
    source = """
        from queenslab import load, predicate

        def build():
            model = load("semi-queens", n=11)
            model.require("left half", predicate(lambda col: col < 5, model.columns[5]))
            return model
    """
    with cluster.count(model := write("mine.py", source)) as command:
        out, err = command.communicate(timeout=180)
    here = count(model, "compiled")
    assert (command.returncode, out) == (0, f"{here.count}\n") and here.counters["jobs"] > 1, err


def test_ctrl_c_stops_the_command_and_frees_the_worker(cluster, worker):
    with cluster.count("-n", 27) as command:
        wait_until(lambda: cluster.is_busy(worker), command)
        command.send_signal(signal.SIGINT)
        _, err = command.communicate(timeout=30)
    assert command.returncode == 130 and "Traceback" not in err, err
    wait_until(lambda: not cluster.is_busy(worker), worker)


def test_the_time_limit_holds(cluster, worker):
    with cluster.count("-n", 27, "--time-limit", 1) as command:
        _, err = command.communicate(timeout=60)
    assert command.returncode == 3 and "time limit" in err and "Traceback" not in err, err


def test_an_unreachable_scheduler_is_one_clear_line(cluster):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        outcome = run_process(*COMMAND, "count", "--scheduler", address, env=cluster.env)
    assert f"cannot reach a Dask scheduler at {address}" in outcome.refusal()


def test_without_dask_it_says_how_to_get_it(cli, cluster, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in cli("count", "--scheduler", cluster.address).refusal()


def test_losing_the_scheduler_is_an_error_and_not_a_total(cluster, worker):
    """This comes last, as it ends the cluster."""
    with cluster.count("-n", 27) as command:
        wait_until(lambda: cluster.is_busy(worker), command)
        cluster.scheduler.kill()
        out, err = command.communicate(timeout=60)
    assert (command.returncode, out) == (2, "") and "lost the Dask scheduler" in err, err
    assert "Traceback" not in err, err
