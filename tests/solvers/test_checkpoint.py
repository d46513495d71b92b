import errno
import itertools
import json
import os
import shutil
import signal
import sys

import pytest

from queenslab import InputError, InputWarning, Status, count, load
from queenslab.solvers._counting import checkpoint
from queenslab.solvers._counting.work import Problem, Tally
from queenslab.solvers.bitboard import work
from tests.conftest import ROOT
from tests.solvers.processes import needs_signals, running, wait_until

pytestmark = pytest.mark.slow


FIXTURE = ROOT / "tests" / "fixtures" / "checkpoint-v1.json"  # n=12, with 270 parts finished
FOURTEEN = 365_596
TWELVE = Problem(1, {"n": 12, "masks": [4095] * 12}, {})

SAVE_OFTEN = """
from queenslab.solvers._counting import checkpoint

checkpoint.SAVE_EVERY = 0.05
"""

# After two batches of n=14, a count gets no further.
STALL = """
import itertools, time
from queenslab.solvers.bitboard import work

def stalling(squares, parts, cancelled, real=work.count_parts, calls=itertools.count()):
    while squares.n == 14 and next(calls) >= 2 and not cancelled():
        time.sleep(0.01)
    return real(squares, parts, cancelled)

work.count_parts = stalling
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "count.json"


def saved_solutions(path):
    return int(json.loads(path.read_text())["solutions"]) if path.exists() else 0


def test_a_version_1_file_resumes_and_only_the_rest_is_counted(path, monkeypatch):
    shutil.copy(FIXTURE, path)
    searched, count_parts = [], work.count_parts

    def spy(board, parts, cancelled):
        searched.append(len(parts) if board.n == 12 else 0)
        return count_parts(board, parts, cancelled)

    monkeypatch.setattr(work, "count_parts", spy)
    result = count(load("queens", n=12), checkpoint=path)
    assert (result.count, sum(searched)) == (14200, result.counters["jobs"] - 270)

    saved = json.loads(path.read_text())
    assert saved.keys() == json.loads(FIXTURE.read_text()).keys()
    assert saved["finished"] == [[0, result.counters["jobs"]]]
    searched.clear()
    assert count(load("queens", n=12), checkpoint=path).count == 14200
    assert count(load("queens", n=12), checkpoint=path, unique=True).count == 1787
    assert sum(searched) == 0
    assert list(path.parent.iterdir()) == [path]


def test_a_file_that_an_editor_saved_again_still_resumes(path):
    text = json.dumps(json.loads(FIXTURE.read_text()), indent=4, sort_keys=True)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert count(load("queens", n=12), checkpoint=path).count == 14200


def test_time_limits_add_up_to_the_exact_total(path):
    model, counts, limit = load("queens", n=16), [], 0.01
    while (result := count(model, checkpoint=path, time_limit=limit)).status is Status.TIMEOUT:
        counts.append(result.count)
        limit *= 1.3
        assert result.count in (0, saved_solutions(path))  # 0 if it ended before it read the file
    assert result.count == 14_772_512 and any(counts)


def test_totals_stay_exact_in_the_file(path):
    with checkpoint.claim(path, TWELVE) as kept:
        kept.record(Tally().plus(range(5, 9), 2**70).plus(range(2), 1).plus(range(2, 5), 2))
    with checkpoint.claim(path, TWELVE) as kept:
        assert kept.tally == ((range(9),), 2**70 + 3)


@needs_signals
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_the_same_command_goes_on_after_a_signal(name, path, cli):
    arguments = ["count", "-n", 14, "--checkpoint", path]
    with running("queenslab", *arguments, setup=SAVE_OFTEN + STALL) as process:
        wait_until(lambda: saved_solutions(path), process)
        process.send_signal(getattr(signal, name))
        status, out, err = process.outcome()
    assert out == "" and 0 < saved_solutions(path) < FOURTEEN
    if name == "SIGINT":
        assert status == 130 and "the same command resumes" in err
    assert cli(*arguments)[:2] == (0, f"{FOURTEEN}\n")


@needs_signals
def test_a_long_part_is_saved_at_the_start_and_as_it_goes_and_ctrl_c_stops_it(path):
    arguments = ["count", "-n", 27, "--checkpoint", path, "--threads", 1]
    with running("queenslab", *arguments, setup=SAVE_OFTEN, is_forked=False) as process:
        wait_until(path.exists, process)
        for _ in range(2):
            last = path.stat().st_mtime_ns
            wait_until(lambda last=last: path.stat().st_mtime_ns > last, process)
        process.send_signal(signal.SIGINT)
        assert process.outcome().status == 130
    assert json.loads(path.read_text())["finished"] == []


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda good: b"", "not a checkpoint"),
        (lambda good: b"my notes\n", "not a checkpoint"),
        (lambda good: b"\xff\xfe\x00\xd8\x80", "not a checkpoint"),
        (lambda good: b'{"version": 1}', "not a checkpoint"),
        (lambda good: b"[" * 100_000, "not a checkpoint"),
        (lambda good: good + b" " * checkpoint.MAX_BYTES, "not a checkpoint"),
        (lambda good: good[:-20], "damaged"),
        (lambda good: good.replace(b'"solutions": "', b'"solutions": "1'), "checksum"),
        (lambda good: good.replace(b"[0, 200]", b"[0, 201]"), "checksum"),
        (lambda good: good.replace(b'"version": 1', b'"version": 3'), "version 1 or 2"),
    ],
)
def test_a_bad_file_is_refused_and_left_untouched(spoil, reason, path, cli):
    path.write_bytes(content := spoil(FIXTURE.read_bytes()))
    assert reason in cli("count", "-n", 12, "--checkpoint", path).refusal()
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["-n", 13], "another problem, with n=12"),
        (["-n", 12, "--block", "a1"], "another problem"),
        (["-n", 12, "--given", "c1"], "another problem"),
        (["toroidal", "-n", 12], "another problem, queens n=12"),
        (["-n", 12, "--solver", "compiled"], "as `bitboard` counts it"),
        (["-n", 12, "--solver", "backtracker"], "cannot split"),
    ],
)
def test_another_problem_is_refused_and_left_untouched(arguments, reason, path, cli):
    shutil.copy(FIXTURE, path)
    assert reason in cli("count", *arguments, "--checkpoint", path).refusal()
    assert path.read_bytes() == FIXTURE.read_bytes()


@pytest.mark.parametrize("name", ["missing/count.json", ".", "x" * 300])
def test_an_unwritable_path_is_found_before_counting(name, tmp_path, cli):
    assert "checkpoint" in cli("count", "-n", 27, "--checkpoint", tmp_path / name).refusal()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("model", ["queens", "toroidal"])
def test_only_a_checkpoint_needs_filelock(model, path, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "filelock", None)
    assert "pip install filelock" in cli("count", model, "--checkpoint", path).refusal()
    assert cli("count", model, "--solver", "compiled").status == 0 and not path.exists()


@needs_signals
@pytest.mark.filterwarnings("ignore:flock not supported")
@pytest.mark.parametrize("error", ["ENOLCK", "EOPNOTSUPP", "ENOSYS"])
def test_a_disk_without_locks_still_takes_a_checkpoint(error, path, monkeypatch):
    def flock(*_):
        raise OSError(getattr(errno, error), "no locks here")

    monkeypatch.setattr("fcntl.flock", flock)
    assert count(load("queens", n=12), checkpoint=path).count == saved_solutions(path) == 14200
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_first_save_is_an_error_and_leaves_the_file(path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.copy(FIXTURE, path)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="No space"):
        count(load("queens", n=12), checkpoint=path)
    assert path.read_bytes() == FIXTURE.read_bytes() and list(path.parent.iterdir()) == [path]


def refuse(monkeypatch, name, error, calls):
    """Make some calls of `os.name` fail, counted from 0."""
    real, numbers = getattr(os, name), itertools.count()

    def call(*arguments, **options):
        if next(numbers) in calls:
            raise OSError(error, os.strerror(error))
        return real(*arguments, **options)

    monkeypatch.setattr(os, name, call)
    monkeypatch.setattr(checkpoint, "SAVE_EVERY", 0)


@pytest.mark.parametrize("call", [0, 1])
def test_one_refused_replace_is_not_noticed(call, path, monkeypatch, recwarn):
    count(load("queens", n=12))
    refuse(monkeypatch, "replace", errno.EACCES, [call])
    assert count(load("queens", n=12), checkpoint=path).count == saved_solutions(path) == 14200
    assert not recwarn


@pytest.mark.parametrize(
    ("name", "error", "calls", "saved"),
    [("replace", errno.EIO, [1, 2], 14200), ("fsync", errno.ENOSPC, range(1, 10**9), 5524)],
)
def test_failed_saves_warn_once_and_the_count_goes_on(name, error, calls, saved, path, monkeypatch):
    count(load("queens", n=12))
    shutil.copy(FIXTURE, path)
    refuse(monkeypatch, name, error, calls)
    with pytest.warns(InputWarning, match="keeps its last save") as warned:
        assert count(load("queens", n=12), checkpoint=path).count == 14200
    assert (len(warned), saved_solutions(path)) == (1, saved)


@needs_signals
def test_the_file_keeps_its_mode_and_its_link(path):
    shutil.copy(FIXTURE, path)
    path.chmod(0o600)
    (link := path.with_name("link")).symlink_to(path)
    count(load("queens", n=12), checkpoint=link)
    assert link.is_symlink() and (path.stat().st_mode & 0o777, saved_solutions(path)) == (
        0o600,
        14200,
    )


def test_a_second_count_in_this_process_is_refused(path, cli):
    shutil.copy(FIXTURE, path)
    with checkpoint.claim(path, TWELVE):
        for spelling in (path, path.parent / ".." / path.parent.name / path.name):
            refusal = cli("count", "-n", 12, "--checkpoint", spelling).refusal()
            assert "in use by another count" in refusal and saved_solutions(path) == 5524
    assert cli("count", "-n", 12, "--checkpoint", path).out == "14200\n"


@needs_signals
@pytest.mark.usefixtures("no_pauses")
def test_a_second_process_is_refused_until_the_first_is_dead(path, cli):
    (link := path.with_name("link")).symlink_to(path)
    with running("queenslab", "count", "-n", 27, "--checkpoint", path, "--threads", 1) as process:
        wait_until(path.exists, process)
        assert "in use by another count" in cli("count", "-n", 27, "--checkpoint", link).refusal()
    assert cli("count", "-n", 27, "--checkpoint", link, "--time-limit", 0.1).status == 3
    assert set(path.parent.iterdir()) == {path, link}
