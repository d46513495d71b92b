"""State a constraint problem once, run it every way, and check that the answers agree.

The names below and those of `queenslab.solver_api` are the public API. The sub-packages are not.
"""

import importlib as _importlib
import typing as _typing
from pathlib import Path as _Path

from .catalog.models import load
from .comparing.comparison import Comparison
from .comparing.harness import compare
from .errors import InputError, InputWarning
from .language.constraints import all_different, predicate
from .language.model import Model
from .running.job import Status
from .running.listing import list_models, list_solvers
from .running.results import Result, Solution
from .running.solving import count, solve

__version__ = "1.0.0"

# Imported on first use, so that `python compare.py` does not wait for them.
_LAZY = {
    "check": ".teaching.boardcheck",
    "CheckResult": ".teaching.boardcheck.result",
    "explain": ".teaching.explaining",
    "Explanation": ".teaching.explaining.explanation",
    "grade": ".teaching.grading",
    "Grade": ".teaching.grading.report",
    "Gradebook": ".teaching.grading.report",
    "replay": ".teaching.replay",
    "Replay": ".teaching.replay",
}
if _typing.TYPE_CHECKING:
    from .teaching.boardcheck import check
    from .teaching.boardcheck.result import CheckResult
    from .teaching.explaining import explain
    from .teaching.explaining.explanation import Explanation
    from .teaching.grading import grade
    from .teaching.grading.report import Grade, Gradebook
    from .teaching.replay import Replay, replay
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_importlib.import_module(_LAZY[name], __name__), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__", "solver_api"]


__all__ = [
    "CheckResult",
    "Comparison",
    "Explanation",
    "Grade",
    "Gradebook",
    "InputError",
    "InputWarning",
    "Model",
    "Replay",
    "Result",
    "Solution",
    "Status",
    "all_different",
    "check",
    "compare",
    "count",
    "explain",
    "grade",
    "list_models",
    "list_solvers",
    "load",
    "predicate",
    "replay",
    "solve",
]

# A wheel has models/ and solvers/ inside this package. In a checkout they stand beside it.
if not (_Path(__file__).parent / "models").is_dir():
    __path__.append(str(_Path(__file__).parent.parent))
