"""What the objective is, and the figures that show it cannot be good enough."""

from ..language.expressions import Expr, Sum, Var
from ..language.grids import grids_of
from ..language.kinds.maximum import Maximum
from ..language.kinds.minimum import Minimum
from ..language.model import Model, Objective
from ..language.trees import may_have_no_value
from ..views.mathematics import written
from ..words import listed
from .arithmetic import LEAST, MOST, Quantity, in_short
from .assignment import Case, Figures
from .figures import miss
from .tasks import Tasks

_LONGEST = 70  # letters of mathematics, where there are no words for it


class Bound:
    """The figure to beat, or in the last pass to equal."""

    def __init__(self, objective: Objective, tasks: Tasks) -> None:
        self.best: int | None = None  # None if there is none yet, or the solver did not show it
        self.is_listing = False
        self._to_beat, self._tasks = ">" if objective.maximize else "<", tasks
        expression = objective.expression
        self._ways: list[tuple[Quantity, int | None]] = []  # each with the one end that it bounds
        if may_have_no_value(expression):
            return
        if isinstance(expression, Maximum | Minimum):  # one of its numbers is enough to spoil it
            end = LEAST if isinstance(expression, Maximum) else MOST
            self._ways += [(Quantity(number), end) for number in expression.arguments]
        self._ways += [(Quantity(expression), None)]
        terms = Sum((1, expression)).terms
        if len({term.scope for _, term in terms}) < len(terms):
            self._ways += [(Quantity(expression, merged=True), None)]

    @property
    def aim(self) -> str:
        return f"{'equal' if self.is_listing else 'beat'} {self.best}"

    def refute(self, case: Case) -> Figures | None:
        """Such as "beat 34, but it is at least 12 + 25 = 37"."""
        if self.best is None:
            return None
        op, found = "==" if self.is_listing else self._to_beat, []
        for quantity, only_end in self._ways:
            span = quantity.span(case)
            if (how := miss(op, span, (self.best, self.best))) and only_end in (None, how.end):
                found.append((abs(span[how.end] - self.best), quantity, only_end, how.end))
            if found and only_end is None:
                break
        if not found:
            return None
        _, quantity, only_end, end = max(found, key=lambda way: way[0])
        if only_end == LEAST and (task := self._tasks.ending_at(quantity.expression)):
            fact = task.end(case)
        else:
            subject = "it" if only_end is None else quantity.name or "one of its numbers"
            fact = f"{subject} {quantity.stated(case, end)}"
        return Figures(f"{self.aim}, but {fact}", set())


def in_words(model: Model, objective: Objective) -> str:
    """Such as "x + 2·y", "the largest colour" or "the total value of take"."""
    expression = objective.expression
    arrays = _arrays(model, expression)
    match expression:
        case Maximum() if all(map(Tasks(model).ending_at, expression.arguments)):
            return "the latest end"
        case _ if short := in_short(expression):
            return short
        case Maximum() | Minimum() if arrays and _are_bare(expression):
            return f"the {'largest' if isinstance(expression, Maximum) else 'smallest'} {arrays}"
        case Sum(terms, 0) if _are_bare(expression) and all(weight == 1 for weight, _ in terms):
            if arrays:
                return f"the sum of {arrays}"
            if _counts_pieces(model, expression):
                return "the number of pieces"
        case Sum() if arrays:
            return f"the total {'value' if objective.maximize else 'cost'} of {arrays}"
    text = written(expression)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST].rstrip(' …')}…"


def _are_bare(expression: Expr) -> bool:
    return all(isinstance(child, Var) for child in expression.children)


def _arrays(model: Model, expression: Expr) -> str:
    """The names of the one or two arrays whose variables are just those that it uses."""
    scope = set(expression.scope)
    used = [grid for grid in grids_of(model) if grid.indices and scope.issuperset(grid.indices)]
    is_all = sum(len(grid.indices) for grid in used) == len(scope)
    return listed([grid.name for grid in used]) if is_all and 0 < len(used) <= 2 else ""


def _counts_pieces(model: Model, total: Expr) -> bool:
    if not model.has_board or model.board.one_per_row or len(model.board.pieces) > 1:
        return False
    return sorted(x for term in total.children for x in term.scope) == [*range(len(model.squares))]
