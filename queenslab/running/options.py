"""Stands in for the callers that have yet to make a Job themselves."""

from typing import Any

from .job import Job, goal_for, validated


def Options(limit: int | None = None, **settings: Any) -> Job:
    return validated(Job(goal_for(limit), limit=limit, **settings))
