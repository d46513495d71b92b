"""A constraint that brings its own `prune`: table, regular, circuit, cumulative, or a user's.

Those four are in queenslab/language/kinds/, beside their meanings. Table and regular have full
strength, if no variable is used twice.
"""

from collections.abc import Iterator, Sequence

from queenslab.solver_api import Constraint, NoValue, pruner

from . import Reason
from .terms import Narrowed, Options, Term, TermPropagator


class OwnPrunePropagator(TermPropagator):
    """Its terms are the constraint's arguments."""

    def __init__(self, rule: str, constraint: Constraint, terms: Sequence[Term]) -> None:
        super().__init__(rule, constraint, terms)
        prune = pruner(constraint)
        assert prune is not None
        self._prune = prune
        self._reason = Reason(constraint.scope, type(constraint).__name__)

    def narrow(self, options: Options) -> Iterator[Narrowed]:
        try:
            narrowed = self._prune(options)
        except NoValue:  # which breaks a constraint, here as anywhere
            raise self.failure(self._reason) from None
        if not all(narrowed):
            raise self.failure(self._reason)
        for place, left in enumerate(narrowed):
            yield place, left, self._reason
