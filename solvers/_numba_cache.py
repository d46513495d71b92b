"""Numba's cache of machine code, made safe against damage. It extends private classes."""

# Numba's cache has no types.
# mypy: allow-untyped-calls

import pickle
import zlib
from contextlib import suppress
from typing import Any

from numba.core import caching, serialize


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


class ForgivingCache(caching.FunctionCache):
    """A cache only saves time, so one that cannot be read or written is no error."""

    _impl_class = _CheckedCode

    def load_overload(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            return super().load_overload(*arguments, **keywords)
        except Exception:  # a damaged pickle can raise nearly anything
            with suppress(Exception):
                self.flush()
            return None

    def save_overload(self, *arguments: Any, **keywords: Any) -> None:
        with suppress(Exception):
            super().save_overload(*arguments, **keywords)
