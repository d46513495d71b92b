"""State a constraint problem once, run it every way, and check that the answers agree.

The names below and those of `queenslab.solver_api` are the public API. The sub-packages are not.
"""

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

__all__ = [
    "Comparison",
    "InputError",
    "InputWarning",
    "Model",
    "Result",
    "Solution",
    "Status",
    "all_different",
    "compare",
    "count",
    "list_models",
    "list_solvers",
    "load",
    "predicate",
    "solve",
]

# A wheel has models/ and solvers/ inside this package. In a checkout they stand beside it.
if not (_Path(__file__).parent / "models").is_dir():
    __path__.append(str(_Path(__file__).parent.parent))
