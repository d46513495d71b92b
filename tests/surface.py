"""Describes the public surface, one line for each promise.

After adding to it on purpose, run `python -m tests.surface > tests/fixtures/surface.txt`.
"""

import dataclasses
import enum
import inspect
import io
import json
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import queenslab
from queenslab import solver_api
from queenslab.catalog.recipes import Recipe
from queenslab.cli.main import COMMANDS, command_parser, main
from queenslab.cli.output import Exit

REPORTS = {
    "compare": "compare -n 4",
    "solve": "solve -n 4 --given b4 --block a1",
    "count": "count -n 4",
    "check": "check --file board.txt",
    "explain": "explain -n 4",
    "grade": "grade empty.py -n 4",
    "grade several": "grade empty.py other.py -n 4",
    "list": "list",
}
BOOKKEEPING = {"owner", "size", "depth", "published"}  # shared within the library, not promised
USERS_OWN_KEYS = {"parameters", "counters", "values"}


def surface():
    for module in (queenslab, solver_api):
        for name in module.__all__:
            yield from _described(f"{module.__name__}.{name}", getattr(module, name), module)
    model = queenslab.load("weighted")
    yield from _members("model.board", type(model.board))
    yield from _members("model.objective", type(model.objective))
    yield from _members("check().boards[]", type(queenslab.check("queens", [0]).boards[0]))
    violation = queenslab.check("queens", [0, 1]).boards[0].violations[0]
    yield from _members("violations[]", type(violation))
    for command in COMMANDS:
        for action in command_parser(command)._actions:
            for flag in action.option_strings or [action.metavar]:
                yield f"command {command} {flag}"
    yield from (f"exit {status.name} {status.value}" for status in Exit)
    yield from _json_keys()
    for name in queenslab.list_models():
        yield f"model {name}"
        for key, parameter in Recipe(name).parameters.items():
            yield f"model {name} {key}={parameter.default!r}"
    yield from (f"solver {name}" for name in queenslab.list_solvers())


def _described(name, thing, module):
    if module is solver_api and thing in (queenslab.Model, queenslab.Status):
        yield name
    elif inspect.isclass(thing):
        yield name
        yield from _members(name, thing)
    else:
        yield name + (_signature(thing) if inspect.isfunction(thing) else "")


def _members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
        return
    members = dict.fromkeys(getattr(kind, "__match_args__", ()))
    members |= dict.fromkeys(getattr(kind, "__annotations__", ()))
    if dataclasses.is_dataclass(kind):
        members |= dict.fromkeys(field.name for field in dataclasses.fields(kind))
    if kind is queenslab.Model:
        members |= vars(kind())
    elif kind is solver_api.Var:
        members |= vars(queenslab.Model().variable("x", [0]))
    for key, member in sorted((members | dict(vars(kind))).items()):
        if not key.startswith("_") and key not in BOOKKEEPING:
            yield f"{name}.{key}" + (_signature(member) if inspect.isfunction(member) else "")


def _signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))


def _json_keys():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("board.txt").write_text("0 1 2 3")
        for name in ("empty.py", "other.py"):
            Path(name).write_text("def solve(n): return []")
        for name, command in REPORTS.items():
            with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
                main([*command.split(), "--format", "json"])
            yield from dict.fromkeys(_paths(f"json {name} ", json.loads(out.getvalue())))
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
            main(["compare", "-n", "4", "--format", "csv"])
        yield "csv compare " + out.getvalue().splitlines()[0]


def _paths(prefix, value):
    if isinstance(value, list):
        for item in value:
            yield from _paths(prefix + "[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{prefix}.{key}"
            if key not in USERS_OWN_KEYS:
                yield from _paths(f"{prefix}.{key}", item)


if __name__ == "__main__":
    print("\n".join(surface()))
