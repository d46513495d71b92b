"""Runs a long count as numbered parts: on threads or a cluster, with a checkpoint.

A solver describes its count as a `Work`, and calls `share_out`.

work.py        the description, and the tally of finished parts
sharing.py     hands out the parts, and adds up what comes back
threads.py     workers in this process
cluster.py     workers on Dask, which run remote.py
checkpoint.py  the file that keeps the tally
"""

from .checkpoint import saved_value
from .sharing import need_workers, reporter, share_out
from .work import Cancelled, Problem, Work

__all__ = ["Cancelled", "Problem", "Work", "need_workers", "reporter", "saved_value", "share_out"]
