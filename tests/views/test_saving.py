"""Nothing is lost: files are written whole, and streams are never replaced."""

import errno
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from queenslab import InputError
from queenslab.cli import output
from queenslab.views import saving
from queenslab.views.saving import save_file
from tests.conftest import COMMAND, ENVIRONMENT, run_process

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, links or modes")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def shell(line, folder):
    """Run a line of the shell, in which "$@" is queenslab."""
    return run_process("sh", "-c", line, "sh", *COMMAND, cwd=folder)


@pytest.fixture
def refusing(monkeypatch):
    """Refuse the next few renames, as Windows does while a scanner has the file open."""
    monkeypatch.setattr(saving.time, "sleep", lambda seconds: None)

    def refuse(times, number=errno.EACCES):
        replace, tries = Path.replace, []

        def reluctant(draft, path):
            tries.append(path)
            if len(tries) <= times:
                raise OSError(number, os.strerror(number))
            return replace(draft, path)

        monkeypatch.setattr(Path, "replace", reluctant)
        return tries

    return refuse


@pytest.mark.parametrize("times", [1, 3, 1000])
@pytest.mark.parametrize("number", [errno.EACCES, errno.EBUSY])
@pytest.mark.parametrize("old", [None, "a longer, older result"])
def test_a_refused_rename_loses_nothing(cli, tmp_path, refusing, times, number, old):
    path, tries = tmp_path / "out.txt", refusing(times, number)
    if old:
        path.write_text(old)
    assert cli("count", "-n", 4, "--solver", "backtracker", "-o", path) == (0, "", "")
    assert (path.read_text(), names(tmp_path)) == ("2\n", ["out.txt"])
    assert len(tries) > 1


def test_a_result_that_cannot_be_saved_is_printed(cli, write, tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    path = write("out.txt", "old")
    outcome = cli("count", "-n", 4, "--solver", "backtracker", "-o", path)
    assert "No space left" in outcome.refusal()
    assert (outcome.out, path.read_text(), names(tmp_path)) == ("2\n", "old", ["out.txt"])


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_file_keeps_its_mode_and_its_links(write, tmp_path, mode):
    path, link = write("real.txt", "old"), tmp_path / "link.txt"
    path.chmod(mode)
    link.symlink_to(path)
    save_file(link, b"new")
    assert link.is_symlink() and path.read_text() == "new"
    assert stat.S_IMODE(path.stat().st_mode) == mode


def test_a_file_in_a_locked_folder_is_written_over(write, tmp_path, monkeypatch):
    def locked(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    path = write("out.txt", "a longer, older result")
    monkeypatch.setattr(Path, "touch", locked)
    save_file(path, b"new")
    assert path.read_text() == "new"
    with pytest.raises(InputError, match=r"cannot write .*other\.txt: Permission denied"):
        save_file(tmp_path / "other.txt", b"new")


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize(
    "redirection",
    ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/7 7>>", "link >>", "log >>"],
)
def test_a_log_is_appended_to(write, tmp_path, redirection):
    log = write("log", "earlier\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    assert shell(f'"$@" count -n 4 --solver backtracker -o {redirection} log', tmp_path).status == 0
    assert log.read_text() == "earlier\n2\n"


@pytest.mark.slow
@posix_only
def test_what_follows_in_a_log_does_not_overwrite_the_result(tmp_path):
    shell('(echo a; "$@" count -n 4 --solver backtracker -o /dev/stdout; echo b) > log', tmp_path)
    assert (tmp_path / "log").read_text() == "a\n2\nb\n"


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_during_the_search_leaves_only_the_old_file(write, tmp_path, name):
    source = "import os, signal\ndef build(): os.kill(os.getpid(), signal.{})"
    model, path = write("mine.py", source.format(name)), write("out.txt", "old")
    assert run_process(*COMMAND, "count", model, "-o", path).status == -getattr(signal, name)
    assert (path.read_text(), names(tmp_path)) == ("old", ["mine.py", "out.txt"])


@pytest.mark.slow
@posix_only
def test_a_signal_during_the_save_waits_for_it(write, tmp_path):
    code = "import os, signal; from queenslab.views.saving import save_file\n"
    code += "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGTERM)\n"
    code += "save_file('out.txt', b'new')"
    path = write("out.txt", "old")
    assert run_process(sys.executable, "-c", code, cwd=tmp_path).status == -signal.SIGTERM
    assert (path.read_text(), names(tmp_path)) == ("new", ["out.txt"])


@posix_only
def test_an_input_is_known_under_another_name(cli, write, tmp_path):
    path = write("mine.py", "from queenslab import load\ndef build(): return load()\n")
    (tmp_path / "other.txt").hardlink_to(path)
    assert "also an input" in cli("count", path, "-o", tmp_path / "other.txt").refusal()


@posix_only
@pytest.mark.slow
def test_closed_standard_streams(tmp_path):
    count = '"$@" count -n 4 --solver backtracker'
    assert "standard output is closed" in shell(f"{count} >&-", tmp_path).refusal()
    assert shell(f"{count} -o out.txt >&-", tmp_path) == (0, "", "")
    assert (tmp_path / "out.txt").read_text() == "2\n"
    assert shell(f"{count} --set n=5 2>&-", tmp_path) == (2, "", "")
    assert shell(f"{count} 2>&-", tmp_path) == (0, "2\n", "")


def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch):
    closed, bad_name = OSError(errno.EINVAL, "Invalid"), OSError(errno.EINVAL, "Invalid", "a?.txt")
    monkeypatch.setattr(output.sys, "platform", "win32")
    assert output.is_closed_pipe(closed) and not output.is_closed_pipe(bad_name)
    monkeypatch.setattr(output.sys, "platform", "linux")
    assert not output.is_closed_pipe(closed)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["list", "--help", "solve -n 4 --solver backtracker"])
def test_a_pipe_that_is_closed_from_the_start(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, *command.split()], stdout=writer, stderr=subprocess.PIPE, env=ENVIRONMENT
    )
    os.close(writer)
    assert done.returncode == 0
    assert b"rror" not in done.stderr
