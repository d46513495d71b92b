"""Compiles a solver's inner loops with Numba. Importing this imports Numba."""

# Numba's cache has no types.
# mypy: allow-untyped-calls

import inspect
import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, serialize

from ._sources import digest

Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit  # its types lack some of its options


def compiled(function: Function, **options: bool) -> Function:
    """Compile on the first call, and keep the code on disk. It runs without Python's lock.

    Numba keeps separate code for each kind of processor.
    """
    # Numba notices a change to a function's own file, but not to the siblings that it calls.
    function.__qualname__ += f"_{digest(Path(inspect.getfile(function)).parent)}"
    dispatcher = _njit(nogil=True, **options)(function)
    with suppress(RuntimeError):  # there is no folder to write in, so each run compiles afresh
        dispatcher._cache = _ForgivingCache(function)
    return cast(Function, dispatcher)


def lean(function: Function) -> Function:
    """As `compiled`, for a function that makes no array, and so need not count references."""
    return compiled(function, _nrt=False, no_cfunc_wrapper=True)


def inlined(function: Function) -> Function:
    """A part of a `lean` function. It costs nothing to call, and Python cannot call it."""
    options = ("forceinline", "no_cpython_wrapper", "no_cfunc_wrapper")
    return cast(Function, _njit(_nrt=False, **dict.fromkeys(options, True))(function))


class _CheckedCode(caching.CompileResultCacheImpl):
    """Machine code with a checksum: damaged code would crash, or count wrongly."""

    def reduce(self, cres: Any) -> tuple[int, bytes]:
        code = serialize.dumps(super().reduce(cres))
        return zlib.crc32(code), code

    def rebuild(self, target_context: Any, payload: tuple[int, bytes]) -> Any:
        checksum, code = payload
        if zlib.crc32(code) != checksum:
            raise ValueError("the cached code is damaged")
        return super().rebuild(target_context, pickle.loads(code))


class _ForgivingCache(caching.FunctionCache):
    """A cache only saves time, so one that cannot be read or written is no error."""

    _impl_class = _CheckedCode

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # a damaged pickle can raise nearly anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)
