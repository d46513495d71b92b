"""Searches any model with small domains on bit masks, in compiled code.

The model is data, so the code is compiled once and serves every model.

translation.py  states the model as a network of literals (network.py), by tabulating.py, sums.py
                and hiding.py, with kinds.py for global constraints; implying.py adds what follows
layout.py       turns that into tables of masks (tables.py), with indexing.py
search.py       searches depth first; pruning.py makes each choice, with lanes.py's vectors
counting.py     counts by a sweep (sweeping.py), or by jobs (jobs.py) that use symmetry.py and
                orbits.py
listing.py      finds solutions, and best ones
choosing.py     says when `count` and `solve` should choose this solver, by scouting.py
"""

from queenslab.solver_api import Global, Solver, Status

from .._counting import need_workers
from .._queens import need_numba
from .choosing import wins
from .kinds import is_taken_whole
from .limits import refuse_at_sight


class Compiled(Solver):
    minimizes = True
    splits = True

    @classmethod
    def takes_whole(cls, node: Global) -> bool:
        return is_taken_whole(node)

    def suitability(self) -> int:
        job = self.job
        return 25 if job.checkpoint or job.scheduler or wins(self.model, job) else 0

    def prepare(self) -> None:
        refuse_at_sight(self.model)
        need_workers(self.job)
        need_numba()
        from . import running

        self._build, self._search = running.build, running.search
        running.warm_up()

    def build(self) -> None:
        self._network = self._build(self.model, self.job)

    def search(self) -> Status:
        self._search(self.model, self._network, self.job)
        return Status.COMPLETE
