"""The ways into a program: a function, a script or a command. They run in the child process."""

import ast
import builtins
import importlib
import inspect
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter
from types import CodeType, ModuleType
from typing import Any

from ..catalog.recipes import signature
from ..errors import unknown
from .calls import Attempt, Call, Ready
from .process import ending
from .program import parsed

# LeetCode imports these for its users: the first with all their names, the rest as modules.
_OPENED = ("typing", "bisect", "collections", "copy", "functools", "heapq", "itertools", "math")
_AT_HAND = ("operator", "random", "re", "string", "sys", "time")
_DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
_HIGHEST_STATUS = 255  # above this, Windows is reporting a crash


@dataclass(frozen=True)
class Function:
    """`name` or `Class.method`. A last part such as `.1` picks from the tuple that it returns."""

    name: str
    past_input: bool = False  # load the definitions, even if code around them wants input
    is_script = False

    def load(self, file: str) -> Callable[[Call], Ready]:
        names = vars(_imported(Path(file), self.past_input))
        first, *rest = self.name.split(".")
        part = int(rest.pop()) if rest and rest[-1].isdecimal() else None
        if first not in names:
            raise unknown("entry", first, [name for name in names if not name.startswith("__")])
        if rest and not hasattr(names[first], rest[0]):
            raise unknown("method", rest[0], [n for n in dir(names[first]) if n[0] != "_"])

        def prepare(call: Call) -> Ready:
            run, told = _method(names[first], rest[0], call) if rest else _bound(names[first], call)
            return Ready(run if part is None else partial(_picked, run, part), told)

        return prepare


@dataclass(frozen=True)
class Script:
    """A Python file, run as `__main__` with the size on standard input, and as its argument."""

    with_argument: bool = True
    is_script = True

    def load(self, file: str) -> Callable[[Call], Ready]:
        code = compile(parsed(Path(file)), file, "exec", dont_inherit=True)
        return partial(self._prepare, code)

    def _prepare(self, code: CodeType, call: Call) -> Ready:
        sys.argv += [str(call.n)] * self.with_argument
        reading, writing = os.pipe()
        os.write(writing, f"{call.n}\n".encode())
        os.close(writing)
        os.dup2(reading, 0)
        ask = builtins.input
        builtins.input = lambda prompt="": ask()  # a prompt would run into the first board
        return Ready(partial(_run_to_the_end, code, _module("__main__", Path(code.co_filename))))


@dataclass(frozen=True)
class Command:
    """A process of its own, with the size on standard input and as its argument."""

    words: tuple[str, ...]
    is_script = True

    def load(self, file: str) -> Callable[[Call], Ready]:
        return lambda call: Ready(partial(self._run, call.n))

    def _run(self, n: int) -> Attempt:
        start = perf_counter()
        done = subprocess.run([*self.words, str(n)], input=f"{n}\n".encode(), check=False)
        return _ended(done.returncode, seconds=perf_counter() - start)


def _ended(status: int, complaint: str = "", seconds: float = 0.0) -> Attempt:
    is_exit = 0 <= status <= _HIGHEST_STATUS
    return Attempt(
        error=f"it ended with {ending(status)}" if status else "",
        error_kind="" if not status else "exit" if is_exit else "crash",
        deliberate=is_exit,
        complaint=complaint,
        seconds=seconds,
    )


def _run_to_the_end(code: CodeType, module: ModuleType) -> Attempt:
    try:
        exec(code, vars(module))
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            return _ended((stop.code or 0) % (_HIGHEST_STATUS + 1))
        return _ended(1, complaint=str(stop.code)[:300])
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
    return Attempt()


def _bound(function: Any, call: Call) -> Ready:
    """The size is its first argument, if it takes any."""
    if not callable(function):
        return Ready(lambda: function)
    parameters = list(signature(function).parameters.items())
    keywords = call.keywords(dict(parameters[1:]))
    if not parameters:
        return Ready(function)
    return Ready(partial(function, call.n, **keywords), ["n", *keywords])


def _method(owner: Any, name: str, call: Call) -> Ready:
    """The size goes to the method, or to the constructor, or to both if both need it."""
    if not inspect.isclass(owner):
        return _bound(getattr(owner, name), call)
    if isinstance(inspect.getattr_static(owner, name), property | cached_property):
        built = _bound(owner, call)
        return Ready(lambda: getattr(built.run(), name), built.told)
    sample = object.__new__(owner) if owner.__new__ is object.__new__ else owner
    method, has_constructor = getattr(sample, name), inspect.isfunction(owner.__init__)
    is_built_with_size = has_constructor and (
        _needs_an_argument(owner)
        or (signature(owner).parameters and not _needs_an_argument(method))
    )
    build = _bound(owner, call) if is_built_with_size else Ready(owner)
    takes_size = not is_built_with_size or _needs_an_argument(method)

    def run() -> object:
        fresh = getattr(build.run(), name)
        return _bound(fresh, call).run() if takes_size else fresh()

    return Ready(run, [*build.told, *(_bound(method, call).told if takes_size else ())])


def _needs_an_argument(function: Any) -> bool:
    parameters = signature(function).parameters.values()
    return any(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)


def _picked(run: Callable[[], Any], part: int) -> object:
    whole = run()
    return whole[part] if isinstance(whole, tuple | list) and whole else whole


def _imported(path: Path, past_input: bool) -> ModuleType:
    # The file keeps its own name if that is free, so that workers it spawns can import it.
    is_free = path.stem.isidentifier() and path.stem != "__main__" and not find_spec(path.stem)
    module, tree = _module(path.stem if is_free else "_submission", path), parsed(path)
    try:
        exec(compile(tree, str(path), "exec", dont_inherit=True), vars(module))
    except (EOFError, SystemExit, IndexError, ValueError):  # as input(), sys.argv[1] and int("")
        if not past_input:
            raise
        tree.body = [statement for statement in tree.body if isinstance(statement, _DEFINITIONS)]
        exec(compile(tree, str(path), "exec", dont_inherit=True), vars(module))
    return module


def _module(name: str, path: Path) -> ModuleType:
    """Its folder comes last on the path, so that a classmate's random.py hides nothing."""
    if any(isinstance(n, ast.ClassDef) and n.name == "Solution" for n in parsed(path).body):
        _import_as_leetcode_does()
    sys.path.append(str(path.parent))
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    return module


def _import_as_leetcode_does() -> None:
    modules = {name: importlib.import_module(name) for name in (*_OPENED, *_AT_HAND)}
    names = {name: value for module in _OPENED for name, value in vars(modules[module]).items()}
    for name, value in (names | modules).items():
        if not name.startswith("_"):
            vars(builtins).setdefault(name, value)
