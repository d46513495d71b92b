"""A safety test made from constraints, for the rules that bring no `is_safe` of their own."""

from collections.abc import Callable, Iterable, Sequence

from queenslab.solver_api import Compare, Condition, Const, Job, Model, Values, Var, may_hold

Test = Callable[[Values, Values], bool]  # from each variable's least and greatest value


class Judge:
    """Looks back, never ahead: it rejects a value only once a constraint can no longer hold."""

    def __init__(self, model: Model, constraints: Iterable[Condition], job: Job) -> None:
        self._tick = job.tick
        constraints = list(constraints)
        self.domains = _with_clues(model, constraints)
        self._ends = [(domain[0], domain[-1]) for domain in self.domains]
        self._low = [low for low, _ in self._ends]
        self._high = [high for _, high in self._ends]
        self._latest = 0
        self._tests: list[list[Test]] = [[] for _ in self._ends]
        self.is_idle = True
        self.allows_root = True
        for constraint in constraints:
            job.tick()
            self.watch(may_hold(constraint), constraint.scope)

    def watch(self, test: Test, variables: tuple[int, ...]) -> None:
        """Run `test` whenever one of `variables` is given a value."""
        self.is_idle = False
        if not variables and not test(self._low, self._high):
            self.allows_root = False
        for variable in variables:
            self._tests[variable].append(test)

    def allows(self, variable: int, value: int) -> bool:
        """Variables are assigned in order, so any later ones have been taken back."""
        self._tick()
        low, high = self._low, self._high
        for later in range(variable + 1, self._latest + 1):
            low[later], high[later] = self._ends[later]
        self._latest = variable
        low[variable] = high[variable] = value
        return all(test(low, high) for test in self._tests[variable])


def _with_clues(model: Model, constraints: Iterable[Condition]) -> list[Sequence[int]]:
    """A clue off the board, such as `x == 5`, is written in before the search starts."""
    domains = [variable.domain for variable in model.variables]
    on_board = 0
    if model.has_board:
        on_board = model.board.rows if model.board.one_per_row else len(model.squares)
    for constraint in constraints:
        match constraint:
            case Compare("==", Var(x), Const(value)) if x >= on_board and value in domains[x]:
                domains[x] = [value]
    return domains
