"""Lazy constraints: those that CP-SAT is not given, because a predicate is too wide to list.

CP-SAT lists the solutions of the others, and Python tests each against these.
"""

from collections.abc import Generator
from contextlib import closing

from queenslab import solver_api as ql

from .driver import solutions
from .translation import Translation

_REPEATS_PER_RESTART = 200  # so many repeated failures cost as much as starting CP-SAT again
_REMEMBERED = 50_000  # failures

Failure = tuple[int, tuple[int, ...]]
"""Which of the lazy constraints broke, and the values of its variables."""


class LazySearch:
    def __init__(self, translation: Translation, model: ql.Model, job: ql.Job) -> None:
        self._translation, self._model, self._job = translation, model, job
        self._scopes = [constraint.scope for constraint in translation.lazy]
        self._tests = [ql.holds(constraint) for constraint in translation.lazy]
        # Only where a variable lies outside a scope can the same failure come twice.
        self._may_repeat = any(len(scope) < len(model.variables) for scope in self._scopes)

    def search(self) -> None:
        if self._model.objective and self._translation.cost is not None:
            self._bisect(self._model.objective.cost)
            return
        with closing(self._passing()) as passing:
            for values in passing:
                self._job.found(values)

    def _bisect(self, cost: ql.Expr) -> None:
        """Halve the gap between the best cost so far and the least that is still possible."""
        domains = [variable.domain for variable in self._translation.variables]
        try:
            least, most = ql.bounds(cost)([d[0] for d in domains], [d[-1] for d in domains])
        except ql.NoValue:
            return
        cost_of, target = ql.evaluator(cost), most
        while least <= most:
            with closing(self._passing(costs=(least, target))) as passing:
                values = next(passing, None)
            if values is None:
                least = target + 1
            else:
                self._job.found(values)
                most = cost_of(values) - 1
            target = (least + most) // 2

    def _passing(self, costs: tuple[int, int] | None = None) -> Generator[list[int], None, None]:
        """Each solution once. If the same failures keep coming, forbid them and start again."""
        translation = self._translation
        given: set[tuple[int, ...]] = set()
        while True:
            cp, failures, repeats = translation.cp.clone(), set[Failure](), 0
            if costs:
                cp.add_linear_constraint(translation.cost, *costs)
            with closing(solutions(translation, cp, ql.Goal.ALL, self._job)) as candidates:
                for values in candidates:
                    failure = self._failure(values)
                    if not self._may_repeat:
                        if not failure:
                            yield values
                    elif failure in failures:
                        repeats += 1
                        if repeats > _REPEATS_PER_RESTART + len(given) + len(failures):
                            break
                    elif failure:
                        if len(failures) < _REMEMBERED:
                            failures.add(failure)
                    elif tuple(values) not in given:
                        given.add(tuple(values))
                        yield values
                else:
                    return
            for which, broken in failures:
                translation.forbid(self._scopes[which], broken)

    def _failure(self, values: list[int]) -> Failure | None:
        for which, test in enumerate(self._tests):
            if not test(values):
                return which, tuple(values[index] for index in self._scopes[which])
        return None
