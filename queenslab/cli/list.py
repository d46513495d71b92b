"""`queenslab list`."""

import argparse
from typing import Any

from ..catalog.recipes import Recipe
from ..documents import to_json
from ..running.listing import list_models, list_solvers, search_parts
from ..views.solutions import JSON_VERSION
from . import options
from .output import Exit, Output

EXAMPLES = ["", "--format json"]
FORMATS = ("text", "json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_output(parser, FORMATS)


def run(arguments: argparse.Namespace) -> Exit:
    format = options.chosen_format(arguments, FORMATS)
    with Output(arguments.output, arguments) as output:
        models: list[dict[str, Any]] = [
            {"name": name, "summary": summary, "parameters": _defaults(name)}
            for name, summary in list_models().items()
        ]
        solvers = [{"name": name, "summary": line} for name, line in list_solvers().items()]
        if format == "json":
            listing = {"version": JSON_VERSION, "models": models, "solvers": solvers}
            output.write(to_json(listing | {"parts": search_parts()}, indent=2) + "\n")
            return Exit.DONE
        output.write("Models, with their parameters:\n")
        for model in models:
            settings = " ".join(map(_setting, model["parameters"].items()))
            output.write(
                f"  {model['name']}  {settings}".rstrip() + f"\n      {model['summary']}\n"
            )
        output.write("\nSolvers:\n")
        for solver in solvers:
            output.write(f"  {solver['name']}\n      {solver['summary']}\n")
        output.write("\nParts of a search, to join with + (any may be a .py file):\n")
        for part, names in search_parts().items():
            output.write(f"  {part:10}{', '.join(names)}\n")
    return Exit.DONE


def _defaults(name: str) -> dict[str, object]:
    parameters = Recipe(name).parameters
    return {key: None if p.default is p.empty else p.default for key, p in parameters.items()}


def _setting(parameter: tuple[str, object]) -> str:
    key, default = parameter
    text = str(default).lower() if isinstance(default, bool) else str(default)
    return f"[{key}]" if default is None or len(text) > 20 else f"{key}={text}"
