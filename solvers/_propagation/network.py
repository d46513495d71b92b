"""A model's constraints, sorted by how many variables they have, and the pruning they do."""

from collections.abc import Collection

from queenslab.solver_api import Job, Model, Step

from .._shapes import as_linear, as_pairs, constraints, pair_count, refuse_large, refuse_over
from .arcs import Arcs
from .propagators import Domains as Domains
from .propagators import Propagator, SumPropagator, TrialPropagator

MAX_VARIABLES, MAX_VALUES, MAX_CONSTRAINTS = 2_500, 100_000, 100_000


class Failure(Exception):
    """There is no solution below this node: a variable has no value left, or a rule is broken."""

    def __init__(self, variable: int | None, rule: str | None = None) -> None:
        self.variable, self.rule = variable, rule


def refuse_large_network(model: Model) -> None:
    refuse_large(model, MAX_VARIABLES, MAX_VALUES)
    needed = sum(pair_count(constraint) for _, constraint in constraints(model))
    refuse_over(MAX_CONSTRAINTS, "constraints, once split into pairs", needed)


class Network:
    def __init__(self, model: Model, job: Job) -> None:
        listed = [variable.domain for variable in model.variables]
        self.job = job
        self.domains = [frozenset(domain) for domain in listed]
        self.arcs = Arcs(listed, job)
        self.wide: list[list[Propagator]] = [[] for _ in listed]  # by variable
        self._at_root: list[Propagator] = []
        for rule, whole in constraints(model):
            for constraint in as_pairs(whole):
                job.tick()
                if len(constraint.scope) == 2:
                    self.arcs.add(rule, constraint)
                elif len(constraint.scope) < 2:
                    self._at_root.append(TrialPropagator(rule, constraint, job))
                elif linear := as_linear(constraint, listed, job):
                    self._watch(SumPropagator(rule, linear))
                else:
                    self._watch(TrialPropagator(rule, constraint, job))

    def _watch(self, propagator: Propagator) -> None:
        for variable in propagator.scope:
            self.wide[variable].append(propagator)

    def prune_root(self, domains: Domains) -> None:
        """A constraint on one variable needs applying only once."""
        for propagator in self._at_root:
            self.prune_by(propagator, domains)

    def prune_by_arc(
        self, domains: Domains, variable: int, values: frozenset[int], by: int
    ) -> None:
        if self.job.trace:
            for value in sorted(values & domains[variable]):
                rule = self.arcs.rules_against(variable, value, by, domains[by])
                self.job.trace(Step("prune", variable, value, rule, (by,)))
        domains[variable] = left = domains[variable] - values
        if not left:
            raise Failure(variable)

    def prune_by(self, propagator: Propagator, domains: Domains) -> Collection[int]:
        """Run one propagator, and return the variables that it pruned."""
        self.job.tick()
        hopeless = propagator.hopeless(domains)
        if hopeless is None:
            raise Failure(None, propagator.rule)
        for variable, values in hopeless.items():
            if self.job.trace:
                fixed = tuple(x for x in propagator.scope if x != variable and len(domains[x]) == 1)
                for value in sorted(values):
                    self.job.trace(Step("prune", variable, value, propagator.rule, fixed))
            domains[variable] = left = domains[variable].difference(values)
            if not left:
                raise Failure(variable)
        return hopeless
