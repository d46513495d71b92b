"""Saves a finished picture or page, for the Python API."""

import os
from pathlib import Path

from ..errors import InputError


def save(path: str | os.PathLike[str], content: bytes) -> None:
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
