"""A tour as people write it, and as the model holds it."""

from collections import Counter

from queenslab import InputError


def successors(tour: list[int]) -> list[int]:
    """The city after each city: the tour 0, 2, 1 gives 2, 0, 1."""
    for city, visits in Counter(tour).items():
        if not 0 <= city < len(tour):
            raise InputError(f"there is no city {city}: they run from 0 to {len(tour) - 1}")
        if visits > 1:
            raise InputError(f"rule 'one tour' is broken: city {city} is visited more than once")
    after = dict(zip(tour, tour[1:] + tour[:1], strict=True))
    return [after[city] for city in range(len(tour))]
