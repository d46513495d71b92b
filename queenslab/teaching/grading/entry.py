"""Loads a student's file and finds what to call. This runs in the child process."""

import ast
import builtins
import importlib
import inspect
import sys
import typing
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from ...catalog.plugins import read_source
from ...catalog.recipes import Recipe
from ...errors import InputError
from ...running.job import Status
from ...running.solving import solve

_NAMES = ("solveNQueens", "totalNQueens", "solve")  # beside the others, solve is only a helper
_LEETCODE_MODULES = ("collections", "copy", "functools", "itertools", "math")


@dataclass(frozen=True)
class Call:
    n: int
    shape: tuple[int, ...]
    offered: dict[str, Any]  # the model's parameters and squares, for a solver that names them
    chosen: tuple[str, ...]  # those that override the solver's own defaults
    most: int  # boards to take before calling it endless

    def keywords(self, parameters: Mapping[str, inspect.Parameter]) -> dict[str, Any]:
        return {
            key: self.offered[key]
            for key, parameter in parameters.items()
            if key in self.offered and (key in self.chosen or parameter.default is parameter.empty)
        }


def read_submission(path: Path) -> str:
    with suppress(OSError):  # read_source words any other trouble
        if path.is_dir():
            raise InputError(f"{path} is a folder: to grade its files, write {path / '*.py'}")
    return read_source(path, "solver")


def entry_point(file: str) -> Callable[[Call], object]:
    path = Path(file)
    tree = ast.parse(read_submission(path), file)
    defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    if "build" in defined and defined.isdisjoint({"Solution", *_NAMES}):
        sys.path.append(str(path.parent))
        return partial(_solve_model, Recipe(path))

    names = vars(_run(path, tree))
    for name in _NAMES:
        if hasattr(names.get("Solution"), name):
            return partial(_call, partial(_method, names["Solution"], name))
        if callable(names.get(name)) and names[name] is not solve:
            return partial(_call, partial(names.get, name))
    raise InputError(
        "it defines no solve(n), Solution.solveNQueens(n) or build(n)"
        + (f", only {', '.join(sorted(defined))}" if defined else "")
    )


def _run(path: Path, tree: ast.Module) -> ModuleType:
    # The file keeps its own name if that is free, so that workers it spawns can import it.
    # Its folder comes last on the path, so that a classmate's random.py hides nothing.
    is_free = path.stem.isidentifier() and path.stem != "__main__" and not find_spec(path.stem)
    sys.path.append(str(path.parent))
    module = ModuleType(path.stem if is_free else "_submission")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if any(isinstance(node, ast.ClassDef) and node.name == "Solution" for node in tree.body):
        _import_as_leetcode_does()
    exec(compile(tree, str(path), "exec"), vars(module))
    return module


def _import_as_leetcode_does() -> None:
    modules = [importlib.import_module(name) for name in _LEETCODE_MODULES]
    names = {name: value for module in [typing, *modules] for name, value in vars(module).items()}
    for name, value in (names | {module.__name__: module for module in modules}).items():
        if not name.startswith("_"):
            vars(builtins).setdefault(name, value)


def _method(kind: type, name: str) -> Any:
    return getattr(kind(), name)


def _call(fresh: Callable[[], Any], call: Call) -> object:
    function = fresh()
    after_n = dict(list(inspect.signature(function).parameters.items())[1:])
    return function(call.n, **call.keywords(after_n))


def _solve_model(recipe: Recipe, call: Call) -> list[list[str]]:
    """A model meets given and blocked squares as it does in every other command."""
    size = {"n": call.n} if recipe.takes("n") else {}
    model = recipe.build(call.keywords(recipe.parameters) | size)
    rows, cols = call.shape
    if not model.has_board or model.board.shape != call.shape:
        raise InputError(f"build() must return a model with a board of {rows}x{cols}")
    model.give(*call.offered["given"])
    model.block(*call.offered["block"])
    result = solve(model, limit=call.most + 1)
    if result.status not in (Status.COMPLETE, Status.LIMIT):
        raise InputError(f"{result.solver} cannot solve the model: {result.reason}")
    return [
        ["".join(squares.get((row, col), ".") for col in range(cols)) for row in range(rows)]
        for squares in (solution.squares for solution in result.solutions)
    ]
