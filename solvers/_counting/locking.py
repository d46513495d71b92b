"""A lock on a file. The system lets go of it when the process ends, however it ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


class InUse(Exception):
    """Another process or thread has the lock."""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The lock is on an empty file beside `path`, because each save replaces `path` itself."""
    path = Path(os.path.realpath(path))
    beside = path.with_name(f".{path.name}.lock")
    descriptor = _acquire(beside)
    try:
        yield
    finally:
        _release(beside, descriptor)


def _acquire(path: Path) -> int:
    while True:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
        if not _try_lock(descriptor):
            os.close(descriptor)
            raise InUse
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), path.stat()):
                return descriptor
        os.close(descriptor)  # its last holder removed it just after we opened it


if sys.platform == "win32":
    import msvcrt

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError as error:
            return not isinstance(error, PermissionError)  # else this disk has no locks
        return True

    def _release(path: Path, descriptor: int) -> None:
        os.close(descriptor)
        with suppress(OSError):  # Windows refuses if the next holder has it open
            path.unlink()

else:

    def _try_lock(descriptor: int) -> bool:
        import fcntl  # not at the top: Python in a browser has none

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)  # else this disk has no locks
        return True

    def _release(path: Path, descriptor: int) -> None:
        with suppress(OSError):
            path.unlink()
        os.close(descriptor)
