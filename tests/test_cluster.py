"""Real `dask scheduler` and `dask worker` processes, which may use the loopback address only."""

import json
import os
import signal
import socket
import sys
from contextlib import ExitStack

import pytest

from tests.conftest import COMMAND, ENVIRONMENT, ROOT, run_process
from tests.test_checkpoint import SEVENTEEN, needs_signals, running, wait_until

pytestmark = needs_signals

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
from queenslab.solvers.bitboard import cluster, counting

def count_jobs(*arguments, **options):
    busy = pathlib.Path(__file__).with_name(f"busy-{os.getpid()}")
    busy.touch()
    try:
        return counting.count_jobs(*arguments, **options)
    finally:
        busy.unlink()

cluster.count_jobs = count_jobs
"""


class Cluster:
    def __init__(self, folder, processes):
        self.folder, self.processes = folder, processes
        (folder / "sitecustomize.py").write_text(ONLY_LOOPBACK)
        (folder / "show_work.py").write_text(SHOW_WORK)
        self.env = ENVIRONMENT | {
            "PYTHONPATH": f"{folder}{os.pathsep}{ROOT}",
            "DASK_TEMPORARY_DIRECTORY": str(folder),
        }
        card = folder / "scheduler.json"
        self.scheduler = self.dask("scheduler", "--port", 0, "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"), self.scheduler)
        self.address = json.loads(card.read_text())["address"]

    def dask(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        quiet = {"DASK_LOGGING__DISTRIBUTED": "critical"}  # nothing reads its pipes meanwhile
        return self.processes.enter_context(running(*command, env=self.env | quiet))

    def worker(self):
        options = ["--no-nanny", "--nthreads", 1, "--preload", "show_work"]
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


@pytest.fixture(scope="module")
def worker(cluster):
    return cluster.worker()


def test_the_total_is_exact_though_a_worker_is_killed(cluster, request):
    doomed, checkpoint = cluster.worker(), cluster.folder / "17.json"
    with cluster.count("-n", 17, "--checkpoint", checkpoint) as command:
        wait_until(lambda: cluster.is_busy(doomed), command)
        doomed.kill()
        request.getfixturevalue("worker")
        out, err = command.communicate(timeout=120)
    assert (command.returncode, out) == (0, f"{SEVENTEEN}\n"), err
    assert json.loads(checkpoint.read_text())["solutions"] == str(SEVENTEEN)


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
