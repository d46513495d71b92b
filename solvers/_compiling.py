"""Compiles a solver's inner loops with Numba. Importing this imports Numba."""

import inspect
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on the first call, and keep the code on disk. It runs without Python's lock.

    Numba keeps separate code for each kind of processor.
    """
    # Numba notices a change to a function's own file, but not to the siblings that it calls.
    siblings = sorted(Path(inspect.getfile(function)).parent.glob("*.py"))
    function.__qualname__ += f"_{zlib.crc32(b''.join(map(Path.read_bytes, siblings))):x}"
    try:
        return cast(Function, numba.njit(nogil=True, cache=True)(function))
    except RuntimeError:  # there is no folder to write in, so each run compiles afresh
        return cast(Function, numba.njit(nogil=True)(function))
