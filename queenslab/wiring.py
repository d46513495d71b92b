"""Sets the names of `language/hooks.py`.

Each imports its file on first use, so that a model without arrays never loads NumPy.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from .language import hooks


def _later(module: str, function: str) -> Callable[..., Any]:
    return lambda *arguments: getattr(import_module(module, __package__), function)(*arguments)


hooks.write_expression = _later(".views.mathematics", "written")
hooks.write_model = _later(".views.models", "render")
hooks.cell_by_cell = _later(".language.arrays", "each")
hooks.numpy_operation = _later(".language.arrays", "by_ufunc")
hooks.solve = _later(".running.solving", "solve_within")
