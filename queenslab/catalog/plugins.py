"""Finds the module behind a name: a file in models/ or solvers/, or a user's own file."""

import codecs
import hashlib
import importlib
import linecache
import os
import pkgutil
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from ..errors import InputError, describe, unknown, warn

MAX_FILE_BYTES = 2_000_000
_PACKAGE = "_queenslab_user_"
_FOLDER_FILE = "__init__.py"
_NUMPY_INDEX_ERRORS = ("only integers, slices", "arrays used as indices")
_IMPORTING = threading.RLock()  # running a user's file changes sys.path for every thread
# Accents are scattered among plain letters. Other scripts make whole words of high bytes.
_NOT_WESTERN = re.compile(rb"(?<![A-Za-z\x80-\xff])[\x80-\xff]{2}|[\x80-\xff]{4}")


@dataclass(frozen=True)
class Folder:
    """A plug-in folder. `map_colouring.py` is called `map-colouring`; `_helpers.py` is hidden."""

    kind: str

    @property
    def package(self) -> ModuleType:
        return importlib.import_module(f"queenslab.{self.kind}s")

    def names(self) -> list[str]:
        return list(self._modules())

    def find(self, name: object) -> tuple[str, ModuleType]:
        """The display name and module for a built-in name, or the path of a file or folder."""
        if not isinstance(name, str | os.PathLike):
            raise InputError(f"a {self.kind} is a name or a .py path, not {type(name).__name__}")
        if is_path(name):
            path = Path(name)
            if os.path.isfile(path / _FOLDER_FILE):  # noqa: PTH113 (it never raises)
                path /= _FOLDER_FILE
            return _unit(path).stem, _run_file(path, self)
        modules, wanted = self._modules(), str(name).replace("_", "-")
        if wanted not in modules:
            if Path(f"{name}.py").is_file():
                raise InputError(f"unknown {self.kind} {name!r}; for your file, write {name}.py")
            if Path(name, _FOLDER_FILE).is_file():
                raise InputError(f"unknown {self.kind} {name!r}; for your folder, write ./{name}")
            raise unknown(self.kind, name, modules)
        with users_code(str(Path(self.package.__path__[0], modules[wanted] + ".py"))):
            return wanted, importlib.import_module(f"{self.package.__name__}.{modules[wanted]}")

    def _modules(self) -> dict[str, str]:
        found = sorted(module.name for module in pkgutil.iter_modules(self.package.__path__))
        return {name.replace("_", "-"): name for name in found if not name.startswith("_")}


MODELS, SOLVERS = Folder("model"), Folder("solver")


def is_path(name: str | os.PathLike[str]) -> bool:
    return (
        not isinstance(name, str) or name.lower().endswith(".py") or bool({os.sep, "/"} & {*name})
    )


@contextmanager
def users_code(file: str) -> Iterator[None]:
    """Turn whatever goes wrong inside into one line that points into `file`."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        problem = describe(_with_advice(error), file)
        raise InputError(problem if file in problem else f"{file}: {problem}") from error


def _with_advice(error: BaseException) -> BaseException:
    """NumPy swallows our own error when a variable indexes one of its arrays."""
    if isinstance(error, IndexError) and str(error).startswith(_NUMPY_INDEX_ERRORS):
        advice = (
            "a NumPy array takes only integers as indices. With variables, write "
            "`element(table, x)` for `table[x]`, and `element(table, x)[y]` for `table[x, y]`"
        )
        return IndexError(advice).with_traceback(error.__traceback__)
    return error


def read_source(path: Path, kind: str) -> str:
    """The text of a Python file, which is also kept for errors to quote."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {kind} file {path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    source, name = _decoded(data, path), str(path)
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    return source


def _decoded(data: bytes, path: Path) -> str:
    """Also as Windows editors save it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    with suppress(SyntaxError, UnicodeDecodeError, LookupError):
        return decode_source(data)
    encoding, source = "Windows-1252", data.decode("cp1252", errors="replace")
    if _NOT_WESTERN.search(data):
        with suppress(UnicodeDecodeError):
            encoding, source = "GBK", data.decode("gbk")
        warn(
            f"{path} is not UTF-8, so it is read as {encoding}; save it as UTF-8, "
            "or name its encoding in a first line such as `# coding: big5`"
        )
    return source


def _unit(path: Path) -> Path:
    """The file itself, or the folder that an `__init__.py` stands for."""
    return path.resolve().parent if path.name == _FOLDER_FILE else path


def _run_file(path: Path, built_in: Folder) -> ModuleType:
    """Run a user's file afresh, as a member of a package that stands for its folder.

    So its name clashes with nothing, it can import its siblings, and an edit always counts.
    A sibling that it lacks comes from the built-in folder, so a file copied from there runs.
    """
    source, file, unit = read_source(path, built_in.kind), str(path), _unit(path)
    folder, beside = str(unit.resolve().parent), str(path.resolve().parent)
    package = ModuleType(_PACKAGE + hashlib.sha256(os.fsencode(folder)).hexdigest()[:12])
    package.__path__ = [folder, *built_in.package.__path__]
    module = ModuleType(f"{package.__name__}.{unit.stem.replace('.', '_')}")
    module.__file__, module.__package__ = file, package.__name__
    if unit != path:
        module.__path__, module.__package__ = [beside], module.__name__
    with _IMPORTING:
        sys.modules[package.__name__] = package
        sys.modules[module.__name__] = module
        with _importing_afresh(beside), _importing_afresh(folder), users_code(file):
            exec(compile(source, file, "exec"), vars(module))
    return module


@contextmanager
def _importing_afresh(folder: str) -> Iterator[None]:
    """Python would keep a file's `helper.py`, and give it to the next file that has its own."""
    before, caching = set(sys.modules), sys.dont_write_bytecode
    sys.path.append(folder)
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.path.remove(folder)
        sys.dont_write_bytecode = caching
        for name in set(sys.modules) - before:
            if _is_in(folder, name) and not name.startswith("queenslab."):
                del sys.modules[name]


def _is_in(folder: str, module: str) -> bool:
    """Was the module found in the folder itself, rather than in a virtual environment below it?"""
    parts = module.split(".")
    place = Path(folder, *(parts[1:] if module.startswith(_PACKAGE) else parts))
    file = getattr(sys.modules[module], "__file__", None)
    return file in (f"{place}.py", str(place / "__init__.py"))
