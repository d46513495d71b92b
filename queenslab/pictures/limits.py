"""A picture that cannot be drawn gives way to the table of values, with a note that says why."""

from ..errors import InputError, caller


class CannotDraw(InputError):
    """While a model is built, it is an error on the user's line. Later, `problem` is the note."""

    problem = ""


def cannot_draw(problem: str) -> CannotDraw:
    error = CannotDraw(caller().annotate(problem))
    error.problem = problem
    return error


def require_at_most(most: int, count: int, things: str) -> None:
    if count > most:
        raise cannot_draw(f"a picture has a limit of {most:,} {things}, and this has {count:,}")
