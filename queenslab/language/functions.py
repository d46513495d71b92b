"""Makes a user's Python function safe to call later, in the middle of a search."""

import functools
import inspect
from collections.abc import Callable, Iterator
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from ..errors import InputError, caller, describe, mistake
from .loops import stale_name

_CACHED = functools._lru_cache_wrapper


def yes_or_no(function: Callable[..., Any], role: str) -> Callable[..., bool]:
    """Wrap `function` so that it answers True or False, or names the user's line.

    ZeroDivisionError passes through: it breaks a constraint, as it does in an expression.
    """
    place = caller()
    file = getattr(getattr(function, "__code__", None), "co_filename", place.file)
    is_instance = isinstance(type(function).__call__, FunctionType)
    frozen = _freeze(function.__call__ if is_instance else function, {})  # type: ignore[operator]

    def checked(*arguments: Any) -> bool:
        try:
            answer = frozen(*arguments)
        except (ZeroDivisionError, InputError):
            raise
        except (Exception, SystemExit) as error:
            problem = f"{describe(error, file)} (in {role})"
            raise InputError(problem if file in problem else place.annotate(problem)) from error
        if isinstance(answer, int) or type(answer).__module__ == "numpy":
            return bool(answer)
        advice = "does it lack a `return`?" if answer is None else "use only its arguments"
        got = "None" if answer is None else f"a {type(answer).__name__}"
        raise InputError(place.annotate(f"{role} returned {got}, not True or False: {advice}"))

    return checked


class _Snapshot(dict[str, Any]):
    """Global names as they were, falling back on the module for those defined later."""

    def __init__(self, module: dict[str, Any]) -> None:
        super().__init__(__builtins__=module.get("__builtins__"), __name__=module.get("__name__"))
        self.module = module

    def __missing__(self, name: str) -> Any:
        return self.module[name]


def _freeze(function: Any, done: dict[int, Any]) -> Any:
    """A copy of `function` that keeps the present values of the names it uses.

    A Python closure reads a loop variable when it is called, by which time the loop has ended.
    Helpers from its file, or from the model's, are copied too, since they may read it instead.
    """
    if isinstance(function, functools.partial):
        return functools.partial(_freeze(function.func, done), *function.args, **function.keywords)
    if isinstance(function, MethodType):
        return MethodType(_freeze(function.__func__, done), function.__self__)
    if isinstance(function, _CACHED):
        return functools.lru_cache(**function.cache_parameters())(
            _freeze(function.__wrapped__, done)
        )
    if not isinstance(function, FunctionType):
        return function
    if id(function) in done:
        return done[id(function)]

    def keep(value: Any) -> Any:
        if not isinstance(value, FunctionType | _CACHED):
            return value
        file = getattr(getattr(inspect.unwrap(value), "__code__", None), "co_filename", None)
        return _freeze(value, done) if file in (code.co_filename, caller().file) else value

    code, names = function.__code__, _Snapshot(function.__globals__)
    if name := stale_name(code):
        raise mistake(
            f"the function on line {code.co_firstlineno} was made in a loop, and would see only "
            f"the last value of `{name}`: give it a parameter `{name}={name}`"
        )
    old_cells = function.__closure__ or ()
    cells = tuple(CellType() if _is_filled(cell) else cell for cell in old_cells)
    copy = done[id(function)] = FunctionType(code, names, None, function.__defaults__, cells)
    copy.__kwdefaults__ = function.__kwdefaults__
    for old, new in zip(old_cells, cells, strict=True):
        if new is not old:
            new.cell_contents = keep(old.cell_contents)
    for name in _names_used(code):
        if name in function.__globals__:
            names[name] = keep(function.__globals__[name])
    return copy


def _is_filled(cell: CellType) -> bool:
    try:
        _ = cell.cell_contents
    except ValueError:
        return False
    return True


def _names_used(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_used(constant)
