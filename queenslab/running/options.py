"""The settings of one run, checked once for every command."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError, whole_number
from .job import Step

MAX_THREADS = 1024


@dataclass(frozen=True)
class Options:
    limit: int | None = None
    counting: bool = False  # keep no solutions
    unique: bool = False
    time_limit: float | None = None
    seed: int = 0
    threads: int | None = None
    checkpoint: Path | None = None
    scheduler: str | None = None
    progress: bool = False
    trace: Callable[[Step], None] | None = None

    def __post_init__(self) -> None:
        if self.limit is not None:
            whole_number("the limit on solutions", self.limit)
        if self.threads is not None:
            whole_number("the number of threads", self.threads, most=MAX_THREADS)
        whole_number("the seed", self.seed, least=0, most=2**31 - 1)
        seconds = math.inf if self.time_limit is None else self.time_limit
        if not isinstance(seconds, int | float) or not seconds > 0:
            raise InputError(f"the time limit must be a number of seconds above 0, not {seconds!r}")
