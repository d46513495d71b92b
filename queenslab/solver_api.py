"""What a solver's author needs: the Solver class, the expression nodes, and evaluators."""

from .errors import InputError
from .language.evaluation import OPERATORS, Values, evaluator, holds
from .language.expressions import (
    Abs,
    AllDifferent,
    And,
    Arithmetic,
    Compare,
    Condition,
    Const,
    Expr,
    Not,
    Or,
    Predicate,
    Sum,
    Var,
)
from .language.intervals import bounds, may_hold
from .language.model import Model, Rule
from .language.vectors import Vector
from .running.job import Goal, Job, Status, Step
from .running.solver import Solver, Unsupported, need
from .views.saving import save_file

__all__ = [
    "OPERATORS",
    "Abs",
    "AllDifferent",
    "And",
    "Arithmetic",
    "Compare",
    "Condition",
    "Const",
    "Expr",
    "Goal",
    "InputError",
    "Job",
    "Model",
    "Not",
    "Or",
    "Predicate",
    "Rule",
    "Solver",
    "Status",
    "Step",
    "Sum",
    "Unsupported",
    "Values",
    "Var",
    "Vector",
    "bounds",
    "evaluator",
    "holds",
    "may_hold",
    "need",
    "save_file",
]
