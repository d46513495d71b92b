"""How the time to count grows with n, and what that projects for boards too large to try."""

from collections.abc import Iterator
from statistics import geometric_mean

from queenslab import count, load

from .timing import require

MEASURED, PROJECTED = range(15, 20), range(20, 25)
_UNITS = [(86_400, "days"), (3_600, "hours"), (60, "minutes"), (0, "s")]


def rows() -> Iterator[tuple[int, str, str, str]]:
    """Each n, its time on every core, its factor over the n before, and how they are known."""
    times: dict[int, float] = {}
    for n in MEASURED:
        model = load("queens", n=n)
        result = count(model, "bitboard")
        published = model.published and model.published.count
        require(result.count == published, f"bitboard counted {result.count} at n={n}")
        times[n] = result.seconds
        factor = f"{times[n] / times[n - 1]:.1f}" if n - 1 in times else ""
        yield n, _duration(times[n]), factor, "measured"

    # A search tree's growth is about proportional to n, so the factor itself keeps rising.
    per_n = geometric_mean(times[n] / times[n - 1] / n for n in MEASURED[-2:])
    for n in PROJECTED:
        times[n] = times[n - 1] * per_n * n
        yield n, _duration(times[n]), f"{per_n * n:.1f}", "projected"


def _duration(seconds: float) -> str:
    size, unit = next((size, unit) for size, unit in _UNITS if seconds >= 2 * size)
    return f"{float(f'{seconds / max(size, 1):.2g}'):g} {unit}"
