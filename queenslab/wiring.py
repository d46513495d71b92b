"""Sets the names of `language/hooks.py`.

Each imports its file on first use, so that a model without arrays never loads NumPy.
"""

from collections.abc import Callable, Sequence
from typing import Any

from .language import hooks
from .language.expressions import Expr
from .language.model import Model


def _write_expression(expression: Expr) -> str:
    from .views.mathematics import Notation

    return Notation().of(expression)


def _write_model(model: Model, format: str) -> str:
    from .views.models import render

    return render(model, format)


def _cell_by_cell(operation: Callable[..., Any], *operands: Any) -> Any:
    from .language.arrays import each

    return each(operation, *operands)


def _numpy_operation(ufunc: Any, method: str, operands: Sequence[Any], keywords: object) -> Any:
    from .language.arrays import by_ufunc

    return by_ufunc(ufunc, method, operands, keywords)


hooks.write_expression = _write_expression
hooks.write_model = _write_model
hooks.cell_by_cell = _cell_by_cell
hooks.numpy_operation = _numpy_operation
